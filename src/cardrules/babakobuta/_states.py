"""A game's phases, in the order in which they come."""

from typing import NamedTuple

from attrs import frozen

from cardrules._core import phase, values
from cardrules._core.values import Outcome, TurnKind
from cardrules.babakobuta._cards import Cards, Hand, Wolf
from cardrules.babakobuta._options import Options

Hands = tuple[Hand, Hand]
Placed = tuple[Cards, Cards]

ONLY = ((0,), (1,))  # the seats of a turn, by who has it


class State(values.State):
    """A moment of a game of Babakobuta, secrets and all. Only `options` is public."""

    __slots__ = ()

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        assert isinstance(self, Phase)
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
class Phase(State, phase.Phase):
    board: Board


@frozen
class LayingWolves(Phase):
    asks = "wolves"


@frozen
class PointingArrows(Phase):
    asks = "arrows"


@frozen
class Dealing(Phase):
    asks = "deal"


@frozen
class Holding(Phase):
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


def with_hand(hands: Hands, seat: int, hand: Hand) -> Hands:
    return (hands[0], hand) if seat else (hand, hands[1])
