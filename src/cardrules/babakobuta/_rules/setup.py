"""Cards and set-up."""

from functools import cache

from cardrules._core.chance import Chance
from cardrules.babakobuta._cards import (
    BRICK,
    DREAM,
    ELDEST,
    MIDDLE,
    REST,
    STRAW,
    SWAP,
    TYPHOON,
    WOOD,
    YOUNGEST,
    Cards,
    Hand,
    in_card_order,
)
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.states import ONLY, Board, Hands, State
from cardrules.babakobuta.actions import Arrows, Deal, First, Wolves

PIGS = (3, 3)
HOUSE_CARDS = (STRAW,) * 4 + (WOOD, WOOD, BRICK, BRICK, SWAP, SWAP, DREAM, DREAM)
WOLF_CARDS = (YOUNGEST, MIDDLE, ELDEST, REST, REST, REST, TYPHOON)
DAYS = len(WOLF_CARDS)

_DEAL = Chance(Deal, HOUSE_CARDS, len(HOUSE_CARDS))
_WOLVES = Chance(Wolves, WOLF_CARDS, DAYS)
_ARROWS = Chance(Arrows, (0, 1), DAYS, replace=True)
_FIRST = Chance(First, (0, 1), 1)


def house_bag(state: states.Dealing) -> Chance:
    """cards.houses"""
    return _DEAL


def wolf_bag(state: states.LayingWolves) -> Chance:
    """cards.wolves"""
    return _WOLVES


def start(options: Options) -> State:
    """setup.pigs"""
    return states.LayingWolves(Board(options, (), (), 0, PIGS, 0))


def lay_wolves(state: states.LayingWolves, action: Wolves) -> State:
    """setup.wolves"""
    return states.PointingArrows(Board(state.board.options, action.items, (), 0, PIGS, 0))


def arrow_bag(state: states.PointingArrows) -> Chance:
    return _ARROWS


def point_arrows(state: states.PointingArrows, action: Arrows) -> State:
    """setup.arrows"""
    return states.Dealing(Board(state.board.options, state.board.wolves, action.items, 0, PIGS, 0))


def deal(state: states.Dealing, action: Deal) -> State:
    """setup.deal"""
    board, hands = state.board, (_hold(action.items[:6]), _hold(action.items[6:]))
    if board.face_up:  # after a typhoon
        return begin_day(board, hands, board.face_up, board.pigs)
    return states.ChoosingFirst(board, hands)


@cache
def _hold(six: Cards) -> Hand:
    """hand.positions"""
    return (in_card_order(six[4:]), six[:4])  # the last two inward, and the first four outward


def first_bag(state: states.ChoosingFirst) -> Chance:
    return _FIRST


def choose_first(state: states.ChoosingFirst, action: First) -> State:
    """setup.first"""
    board, [first] = state.board, action.items
    board = Board(board.options, board.wolves, board.arrows, 0, PIGS, first)
    return states.Drawing(board, state.hands, ONLY[first])


def begin_day(board: Board, hands: Hands, face_up: int, pigs: tuple[int, int]) -> State:
    """cleanup.next-first, trade.order"""
    first = board.arrows[face_up - 1]
    board = Board(board.options, board.wolves, board.arrows, face_up, pigs, first)
    return states.Drawing(board, hands, ONLY[first])
