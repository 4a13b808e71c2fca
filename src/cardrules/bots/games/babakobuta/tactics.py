"""Rules of thumb, weighed over every way that the hidden cards may lie."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardrules._core.actions import PlayerAction
from cardrules._core.randomness import added
from cardrules.babakobuta import actions
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge, all_seen, splits
from cardrules.babakobuta._cards import ATTACK, Cards, Hand
from cardrules.babakobuta._rules.day import take_two
from cardrules.babakobuta._rules.setup import HOUSE_CARDS
from cardrules.babakobuta._rules.states import Holding
from cardrules.babakobuta._rules.views import View
from cardrules.babakobuta._rules.wolves import strength
from cardrules.bots.games._tactics import Tactics
from cardrules.bots.games.babakobuta.card_worth import draw_worths, set_worth, should_switch
from cardrules.bots.games.babakobuta.look_ahead import scores


class Guess(NamedTuple):
    weight: float
    ours: Hand
    theirs: Hand


def _guesses(view: View, us: int, knowledge: SeatKnowledge | None) -> list[Guess]:
    them = 1 - us
    if knowledge:
        return [
            Guess(weight, state.hands[us], state.hands[them])
            for weight, _, state in knowledge.worlds
            if isinstance(state, Holding)
        ]
    inward = all_seen(view.hands[us].inward)
    outward = all_seen(view.hands[them].outward)
    unseen = Counter(HOUSE_CARDS) - Counter(inward + outward + all_seen(view.placed[them]))
    ways = splits(tuple(unseen.elements()), len(view.hands[us].outward))
    return [Guess(1, (inward, ours), (theirs, outward)) for ours, theirs in ways]


def greedy_move(
    view: View, knowledge: SeatKnowledge | None, legal: Sequence[PlayerAction]
) -> PlayerAction:
    assert view.seat is not None
    facing = all_seen(view.placed[1 - view.seat])
    if view.turn.asks not in ("draw", "set"):
        return max(legal, key=lambda action: _wish_for(action, view, facing))
    guesses = _guesses(view, view.seat, knowledge)
    come = {place.wolf for place in view.wolves if place.face_up}
    threat = tuple(attack for wolf, attack in ATTACK.items() if wolf not in come)

    def worth(action: PlayerAction) -> float:
        if isinstance(action, actions.Draw):
            at = -1 if action.position == "blind" else action.position  # a blind draw comes last
            return added(weight * draw_worths(ours, theirs)[at] for weight, ours, theirs in guesses)
        assert isinstance(action, actions.Set)
        outward = isinstance(action.one, int) + isinstance(action.other, int)
        return added(
            weight * set_worth(take_two(ours, action)[0], outward, facing, threat)
            for weight, ours, _ in guesses
        )

    return max(legal, key=worth)


def _wish_for(action: PlayerAction, view: View, facing: Cards) -> int:
    """To use a pair of swaps or dreams. Declining is 0."""
    match action:
        case actions.Swap():
            return 1 if facing[0] is facing[1] else -1
        case actions.Peek(_, one, other):  # today's wolf with the last; no house means no choice
            return other if one == view.day - 1 and strength(facing) else -1
        case actions.Switch() if view.peeking[0] == view.day - 1:
            today, later = (view.wolves[position].wolf for position in view.peeking)
            assert today is not None
            assert later is not None
            return 1 if should_switch(today, later, strength(facing)) else -1
        case actions.Switch():
            return -1
    return 0


TACTICS: Tactics[View, SeatKnowledge] = Tactics(greedy_move, scores, scores_within=scores)
