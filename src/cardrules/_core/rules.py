"""The functions that move a game on, made once from any game's tables."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from attrs import fields_dict, has

from cardrules._core import turns
from cardrules._core.actions import Action, ChanceAction, Forfeit, PlayerAction, Position
from cardrules._core.chance import Chance
from cardrules._core.checks import SEAT, as_whole_number, one_of, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message
from cardrules._core.notation import MAX_LENGTH, Notation, plain
from cardrules._core.phase import Phase, Step
from cardrules._core.values import AsksT, Event, Options, Outcome, State, Turn

if TYPE_CHECKING:
    from random import Random

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=Phase)

A = TypeVar("A", bound=Action)
P = TypeVar("P", bound=Phase)
S = TypeVar("S", bound=Phase)

# The rows of a game's tables, each keyed by a phase.
Transition = tuple[tuple[type, type[Action]], Callable[..., S]]
Choices = tuple[type, Callable[..., tuple[PlayerAction, ...]]]
Bag = tuple[type, Callable[..., Chance]]


# These functions let a type checker see that the parts of each row fit together.


def on(phase: type[P], action: type[A], transition: Callable[[P, A], S]) -> Transition[S]:
    """Make a row that says which function plays this kind of action in this phase."""
    return (phase, action), transition


def choose(phase: type[P], legal: Callable[[P, int], tuple[PlayerAction, ...]]) -> Choices:
    """Make a row that says which function lists a seat's legal actions in this phase."""
    return phase, legal


def roll(phase: type[P], bag: Callable[[P], Chance]) -> Bag:
    """Make a row that says which function gives chance's bag in this phase."""
    return phase, bag


