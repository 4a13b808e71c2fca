"""Wolf and clean-up."""

from functools import cache

from cardrules.babakobuta._cards import ATTACK, STRENGTH, TYPHOON, Cards, Hand, Wolf, in_card_order
from cardrules.babakobuta._rules.end import decide, is_due
from cardrules.babakobuta._rules.setup import begin_day
from cardrules.babakobuta._rules.states import Board, Dealing, Hands, Over, Placed, State


def strength(cards: Cards) -> int:
    """open.house"""
    one, other = cards
    return STRENGTH.get(one, 0) if one is other else 0


def wolf_comes(board: Board, hands: Hands, placed: Placed) -> State:
    """wolf.reveal, wolf.rest, wolf.typhoon"""
    wolf, face_up, pigs = board.wolves[board.face_up], board.face_up + 1, board.pigs
    if wolf is TYPHOON:
        return Dealing(_at_dusk(board, pigs))
    if wolf in ATTACK:
        pigs = (survivors(pigs[0], wolf, placed[0]), survivors(pigs[1], wolf, placed[1]))
        if is_due(board.wolves[face_up:], pigs):  # the game ends
            return Over(_at_dusk(board, pigs), hands, placed, decide(pigs, hands))
    hands = (take_back(hands[0], placed[0]), take_back(hands[1], placed[1]))
    return begin_day(board, hands, face_up, pigs)


def _at_dusk(board: Board, pigs: tuple[int, int]) -> Board:
    return Board(board.options, board.wolves, board.arrows, board.face_up + 1, pigs, board.first)


@cache
def survivors(pigs: int, wolf: Wolf, cards: Cards) -> int:
    """wolf.attack"""
    return max(0, pigs - max(0, ATTACK[wolf] - strength(cards)))


def take_back(hand: Hand, cards: Cards) -> Hand:
    """cleanup.return"""
    inward, outward = hand
    if cards[0] is cards[1]:
        return inward, outward + cards
    return in_card_order(inward + cards), outward
