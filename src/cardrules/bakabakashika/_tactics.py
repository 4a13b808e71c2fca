"""Rules of thumb, and the ways in which people misread a fan."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

from attrs import evolve

from cardrules._core.actions import PlayerAction
from cardrules._core.tactics import Failings, Tactics
from cardrules.bakabakashika import _judgement as judge
from cardrules.bakabakashika._cards import DEER, RED, SHIKASHI
from cardrules.bakabakashika._judgement import INWARD, SURE, UNKNOWN
from cardrules.bakabakashika._knowledge import Following
from cardrules.bakabakashika._playouts import playouts
from cardrules.bakabakashika._showdown import reads_baka
from cardrules.bakabakashika._views import View
from cardrules.bakabakashika.actions import Call

_WORTH_A_THOUGHT = 3.0  # calls lost against the best


def ranked(view: Any, knowledge: Following | None, legal: Sequence[Any]) -> Sequence[PlayerAction]:
    us, asks = view.seat, view.turn.asks
    if asks == "point":
        fresh = [each for each in legal[:-1] if each.target not in view.late]
        right = [each for each in fresh if reads_baka(view.hands[each.target].outward)]
        # The fool's best bomb is the one aimed at the genius.
        return [max(right, key=lambda each: each.target == view.options.genius, default=legal[-1])]
    if asks == "recall":
        return [min(legal, key=lambda each: sorted(map(view.out.index, (each.one, each.other))))]
    if asks in ("retort", "declare"):
        return [legal[-1] if asks == "declare" and us == view.caller else legal[0]]

    odds = knowledge.odds() if knowledge else {}

    def belief(place: str) -> int:
        return judge.belief(1 - odds[place].get(DEER, 0)) if odds else UNKNOWN

    def hand(seat: int) -> judge.Hand:
        return tuple(
            _card(inward, outward, belief(f"hands.{seat}.{at}"))
            for at, (inward, outward) in enumerate(
                zip(view.hands[seat].inward, view.hands[seat].outward, strict=True)
            )
        )

    if asks == "call":
        if knowledge and _is_standoff(knowledge.steps):
            return legal[:1]
        others = [hand(seat) for seat in range(len(view.hands)) if seat not in (us, *view.out)]
        return legal if judge.prefers_umashi(hand(us), others) else legal[::-1]
    if asks == "take":
        alike = {belief(f"field.{each.slot}"): each for each in reversed(legal)}
        costs = {each: judge.take_cost(hand(us), card) for card, each in alike.items()}
    else:
        by_position = (judge.flip_costs if asks == "flip" else judge.discard_costs)(hand(us))
        costs = {each: by_position[each.position] for each in legal}
    best = sorted(costs, key=costs.__getitem__)
    return [each for each in best if costs[each] <= costs[best[0]] + _WORTH_A_THOUGHT][:4]


def _is_standoff(steps: Sequence[object]) -> bool:
    """When two hands are each one flip from the pattern, whoever calls umashi loses, since a caller
    cannot declare. Careful players would trade for ever, so ours run out of patience.
    """
    words = (step.word for step in reversed(steps) if isinstance(step, Call))
    return list(islice(words, judge.PATIENCE)) == [SHIKASHI] * judge.PATIENCE


def _card(inward: object, outward: object, belief: int) -> int:
    if inward is not None:
        return belief if inward is DEER else INWARD
    # Another's horse that shows us a deer has been turned inward.
    return SURE if outward is not DEER else INWARD if belief == SURE else 0


def misread(view: View, failings: Failings, rng: Random) -> View:
    if view.turn.asks != "point":
        return view
    hands = [hand.outward for hand in view.hands]
    if rng.random() < failings.wrong_side:
        hands = [faces[::-1] for faces in hands]
    if rng.random() < failings.red_for_deer:
        hands = [tuple(DEER if face is RED else face for face in faces) for faces in hands]
    misseen = (evolve(hand, outward=faces) for hand, faces in zip(view.hands, hands, strict=True))
    return evolve(view, hands=tuple(misseen))


TACTICS = Tactics(ranked, misread, playouts, simulations=360)