class Rules(Generic[OptionsT, StateT, AsksT]):
    """One game's rules, as functions that look up a state's phase in that game's tables.

    Each game has one, named `RULES`, in the module `home`. The tables are `transitions`, `choices`
    and `bags`. `perceive` gives a viewer's events for a step. `questions` are the verbs that a seat
    can be asked, `answers` lists the well-formed answers to one, legal or not, and `chance_items`
    is all that chance can ever draw. `asking_clauses` has the clause behind each question, and
    `spellings` the Japanese for each word of a step. `position` describes a state as a position.
    """

    def __init__(
        self,
        home: str,
        *,
        options: type[OptionsT],
        every_option: Callable[[], Sequence[OptionsT]],
        state: type[StateT],
        spellings: Mapping[str, Sequence[str]],
        start: Callable[[OptionsT], StateT],
        transitions: Iterable[Transition[StateT]],
        choices: Iterable[Choices],
        bags: Iterable[Bag],
        questions: Sequence[str],
        answers: Callable[[StateT, int, str], Iterable[str]],
        asking_clauses: Mapping[str | None, str],
        chance_items: Sequence[Hashable],
        perceive: Callable[[StateT, Action, StateT, int | None], Iterable[Event]],
        next_game: Callable[[StateT], OptionsT],
        position: Callable[[StateT], Position | None],
        forfeit: Callable[[StateT, Forfeit], StateT],
    ) -> None:
        self.__module__ = home  # where pickle looks for `RULES`
        self.name = options.game
        self._options = options
        self.option_names = [*fields_dict(options)] if has(options) else []
        self._transitions = dict(transitions)
        self._choices = dict(choices)
        self._bags = dict(bags)
        self._every_option = every_option
        self.questions = questions
        self.answers = answers
        self._asking_clauses = asking_clauses
        self.chance_items = chance_items
        self._state = state
        self._start = start
        self._perceive = perceive
        self._next = next_game
        self._position = position
        # A forfeit may come in any phase that waits for a seat or for chance.
        self._transitions |= {(phase, Forfeit): forfeit for phase in (*self._choices, *self._bags)}
        self.notation = Notation(dict.fromkeys(step for _, step in self._transitions), spellings)

    def __reduce__(self) -> str:
        return "RULES"

    @cached_property
    def every_option(self) -> Sequence[OptionsT]:
        """Every combination of the options, the simplest first."""
        return self._every_option()

    def asking_clause(self, state: State) -> str:
        """Name the clause that puts the present question."""
        return self._asking_clauses[self.phase(state).asks]

    def options(self, /, **values: object) -> OptionsT:
        """The game's options, by name."""
        if as_whole_number(values.get("players")) == self._options().players:
            del values["players"]  # it is the default, and a game for two has no such option
        for name in values:
            one_of(Message("option"), name, self.option_names)
        return self._options(**values)

    def start(self, options: Options | None = None) -> StateT:
        """The state before the first chance step."""
        if options is None:
            options = self._options()
        if not isinstance(options, self._options):
            raise UsageError(f"Expected {self.name}.Options, not {quoted(options)}.")
        return self._start(options)

    def turn(self, state: State) -> Turn[AsksT]:
        """Who may act now, and what is being asked."""
        phase = state if isinstance(state, self._state) else self.phase(state)
        return phase.turns[phase.seats]

    def legal_actions(self, state: State, seat: int) -> tuple[PlayerAction, ...]:
        """All that the seat may do now. It follows from that seat's view alone."""
        # The usual case, a seat that is being asked, is spared the slower checks.
        if not (isinstance(state, self._state) and type(seat) is int and seat in state.seats):
            seat = self.check_seat(state, seat)
            if seat not in self.phase(state).seats:
                return ()
        return self._choices[type(state)](state, seat)

    def chance(self, state: State) -> Chance:
        """What chance draws, at a chance turn."""
        bag = self._bags.get(type(state))
        if bag is None:
            raise UsageError(f"This is no chance turn: its kind is '{self.turn(state).kind}'.")
        return bag(state)

    def apply(self, state: State, action: Action) -> StateT:
        """The next state. Every step is checked, and a bad one raises `IllegalAction`."""
        transition = self._transitions.get((type(state), type(action)))
        if transition is None or not isinstance(state, self._state):
            raise self._refuse(state, action)
        if action.seat not in state.seats:  # chance, the referee, or a seat out of turn
            if isinstance(action, ChanceAction):
                turns.check_possible(self._bags[type(state)](state), action)
            elif isinstance(action, PlayerAction):
                raise self._refuse(state, action)
        return transition(state, action)

    def step(self, state: State, action: Action) -> Step[StateT]:
        """The same as `apply`, with each seat's events."""
        return Step(state, action, self.apply(state, action), self._perceive)

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self.phase(state).outcome

    def parse(self, text: str) -> Action:
        """The action of one step. `str` is its inverse."""
        return self.notation.parse(text)

    def next_game(self, state: State) -> OptionsT:
        """The options of the game that follows this finished one in a match."""
        if self.outcome(state) is None:
            raise UsageError(Message("There is no next game until this one is over."))
        return self._next(self.phase(state))

    def position(self, state: State) -> Position | None:
        """The referee's step that sets out this state, or `None` if the game is not at rest."""
        return self._position(self.phase(state))

    def read_position(self, position: object) -> Position:
        """Turn a position, or its text, into the step. Text may leave out `* position`."""
        if isinstance(position, str):
            text = plain(position[: MAX_LENGTH + 1])  # just enough to be refused as too long
            parts = text.strip().removeprefix("*").lstrip().removeprefix("position")
            position = self.parse(f"* position {parts}")
        if not isinstance(position, Position):
            raise UsageError(f"Expected a position or its text, not {quoted(position)}.")
        self.check_action(position)
        return position

    def rolled(self, state: StateT, rng: "Random") -> StateT:
        """Play chance until a seat is asked. A step that we have sampled needs no check."""
        while bag := self._bags.get(type(state)):
            action = bag(state).sample(rng)
            state = self._transitions[type(state), type(action)](state, action)
        return state

    def phase(self, state: object) -> StateT:
        """Check that a value is a state of this game, and give it with its inner type."""
        if not isinstance(state, self._state):
            raise UsageError(f"Expected a state of {self.name}, not {quoted(state)}.")
        return state

    def check_seat(self, state: State, seat: int) -> int:
        """Check that this game has such a seat."""
        return within(SEAT, seat, 0, self.phase(state).options.players - 1)

    def check_action(self, action: object) -> None:
        """Check that a value is an action of this game."""
        if type(action) not in self.notation.steps:
            what = "another game's" if isinstance(action, Action) else quoted(action)
            hint = " Read text with parse()." if isinstance(action, str) else ""
            raise UsageError(f"Expected an action of {self.name}, not {what}.{hint}")

    def _refuse(self, state: State, action: Action) -> Exception:
        """Raise `IllegalAction` for the first clause on taking turns that this step breaks.

        If it breaks none, the game's tables lack a row. The error for that bug is returned.
        """
        phase = self.phase(state)
        self.check_action(action)
        turns.check_not_over(phase)
        turns.check_not_a_position(action)
        turns.check_not_interrupted(phase, action)
        turns.check_yours(phase, action)
        turns.check_right_step(phase, action)
        return AssertionError(f"{self.name} has no transition for '{action.verb}' here")
