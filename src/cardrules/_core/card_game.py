"""The class of the values in `cardrules.GAMES`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, get_args, get_origin

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.checks import SEAT, within
from cardrules._core.errors import UsageError
from cardrules._core.game import GameTypes, Log
from cardrules._core.knowledge import CheckedKnowledge, Knowledge
from cardrules._core.language import Message
from cardrules._core.rules import OptionsT, Rules, StateT
from cardrules._core.values import AsksT, Event, Options, State, View

if TYPE_CHECKING:
    from random import Random

    from cardrules._drawing.layout import Layout

ViewT = TypeVar("ViewT", bound=View)


class CardGame(ABC, Generic[OptionsT, StateT, ViewT, AsksT]):
    """One game alone: the functions of `Game`, what a seat can know, and where the cards lie.

    Whatever a feature needs of a game beyond that is in the feature's own `games` package.
    """

    title: ClassVar[Message]
    #: By a field's name, its greatest length at each depth: `(8, 5)` is up to 8 rows of up to 5.
    #: Any other field has at most one item for each seat.
    longest: ClassVar[Mapping[str, tuple[int, ...]]]

    def __init__(
        self,
        rules: Rules[OptionsT, StateT, AsksT],
        types: type[GameTypes[OptionsT, ViewT, PlayerAction, Event, AsksT]],
        view: Callable[[type[ViewT], StateT, int | None], ViewT],
        reveal: Callable[[type[ViewT], StateT], ViewT],
    ) -> None:
        """Join a game's rules to its views.

        `types` is the game's `Types`. `view` and `reveal` take the class of view to build, and then
        the state.
        """
        _, view_type, _, events, self.asks = get_args(types)
        self.rules = rules
        self.view_type: type[ViewT] = view_type
        #: By event class, its full type hint, such as `Declined[Literal[...]]`.
        self.event_types: dict[type[Event], object] = {
            get_origin(hint) or hint: hint for hint in get_args(events)
        }
        self.name: str = rules.name
        self._view, self._reveal = view, reveal
        self.options = rules.options
        self.start = rules.start
        self.next_game = rules.next_game
        self.turn = rules.turn
        self.legal_actions = rules.legal_actions
        self.chance = rules.chance
        self.apply, self.step = rules.apply, rules.step
        self.outcome = rules.outcome
        self.parse = rules.parse
        self.position = rules.position

    def __repr__(self) -> str:
        return f"cardrules.GAMES[{self.name!r}]"

    def __reduce__(self) -> str:
        return "GAME"

    def view(self, state: State, seat: int | None) -> ViewT:
        """What that seat has before it. `None` is an onlooker."""
        phase = self.rules.phase(state)
        # Every game has seats 0 and 1, so those are spared the slower check.
        if seat is not None and not (type(seat) is int and 0 <= seat < 2):
            seat = within(SEAT, seat, 0, phase.options.players - 1)
        return self._view(self.view_type, phase, seat)

    def reveal(self, state: State) -> ViewT:
        """The all-seeing view, for replays and referees. Never show it to a player."""
        return self._reveal(self.view_type, self.rules.phase(state))

    def seen_by(self, state: State, seat: int | None) -> ViewT:
        """Give a seat's view for a replay, in which `None` sees every card."""
        return self.reveal(state) if seat is None else self.view(state, seat)

    def resample(self, options: Options, seat: int, log: Log, rng: "Random") -> tuple[Action, ...]:
        """A whole history that gives this seat this log, drawn at chance's odds."""
        return CheckedKnowledge(self.rules, self.knowledge, options, seat, log).history(rng)

    def options_for(self, position: Position | None, /, **values: object) -> OptionsT:
        """Build the options for a game that may start from a position.

        The position says how many play, unless `values` do.
        """
        if position and "players" not in values:
            with suppress(UsageError):  # or else the position is refused, with a better reason
                return self.options(players=position.players, **values)
        return self.options(**values)

    @abstractmethod
    def knowledge(self, options: OptionsT, seat: int) -> Knowledge:
        """Start following what a seat can work out, from before the first step."""

    @property
    @abstractmethod
    def layout(self) -> "Layout[ViewT]":
        """Where the cards lie."""


#: Above the games, no code knows whose options, states and views it holds.
AnyGame = CardGame[Any, Any, Any, Any]
