"""The end."""

from functools import cache

from cardrules._core.actions import Forfeit
from cardrules._core.refereeing import forfeited
from cardrules._core.values import Outcome
from cardrules.babakobuta._cards import ATTACK, STRAW, Hand, Wolf
from cardrules.babakobuta._rules.states import Forfeited, Hands, State


def is_due(to_come: tuple[Wolf, ...], pigs: tuple[int, int]) -> bool:
    """end.when"""
    return 0 in pigs or ATTACK.keys().isdisjoint(to_come)


def decide(pigs: tuple[int, int], hands: Hands) -> Outcome:
    """end.pigs, end.straw, end.draw"""
    if pigs[0] != pigs[1]:
        return _more_wins(*pigs, "end.pigs")
    one, other = map(straw_in, hands)
    if one != other:
        return _more_wins(one, other, "end.straw")
    return Outcome((0, 0), (), "end.draw")


@cache
def _more_wins(one: int, other: int, reason: str) -> Outcome:
    return Outcome((0, 1), (0,), reason) if one > other else Outcome((1, 0), (1,), reason)


def straw_in(hand: Hand) -> int:
    inward, outward = hand
    return (inward + outward).count(STRAW)


def forfeit(state: State, action: Forfeit) -> State:
    """end.forfeit"""
    return Forfeited(state.board, state, forfeited(action, 2))
