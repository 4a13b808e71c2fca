"""Quick games to the end, in which nobody looks at a card that it could not know."""

from functools import lru_cache
from random import Random

from attrs import define

from cardrules._core.actions import Action, PlayerAction, declines
from cardrules._core.game import Log
from cardrules._core.randomness import pick
from cardrules._core.values import Event
from cardrules._parts.tactics import Playout
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._bots import hand_worth
from cardrules.bakabakashika._bots.hand_worth import INWARD, SURE, UNKNOWN
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, SHIKASHI, Hand
from cardrules.bakabakashika._rules import legal, states
from cardrules.bakabakashika._rules.board import replaced, without
from cardrules.bakabakashika._rules.going_out import is_late, reads_baka
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import View

_EVERYONE, _NOBODY = -1, 0
_LONGEST = 16  # calls; beyond this, or in a standoff, the seats that are in count as equal


@define
class Witnesses:
    """For each card, the seats that have seen what it is, as bits."""

    hands: list[list[int]]
    field: dict[int, int]

    def hear(self, event: Event) -> None:
        match event:
            case events.Flipped(seat, position):
                self.hands[seat][position] = _EVERYONE
            case events.Discarded(seat, position, slot):
                self.field[slot] = self.hands[seat].pop(position)
            case events.Took(seat, slot):
                self.hands[seat].append(self.field.pop(slot, _NOBODY) | ~(1 << seat))
            case events.Shuffled(seat):
                self.hands[seat] = _freshly_held(seat)
            case events.Drew(_, slots):
                self.field = {slot: seen for slot, seen in self.field.items() if slot not in slots}


def _freshly_held(seat: int) -> list[int]:
    return [~(1 << seat)] * HAND_SIZE


def playouts(view: View, log: Log) -> Playout[State]:
    known = Witnesses([_freshly_held(seat) for seat in range(view.options.players)], {})
    for event in (event for seen in log for event in seen):
        known.hear(event)

    def playout(state: State, action: PlayerAction, rng: Random) -> float:
        return _play_out(
            state, action, Witnesses([*map(list, known.hands)], dict(known.field)), rng
        )

    return playout


def _play_out(state: State, first: PlayerAction, known: Witnesses, rng: Random) -> float:
    action: Action = first
    us, players = first.seat, state.options.players
    # The others' sealed choices were sampled blindly, and they are not played so.
    for seat, position in enumerate(state.sealed) if isinstance(state, states.Sealing) else ():
        if position is not None and isinstance(state, states.Sealing):
            sealed = replaced(state.sealed, seat, _sealed(state, seat, known).position)
            state = type(state)(state.board, state.seats, sealed)
    calls = trades = 0
    while calls < _LONGEST and trades < hand_worth.PATIENCE:
        kind = type(action)
        if type(action) is actions.Call:
            calls, trades = calls + 1, trades + 1 if action.word is SHIKASHI else 0
        moves_cards = kind in _MOVING or (kind in _SEALED and len(state.seats) == 1)
        if moves_cards:
            step = RULES.step(state, action)
            state = step.state
            for event in step.events(None):
                known.hear(event)
        else:
            state = RULES.apply(state, action)
        if state.outcome or (us in state.board.out and not state.options.bomb):
            break
        if state.seats:
            action = _choice(state, pick(rng, state.seats), known)
        else:
            action = RULES.chance(state).sample(rng)
    out = state.board.out
    rank = out.index(us) if us in out else (len(out) + players - 1) / 2
    return float(1 - rank / (players - 1))


_MOVING = {actions.Take, actions.Shuffle, actions.Draw}
_SEALED = {actions.Flip, actions.Discard}


def _choice(state: State, seat: int, known: Witnesses) -> PlayerAction:
    board, choices = state.board, RULES.legal_actions(state, seat)
    if len(choices) == 1 or state.asks in ("retort", "recall"):
        return choices[0]
    if isinstance(state, states.Pointing | states.Scrambling):
        for target in without(state.points.targets, seat):
            if reads_baka(board.hands[target].outward) and not is_late(state, target):
                return actions.Point(seat, target)
    if declines(choices[-1]):
        declares = choices[-2].verb == "declare" and seat != board.caller
        return choices[-2 if declares else -1]
    if isinstance(state, states.Sealing):
        return _sealed(state, seat, known)
    ours = _as_known(board.hands[seat], tuple(known.hands[seat]), seat)
    if isinstance(state, states.Taking | states.Scrambling):
        alike = {}
        for each in legal.takes(state, seat):
            seen = known.field.get(each.slot, _NOBODY) >> seat & 1
            alike[(0 if board.field[each.slot] is DEER else SURE) if seen else UNKNOWN] = each
        return alike[min(alike, key=lambda card: hand_worth.take_cost(ours, card))]
    others = [
        _as_known(hand, (_EVERYONE,) * HAND_SIZE, seat)
        for other, hand in enumerate(board.hands)
        if other != seat and hand.inward
    ]
    return choices[0] if hand_worth.prefers_umashi(ours, others) else choices[1]


def _sealed(state: states.Sealing, seat: int, known: Witnesses) -> actions.Flip | actions.Discard:
    ours = _as_known(state.board.hands[seat], tuple(known.hands[seat]), seat)
    flipping = isinstance(state, states.Flipping)
    costs = (hand_worth.flip_costs if flipping else hand_worth.discard_costs)(ours)
    return (actions.Flip if flipping else actions.Discard)(seat, min(costs, key=costs.__getitem__))


@lru_cache(2**16)
def _as_known(hand: Hand, witnesses: tuple[int, ...], seat: int) -> hand_worth.Known:
    return tuple(
        INWARD
        if inward is not DEER
        else (0 if outward is DEER else SURE)
        if seen >> seat & 1
        else UNKNOWN
        for inward, outward, seen in zip(*hand, witnesses, strict=True)
    )
