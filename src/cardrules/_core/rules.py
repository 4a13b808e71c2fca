"""The pure layer's functions, made once from any game's tables."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import fields_dict

from cardrules._core import turns
from cardrules._core.actions import Action, ChanceAction, PlayerAction
from cardrules._core.chance import Chance
from cardrules._core.checks import one_of, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.notation import Notation
from cardrules._core.phase import Phase
from cardrules._core.step import Step, Story
from cardrules._core.values import Options, Outcome, State, Turn, View

if TYPE_CHECKING:
    from random import Random

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=View)

Transition = Callable[[Any, Any], Any]


class Rules(Generic[OptionsT, StateT, ViewT]):
    """A `Game`. Each game's `_rules` module has one, named `RULES`."""

    def __init__(
        self,
        *,
        options: type[OptionsT],
        notation: Notation,
        start: Callable[[OptionsT], StateT],
        transitions: Mapping[tuple[type[Phase], type[Action]], Transition],
        choices: Mapping[type[Phase], Callable[[Any, int], tuple[PlayerAction, ...]]],
        bags: Mapping[type[Phase], Callable[[Any], Chance]],
        over: type[Phase],
        story: Story,
        view: Callable[[Any, int | None], ViewT],
        reveal: Callable[[Any], ViewT],
        next_game: Callable[[Any], OptionsT],
    ) -> None:
        self.name = options.game
        self.__module__ = f"cardrules.{self.name}._rules"
        self._options, self._notation, self._start = options, notation, start
        self._transitions: dict[tuple[type, type], Transition] = dict(transitions.items())
        self._choices: dict[type, Callable[[Any, int], Any]] = dict(choices.items())
        self._bags: dict[type, Callable[[Any], Chance]] = dict(bags.items())
        self._phases = frozenset({*choices, *bags, over})
        self._story, self._view, self._reveal, self._next_game = story, view, reveal, next_game

    def __repr__(self) -> str:
        return f"cardrules.GAMES[{self.name!r}]"

    def __reduce__(self) -> str:
        return "RULES"

    def options(self, /, **values: Any) -> OptionsT:
        """The game's options, by name."""
        known: Any = self._options
        if type(players := values.get("players")) is int and players == known.players:
            del values["players"]  # a game for a fixed number has no such option
        for name in values:
            one_of("option", name, fields_dict(known))
        return self._options(**values)

    def start(self, options: Options | None = None) -> StateT:
        """The state before the first chance step."""
        if options is None:
            options = self._options()
        if not isinstance(options, self._options):
            raise UsageError(f"Expected {self.name}.Options, not {quoted(options)}.")
        return self._start(options)

    def turn(self, state: State) -> Turn:
        """Who may act now, and what is being asked."""
        phase: Any = state if type(state) in self._phases else self._phase(state)
        return phase.turns[phase.seats]  # type: ignore[no-any-return]

    def legal_actions(self, state: State, seat: int) -> tuple[PlayerAction, ...]:
        """All that the seat may do now. It follows from that seat's view alone."""
        choices = self._choices.get(type(state))
        if choices and type(seat) is int and seat in state.seats:  # type: ignore[attr-defined]
            return choices(state, seat)  # type: ignore[no-any-return]
        self._check_seat(state, seat)
        return ()

    def chance(self, state: State) -> Chance:
        """What chance draws, at a chance turn."""
        bag = self._bags.get(type(state))
        if bag is None:
            raise UsageError(f"This is no chance turn: its kind is '{self.turn(state).kind}'.")
        return bag(state)

    def apply(self, state: State, action: Action) -> StateT:
        """The next state. Every step is checked, and a bad one raises `IllegalAction`."""
        transition = self._transitions.get((type(state), type(action)))
        if transition is None:
            raise self._refuse(state, action)
        if action.seat not in state.seats:  # type: ignore[attr-defined]
            if not isinstance(action, ChanceAction):
                raise self._refuse(state, action)
            turns.check_possible(self._bags[type(state)](state), action)
        return transition(state, action)  # type: ignore[no-any-return]

    def step(self, state: State, action: Action) -> Step[StateT]:
        """The same as `apply`, with each seat's events."""
        return Step(state, action, self.apply(state, action), self._story)

    def view(self, state: State, seat: int | None) -> ViewT:
        """What that seat has before it. `None` is an onlooker."""
        self._check_seat(state, 0 if seat is None else seat)
        return self._view(state, seat)

    def reveal(self, state: State) -> ViewT:
        """The all-seeing view, for replays and referees. Never show it to a player."""
        return self._reveal(self._phase(state))

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self._phase(state).outcome

    def parse(self, text: str) -> Action:
        """The action of one step. `str` is its inverse."""
        return self._notation.parse(text)

    def resample(self, options: Options, seat: int, log: Log, rng: "Random") -> tuple[Action, ...]:
        """A whole history that gives this seat this log, drawn at chance's odds."""
        from cardrules._core.knowledge import Beliefs

        return Beliefs(self.start(options).options, seat, log).sample_history(rng)

    def next_game(self, state: State) -> OptionsT:
        """The options of the game that follows this finished one in a match."""
        if self.outcome(state) is None:
            raise UsageError("There is no next game until this one is over.")
        return self._next_game(state)

    def _roll(self, state: Any, rng: "Random") -> Any:
        """Play chance until a seat is asked. A step that we have sampled needs no check."""
        while bag := self._bags.get(type(state)):
            action = bag(state).sample(rng)
            state = self._transitions[type(state), type(action)](state, action)
        return state

    def _phase(self, state: Any) -> Phase:
        if type(state) not in self._phases:
            raise UsageError(f"Expected a state of {self.name}, not {quoted(state)}.")
        return state  # type: ignore[no-any-return]

    def _check_seat(self, state: State, seat: int) -> None:
        within("seat", seat, 0, self._phase(state).options.players - 1)

    def _check_action(self, action: Action) -> None:
        if type(action) not in self._notation.steps:
            what = "another game's" if isinstance(action, Action) else quoted(action)
            hint = " Read text with parse()." if isinstance(action, str) else ""
            raise UsageError(f"Expected an action of {self.name}, not {what}.{hint}")

    def _refuse(self, state: State, action: Action) -> Exception:
        """Raise the first clause on taking turns that this step breaks."""
        phase = self._phase(state)
        self._check_action(action)
        turns.check_not_over(phase)
        turns.check_not_interrupted(phase, action)
        turns.check_yours(phase, action)
        turns.check_right_step(phase, action)
        return AssertionError(f"{self.name} has no transition for '{action.verb}' here")
