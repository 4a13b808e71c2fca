"""Rules of thumb, and the ways in which people misread a fan."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from cardrules._core.actions import Action, PlayerAction, question
from cardrules._interfaces.tactics import Failings, Tactics
from cardrules.bakabakashika._bots import hand_worth
from cardrules.bakabakashika._bots.beliefs import SeatKnowledge
from cardrules.bakabakashika._bots.hand_worth import UNKNOWN
from cardrules.bakabakashika._bots.look_ahead import scores
from cardrules.bakabakashika._bots.memory import memory
from cardrules.bakabakashika._cards import DEER, RED
from cardrules.bakabakashika._rules.going_out import reads_baka
from cardrules.bakabakashika._rules.views import View
from cardrules.bakabakashika.actions import Point, Recall, Take


def greedy_move(
    view: View, knowledge: SeatKnowledge | None, legal: Sequence[PlayerAction]
) -> PlayerAction:
    us, asks = legal[0].seat, str(view.turn.asks)
    if asks in ("point", "scramble"):
        fresh = [each for each in legal if isinstance(each, Point) and each.target not in view.late]
        if right := [each for each in fresh if reads_baka(view.hands[each.target].outward)]:
            # The fool's best bomb is the one aimed at the genius.
            return max(right, key=lambda each: each.target == view.options.genius)
        legal = [each for each in legal if not isinstance(each, Point)]
        asks = question(legal[0])
    if asks == "point":
        return legal[0]
    if asks == "recall":
        return Recall(us, *view.out[:2])
    if asks in ("retort", "declare"):
        return legal[-1] if asks == "declare" and us == view.caller else legal[0]

    odds = knowledge.odds() if knowledge else {}

    def belief(place: str) -> int:
        return hand_worth.belief(1 - odds[place].get(DEER, 0)) if odds else UNKNOWN

    def hand(seat: int) -> hand_worth.Known:
        return hand_worth.known_hand(view, seat, belief)

    if asks == "call":
        others = [hand(seat) for seat in range(len(view.hands)) if seat not in (us, *view.out)]
        return legal[0] if hand_worth.prefers_umashi(hand(us), others) else legal[-1]
    costs: dict[PlayerAction, float]
    if asks == "take":
        alike = {belief(f"field.{each.slot}"): each.slot for each in reversed(view.field)}
        costs = {Take(us, at): hand_worth.take_cost(hand(us), card) for card, at in alike.items()}
    else:
        by_position = hand_worth.flip_costs if asks == "flip" else hand_worth.discard_costs
        costs = dict(zip(legal, by_position(hand(us)).values(), strict=True))
    return min(costs, key=costs.__getitem__)


def standoff(view: View, knowledge: SeatKnowledge) -> int:
    """When two hands are each one flip from the pattern, whoever calls umashi loses, since a caller
    cannot declare. Careful players would call shikashi for ever.
    """
    return knowledge.trades if view.turn.asks == "call" else 0


def misread(view: View, failings: Failings, rng: Random) -> View:
    if view.turn.asks not in ("point", "scramble"):
        return view
    hands = [hand.outward for hand in view.hands]
    if rng.random() < failings.wrong_side:
        hands = [faces[::-1] for faces in hands]
    if rng.random() < failings.red_for_deer:
        hands = [tuple(DEER if face is RED else face for face in faces) for faces in hands]
    misseen = (evolve(hand, outward=faces) for hand, faces in zip(view.hands, hands, strict=True))
    return evolve(view, hands=tuple(misseen))


def target(action: Action) -> int | None:
    return action.target if isinstance(action, Point) else None


TACTICS = Tactics(SeatKnowledge, greedy_move, scores, memory, misread, standoff, target)
