"""Babakobuta's `Tactics`, and the greedy bot's choice of a move.

Each draw or set gets its value from `card_value`, summed over every way that the hidden cards may
lie. Swaps, peeks and switches follow fixed preferences.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cardrules._core.actions import PlayerAction
from cardrules._core.randomness import stable_sum
from cardrules.babakobuta import actions
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge, all_seen
from cardrules.babakobuta._beliefs.unseen import hidden_beside, picks, splits
from cardrules.babakobuta._cards import ATTACK, Cards, Hand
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
    hidden = hidden_beside(our_inward + their_outward + all_seen(view.placed[them]))
    return [
        _PossibleHands(split.rows, (our_inward, split.ours), (split.theirs, their_outward))
        for split in splits(hidden, len(view.hands[us].outward))
    ]


def greedy_move(
    view: View, knowledge: SeatKnowledge | None, legal: Sequence[PlayerAction]
) -> PlayerAction:
    """Choose the best move by rule of thumb. `knowledge` is `None` if the bot has forgotten."""
    us = view.seat
    assert us is not None
    their_cards = all_seen(view.placed[1 - us])
    if view.turn.asks not in ("draw", "set"):
        return max(legal, key=lambda action: _effect_preference(action, view, their_cards))
    possible = _possible_hands(view, us, knowledge)
    if view.turn.asks == "draw":
        return _best_draw(possible, legal)
    unseen = knowledge.sightings.unseen[us] if knowledge else len(view.hands[us].outward)
    past = {place.wolf for place in view.wolves if place.face_up}
    attacks = tuple(attack for wolf, attack in ATTACK.items() if wolf not in past)
    return _best_set(possible, legal, unseen, their_cards, attacks)


def _best_draw(possible: list[_PossibleHands], legal: Sequence[PlayerAction]) -> PlayerAction:
    values = [(weight, draw_values(ours, theirs)) for weight, ours, theirs in possible]

    def value(action: PlayerAction) -> float:
        assert isinstance(action, actions.Draw)
        at = -1 if action.position == "blind" else action.position  # a blind draw comes last
        return stable_sum([weight * each[at] for weight, each in values])

    return max(legal, key=value)


def _best_set(
    possible: list[_PossibleHands],
    legal: Sequence[PlayerAction],
    unseen: int,
    their_cards: Cards,
    attacks: tuple[int, ...],
) -> PlayerAction:
    """Choose two cards. `unseen` is how many outward cards, from the front, we do not know."""
    _, outward = possible[0].ours  # any will do, for the cards that we know
    # By how many of the unseen cards are set: each choice of them, with its weight.
    guesses: list[dict[Cards, float]] = [defaultdict(float) for _ in range(min(unseen, 2) + 1)]
    for weight, (_, row), _ in possible:
        for count, weights in enumerate(guesses):
            for cards, _, odds in picks(row[:unseen], count):
                weights[cards] += weight * odds

    def value(action: PlayerAction) -> float:
        assert isinstance(action, actions.Set)
        # An outward card is picked by its position, and an inward one by its name.
        inward = [pick for pick in (action.one, action.other) if not isinstance(pick, int)]
        positions = [pick for pick in (action.one, action.other) if isinstance(pick, int)]
        known = (*inward, *(outward[at] for at in positions if at >= unseen))
        return stable_sum(
            [
                weight * set_value(known + cards, len(positions), their_cards, attacks)
                for cards, weight in guesses[2 - len(known)].items()
            ]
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
