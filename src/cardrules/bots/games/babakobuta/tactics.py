"""Babakobuta's `Tactics`, and the greedy bot's choice of a move.

Each draw or set gets its value from `card_value`, summed over every way that the hidden cards may
lie. Swaps, peeks and switches follow fixed preferences.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardrules._core.actions import PlayerAction
from cardrules._core.randomness import stable_sum
from cardrules.babakobuta import actions
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge, all_seen, splits
from cardrules.babakobuta._cards import ATTACK, Cards, Hand
from cardrules.babakobuta._rules.day import take_two
from cardrules.babakobuta._rules.setup import HOUSE_CARDS
from cardrules.babakobuta._rules.states import Holding
from cardrules.babakobuta._rules.views import View
from cardrules.babakobuta._rules.wolves import strength
from cardrules.bots.games._tactics import Tactics
from cardrules.bots.games.babakobuta.card_value import draw_values, set_value, should_switch
from cardrules.bots.games.babakobuta.look_ahead import scores


class _PossibleHands(NamedTuple):
    """One way in which the two hands may lie, and how likely it is."""

    weight: float
    ours: Hand
    theirs: Hand


def _possible_hands(view: View, us: int, knowledge: SeatKnowledge | None) -> list[_PossibleHands]:
    """List the ways in which the hands may lie. Without knowledge, go by the view alone."""
    them = 1 - us
    if knowledge:
        return [
            _PossibleHands(weight, state.hands[us], state.hands[them])
            for weight, _, state in knowledge.worlds
            if isinstance(state, Holding)
        ]
    our_inward = all_seen(view.hands[us].inward)
    their_outward = all_seen(view.hands[them].outward)
    seen = our_inward + their_outward + all_seen(view.placed[them])
    unseen = Counter(HOUSE_CARDS) - Counter(seen)
    ways = splits(tuple(unseen.elements()), len(view.hands[us].outward))
    return [
        _PossibleHands(1, (our_inward, our_outward), (their_inward, their_outward))
        for our_outward, their_inward in ways
    ]


def greedy_move(
    view: View, knowledge: SeatKnowledge | None, legal: Sequence[PlayerAction]
) -> PlayerAction:
    """Choose the best move by rule of thumb. `knowledge` is `None` if the bot has forgotten."""
    assert view.seat is not None
    their_cards = all_seen(view.placed[1 - view.seat])
    if view.turn.asks not in ("draw", "set"):
        return max(legal, key=lambda action: _effect_preference(action, view, their_cards))
    possible = _possible_hands(view, view.seat, knowledge)
    past = {place.wolf for place in view.wolves if place.face_up}
    attacks = tuple(attack for wolf, attack in ATTACK.items() if wolf not in past)

    def value(action: PlayerAction) -> float:
        if isinstance(action, actions.Draw):
            at = -1 if action.position == "blind" else action.position  # a blind draw comes last
            return stable_sum(
                weight * draw_values(ours, theirs)[at] for weight, ours, theirs in possible
            )
        assert isinstance(action, actions.Set)
        # An outward card is picked by its position, and an inward one by its name.
        outward = sum(isinstance(pick, int) for pick in (action.one, action.other))
        return stable_sum(
            weight * set_value(take_two(ours, action)[0], outward, their_cards, attacks)
            for weight, ours, _ in possible
        )

    return max(legal, key=value)


def _effect_preference(action: PlayerAction, view: View, their_cards: Cards) -> int:
    """Rate a swap, a peek or a switch. Declining is 0, and higher is better.

    `their_cards` are the two that the opponent has set.
    """
    todays_position = view.day - 1
    match action:
        case actions.Swap():  # worth it only if they have set a pair
            return 1 if their_cards[0] is their_cards[1] else -1
        case actions.Peek(_, one, other):
            # A peek is for switching today's wolf, which can help only if they have a house.
            can_help = one == todays_position and strength(their_cards)
            return other if can_help else -1  # the later the other wolf, the better
        case actions.Switch() if view.peeking[0] == todays_position:
            today, later = (view.wolves[position].wolf for position in view.peeking)
            assert today is not None
            assert later is not None
            return 1 if should_switch(today, later, strength(their_cards)) else -1
        case actions.Switch():
            return -1
    return 0


TACTICS: Tactics[View, SeatKnowledge] = Tactics(greedy_move, scores, scores_within=scores)
