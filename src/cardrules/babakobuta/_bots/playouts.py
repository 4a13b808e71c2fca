"""Quick games to the end, in which nobody looks at a card that it could not know."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from random import Random

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.game import Log
from cardrules._core.values import score
from cardrules._parts.tactics import Playout
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._bots.card_worth import draw_worths, set_worth, should_switch
from cardrules.babakobuta._cards import ATTACK, DREAM, STRAW, SWAP, Card, Cards, Hand, Wolf
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.legal import draws
from cardrules.babakobuta._rules.states import State
from cardrules.babakobuta._rules.transitions import RULES
from cardrules.babakobuta._rules.views import View
from cardrules.babakobuta._rules.wolves import strength

DEALT_OUTWARD = 4
_ODD_ONE = (DREAM, SWAP)  # stands for any card that makes no pair


def playouts(view: View, log: Log) -> Playout[State]:
    """A holder knows every outward card but those that were dealt so, which lie at the front."""
    unknown = [DEALT_OUTWARD] * 2
    for event in (event for seen in log for event in seen):
        if isinstance(event, events.Dealt):
            unknown = [DEALT_OUTWARD] * 2
        elif isinstance(event, events.Arranged):
            unknown = [len(hand.outward) for hand in event.hands]
        elif isinstance(event, events.Drew):
            _lose(unknown, 1 - event.seat, [event.position])
        elif isinstance(event, events.Placed):
            _lose(unknown, event.seat, [card.position for card in event.cards])
    return lambda state, action, rng: _play_out(state, action, list(unknown), rng)


def _lose(unknown: list[int], seat: int, picks: Iterable[object]) -> None:
    unknown[seat] -= sum(type(pick) is int and pick < unknown[seat] for pick in picks)


def _play_out(state: State, first: PlayerAction, unknown: list[int], rng: Random) -> float:
    action: Action = first
    while True:
        if type(action) is actions.Draw:
            _lose(unknown, 1 - action.seat, (action.position,))
        elif type(action) is actions.Set:
            _lose(unknown, action.seat, (action.one, action.other))
        elif type(action) is actions.Deal:
            unknown = [DEALT_OUTWARD] * 2
        state = RULES.apply(state, action)
        if state.outcome:
            return score(state.outcome, first.seat)
        action = _choice(state, unknown) if state.seats else RULES.chance(state).sample(rng)


def _choice(state: State, unknown: list[int]) -> PlayerAction:
    assert isinstance(state, states.Holding)
    [seat], board = state.seats, state.board
    ours, theirs = state.hands[seat], state.hands[1 - seat]
    if isinstance(state, states.Drawing):
        worths = draw_worths(ours, theirs)
        return draws(state, seat)[worths.index(max(worths))]
    if not isinstance(state, states.Open):
        facing = state.facing if type(state) is states.FirstSetting else ()
        known = (ours[0], ours[1][unknown[seat] :])
        threat = _threat(board.wolves[board.face_up :])
        return _setting(seat, known, unknown[seat], facing, threat, frozenset(theirs[1] + facing))
    house, legal = strength(state.placed[1 - seat]), RULES.legal_actions(state, seat)
    if isinstance(state, states.Switching):
        today, other = (board.wolves[position] for position in state.positions)
        wanted = state.positions[0] == board.face_up and should_switch(today, other, house)
        return legal[0 if wanted else -1]
    return legal[0 if house else -1]


@cache
def _threat(to_come: tuple[Wolf, ...]) -> tuple[int, ...]:
    return tuple(attack for wolf, attack in ATTACK.items() if wolf in to_come)


@lru_cache(2**16)
def _setting(
    seat: int,
    known: Hand,
    unknown: int,
    facing: Cards,
    threat: tuple[int, ...],
    elsewhere: frozenset[Card],
) -> actions.Set:
    """The best two known cards, or one of them with a guess at its partner."""
    picks: list[tuple[Card | int, Card]] = [
        *zip(known[0], known[0], strict=True),
        *enumerate(known[1], unknown),
    ]
    options = [
        (
            set_worth(
                (card, other_card), isinstance(pick, int) + isinstance(other, int), facing, threat
            ),
            pick,
            other,
        )
        for (pick, card), (other, other_card) in combinations(picks, 2)
    ]
    cards = known[0] + known[1]
    for pick, card in picks if unknown else ():
        partnered = card is not STRAW and (card in elsewhere or cards.count(card) > 1)
        odds = 0 if partnered else 1 / (unknown + 2)
        hit, miss = (
            set_worth((card, other), 1 + isinstance(pick, int), facing, threat)
            for other in (card, _ODD_ONE[card is DREAM])
        )
        options.append((odds * hit + (1 - odds) * miss, pick, 0))
    _, one, other = max(options, key=lambda option: option[0], default=(0, 0, 1))
    return actions.Set(seat, one, other)
