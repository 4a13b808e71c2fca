"""The protocol for code that serves any game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.chance import Chance
from cardrules._core.phase import Step
from cardrules._core.values import Event, Options, Outcome, State, Turn, View

if TYPE_CHECKING:
    from random import Random

#: All that a seat knows: its events, one tuple for each step.
Log = Sequence[tuple[Event, ...]]


class Game(Protocol):
    """One game's pure functions. None reads a clock, a global generator or a file."""

    @property
    def name(self) -> str:
        """Its key in `GAMES`."""

    def options(self, **values: object) -> Options:
        """The game's options, by name."""

    def start(self, options: Options | None = None) -> State:
        """The state before the first chance step."""

    def turn(self, state: State) -> Turn:
        """Who may act now, and what is being asked."""

    def legal_actions(self, state: State, seat: int) -> tuple[PlayerAction, ...]:
        """All that the seat may do now. It follows from that seat's view alone."""

    def chance(self, state: State) -> Chance:
        """What chance draws, at a chance turn."""

    def apply(self, state: State, action: Action) -> State:
        """The next state. Every step is checked, and a bad one raises `IllegalAction`."""

    def step(self, state: State, action: Action) -> Step[State]:
        """The same as `apply`, with each seat's events."""

    def view(self, state: State, seat: int | None) -> View:
        """What that seat has before it. `None` is an onlooker."""

    def reveal(self, state: State) -> View:
        """The all-seeing view, for replays and referees. Never show it to a player."""

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""

    def position(self, state: State) -> Position | None:
        """The referee's step that sets out this state, or `None` if the game is not at rest."""

    def parse(self, text: str) -> Action:
        """The action of one step. `str` is its inverse."""

    def resample(self, options: Options, seat: int, log: Log, rng: "Random") -> tuple[Action, ...]:
        """A whole history that gives this seat this log, drawn at chance's odds."""

    def next_game(self, state: State) -> Options:
        """The options of the game that follows this finished one in a match."""


# What lets a type checker know whose table it has.
O_co = TypeVar("O_co", bound=Options, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)
A_co = TypeVar("A_co", bound=PlayerAction, covariant=True)
E_co = TypeVar("E_co", bound=Event, covariant=True)
Q_co = TypeVar("Q_co", bound=str, covariant=True)


class GameTypes(Generic[O_co, V_co, A_co, E_co, Q_co]):
    """A game's options, view, seats' actions, events and questions. It has no instances."""


AnyTypes = GameTypes[Options, View, PlayerAction, Event, str]
T_co = TypeVar("T_co", bound=AnyTypes, covariant=True)


class Package(Protocol[T_co]):
    """A game's package, from whose `Types` a type checker learns which game a table has."""

    @property
    def Types(self) -> type[T_co]: ...
