"""Bakabakashika's `Tactics`: the greedy bot's choice, standoffs, and how people misread a fan.

The greedy bot points whenever that is right, and otherwise plays the move that `hand_value` finds
cheapest.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from attrs import evolve

from cardrules._core.actions import Action, PlayerAction, declines
from cardrules.bakabakashika._beliefs.knowledge import SeatKnowledge
from cardrules.bakabakashika._cards import DEER, RED, UMASHI
from cardrules.bakabakashika._rules.going_out import reads_baka
from cardrules.bakabakashika._rules.views import View
from cardrules.bakabakashika.actions import Call, Declare, Discard, Flip, Point, Recall, Take
from cardrules.bots.games._tactics import Failings, Tactics
from cardrules.bots.games.bakabakashika.hand_value import (
    UNKNOWN,
    Guess,
    KnownHand,
    discard_costs,
    flip_costs,
    guess_from_odds,
    known_hand,
    prefers_umashi,
    take_cost,
)
from cardrules.bots.games.bakabakashika.look_ahead import scores


def greedy_move(
    view: View, knowledge: SeatKnowledge | None, legal: Sequence[PlayerAction]
) -> PlayerAction:
    """Choose the best move by rule of thumb. `knowledge` is `None` if the bot has forgotten."""
    us = legal[0].seat
    points = [each for each in legal if isinstance(each, Point) and each.target not in view.late]
    right_points = [each for each in points if reads_baka(view.hands[each.target].outward)]
    if right_points:
        # Prefer the genius, at whom the fool's bomb does most.
        return max(right_points, key=lambda each: each.target == view.options.genius)

    hands: dict[int, KnownHand] = {}

    def guess_for(place: str) -> Guess:
        return guess_from_odds(1 - knowledge.odds_at(place).get(DEER, 0)) if knowledge else UNKNOWN

    def hand(seat: int) -> KnownHand:
        """Work a hand out only if some move's cost needs it, since the odds are slow to find."""
        if seat not in hands:
            hands[seat] = known_hand(view, seat, guess_for)
        return hands[seat]

    def cost(action: PlayerAction) -> float:
        """Rate a move, where lower is better. Only the order matters, within one question."""
        match action:
            case Call(_, word):
                others = [hand(at) for at in range(len(view.hands)) if at not in (us, *view.out)]
                return 0 if (word is UMASHI) == prefers_umashi(hand(us), others) else 1
            case Flip(_, position):
                return flip_costs(hand(us))[position]
            case Discard(_, position):
                return discard_costs(hand(us))[position]
            case Take(_, slot):
                return take_cost(hand(us), guess_for(f"field.{slot}"))
            case Recall(_, one, other):  # the better their ranks, the better ours
                return view.out.index(one) + view.out.index(other)
            case Point():  # none is right
                return inf
            case Declare() if us == view.caller:  # a caller cannot go out: worse than declining
                return 2
        return 1 if declines(action) else 0

    return min(legal, key=cost)


def standoff_length(knowledge: SeatKnowledge) -> int:
    """Count the calls of shikashi running.

    When two hands are each one flip from the pattern, whoever calls umashi loses, since a caller
    cannot declare. Careful players would call shikashi for ever.
    """
    return knowledge.trades


def gives_in(action: Action) -> bool:
    """Say whether a move would end a standoff, as a call of umashi does."""
    return isinstance(action, Call) and action.word is UMASHI


def seats_still_in(view: View) -> list[int]:
    return [seat for seat in range(len(view.hands)) if seat not in view.out]


def misread(view: View, failings: Failings, rng: Random) -> View:
    """The view as a bot with these failings takes it, when it looks for a fan to point at."""
    if view.turn.asks not in ("point", "scramble"):
        return view
    fans = [hand.outward for hand in view.hands]
    if rng.random() < failings.wrong_side:
        fans = [fan[::-1] for fan in fans]
    if rng.random() < failings.red_for_deer:
        fans = [tuple(DEER if face is RED else face for face in fan) for fan in fans]
    hands = (evolve(hand, outward=fan) for hand, fan in zip(view.hands, fans, strict=True))
    return evolve(view, hands=tuple(hands))


def target(action: Action) -> int | None:
    """The seat that a move points at, if it is a point."""
    return action.target if isinstance(action, Point) else None


TACTICS: Tactics[View, SeatKnowledge] = Tactics(
    greedy_move=greedy_move,
    scores=scores,
    misread=misread,
    standoff_length=standoff_length,
    gives_in=gives_in,
    seats_still_in=seats_still_in,
    target=target,
)
