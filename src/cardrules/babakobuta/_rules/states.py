"""A game's phases, in the order in which they come."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from cardrules._core.phase import Phase
from cardrules._core.values import Outcome, TurnKind
from cardrules.babakobuta._cards import Cards, Hand, Wolf
from cardrules.babakobuta._options import Options

Hands = tuple[Hand, Hand]
Placed = tuple[Cards, Cards]

ONLY = ((0,), (1,))  # the seats of a turn, by who has it


class State(Phase):
    """A moment of a game of Babakobuta, secrets and all. Only `options` is public."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def board(self) -> "Board": ...

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        return self.board.options


class Board(NamedTuple):
    """What changes once a day, at most."""

    options: Options
    wolves: tuple[Wolf, ...]
    arrows: tuple[int, ...]
    face_up: int  # how many wolves have come
    pigs: tuple[int, int]
    first: int


@frozen
class Laid(State):
    """Any phase."""

    board: Board


@frozen
class LayingWolves(Laid):
    asks = "wolves"


@frozen
class PointingArrows(Laid):
    asks = "arrows"


@frozen
class Dealing(Laid):
    asks = "deal"


@frozen
class Holding(Laid):
    """Any phase in which the cards are dealt."""

    hands: Hands


@frozen
class ChoosingFirst(Holding):
    asks = "first"


@frozen
class Drawing(Holding):
    kind, asks = TurnKind.SINGLE, "draw"
    seats: tuple[int]


@frozen
class Reaching(Holding):
    asks = "blind"
    drawer: int


@frozen
class SecondSetting(Holding):
    kind, asks = TurnKind.SINGLE, "set"
    seats: tuple[int]


@frozen
class FirstSetting(Holding):
    kind, asks = TurnKind.SINGLE, "set"
    seats: tuple[int]
    facing: Cards  # what the second player has set
    shown: int  # how many of those, from the left, it held inward


@frozen
class Open(Holding):
    """Any phase in which all four set cards lie face up."""

    placed: Placed


@frozen
class Swapping(Open):
    kind, asks = TurnKind.SINGLE, "swap"
    seats: tuple[int]


@frozen
class Peeking(Open):
    kind, asks = TurnKind.SINGLE, "peek"
    seats: tuple[int]


@frozen
class Switching(Open):
    kind, asks = TurnKind.SINGLE, "switch"
    seats: tuple[int]
    positions: tuple[int, int]


@frozen
class Over(Open):
    kind = TurnKind.OVER
    outcome: Outcome


@frozen
class Forfeited(Laid):
    kind = TurnKind.OVER
    left: State  # the cards stay as they lay
    outcome: Outcome


def with_hand(hands: Hands, seat: int, hand: Hand) -> Hands:
    return (hands[0], hand) if seat else (hand, hands[1])
