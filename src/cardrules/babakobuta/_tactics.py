"""Rules of thumb, weighed over every way that the hidden cards may lie."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

from cardrules._core.actions import PlayerAction
from cardrules._core.luck import added
from cardrules._core.tactics import Tactics
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import ATTACK, Hand, in_card_order
from cardrules.babakobuta._judgement import draw_worths, set_worth, should_switch
from cardrules.babakobuta._knowledge import Counting
from cardrules.babakobuta._playouts import playouts
from cardrules.babakobuta._round import take_two
from cardrules.babakobuta._setup import HOUSE_CARDS
from cardrules.babakobuta._showdown import strength
from cardrules.babakobuta._views import View

_MOST_CONSIDERED = 6


class Guess(NamedTuple):
    weight: float
    ours: Hand
    theirs: Hand


def _guesses(view: Any, knowledge: Counting | None) -> list[Guess]:
    us, them = view.seat, 1 - view.seat
    if knowledge:
        return [Guess(w.weight, w.state.hands[us], w.state.hands[them]) for w in knowledge.worlds]
    inward, outward = view.hands[us].inward, view.hands[them].outward
    unseen = Counter(HOUSE_CARDS) - Counter(inward + outward + view.placed[them])
    hidden = len(view.hands[us].outward)
    return [
        Guess(
            1, (inward, ours), (in_card_order(tuple((unseen - Counter(ours)).elements())), outward)
        )
        for ours in dict.fromkeys(permutations(unseen.elements(), hidden))
    ]


def ranked(view: View, knowledge: Counting | None, legal: Sequence[Any]) -> Sequence[PlayerAction]:
    assert view.seat is not None
    facing: Any = view.placed[1 - view.seat]
    if view.turn.asks == "swap":
        return legal if facing[0] is facing[1] else legal[::-1]
    if view.turn.asks == "switch":
        today, other = (view.wolves[position].wolf for position in view.peeking)
        assert today is not None
        assert other is not None
        switch = view.peeking[0] == view.day - 1 and should_switch(today, other, strength(facing))
        return legal if switch else legal[::-1]
    if view.turn.asks == "peek":
        # Today's wolf with the next or with the last; and no house means no choice.
        with_today = [each for each in legal[:-1] if each.one == view.day - 1]
        peeks = list(dict.fromkeys((with_today[-1], with_today[0])))
        return [*peeks, legal[-1]] if strength(facing) else [legal[-1], *peeks]
    guesses = _guesses(view, knowledge)
    come = {place.wolf for place in view.wolves if place.face_up}
    threat = tuple(attack for wolf, attack in ATTACK.items() if wolf not in come)

    def worth(action: Any) -> float:
        if isinstance(action, actions.Draw):
            at = legal.index(action)
            return added(weight * draw_worths(ours, theirs)[at] for weight, ours, theirs in guesses)
        outward = isinstance(action.one, int) + isinstance(action.other, int)
        return added(
            weight * set_worth(take_two(ours, action)[0], outward, facing, threat)
            for weight, ours, _ in guesses
        )

    return sorted(legal, key=worth, reverse=True)[:_MOST_CONSIDERED]


TACTICS = Tactics(ranked, lambda view, failings, rng: view, playouts, simulations=700)
