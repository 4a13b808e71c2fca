"""Quick games to the end, in which nobody looks at a card that it could not know."""

from functools import lru_cache
from random import Random
from typing import Any

from attrs import define

from cardrules._core.game import Log
from cardrules._core.luck import pick
from cardrules._core.tactics import Playout
from cardrules.bakabakashika import _judgement as judge
from cardrules.bakabakashika import _states as states
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, SHIKASHI, Hand
from cardrules.bakabakashika._judgement import INWARD, SURE, UNKNOWN
from cardrules.bakabakashika._rules import RULES
from cardrules.bakabakashika._showdown import reads_baka
from cardrules.bakabakashika._views import View

_EVERYONE, _NOBODY = -1, 0
_LONGEST = 16  # calls; beyond this, or in a standoff, the seats that are in count as equal


@define
class Witnesses:
    """For each card, the seats that have seen what it is, as bits."""

    hands: list[list[int]]
    field: dict[int, int]

    def hear(self, event: object) -> None:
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


def playouts(view: View, log: Log) -> Playout:
    known = Witnesses([_freshly_held(seat) for seat in range(view.options.players)], {})
    for event in (event for seen in log for event in seen):
        known.hear(event)

    def playout(state: Any, action: Any, rng: Random) -> float:
        return _play_out(
            state, action, Witnesses([*map(list, known.hands)], dict(known.field)), rng
        )

    return playout


def _play_out(state: Any, action: Any, known: Witnesses, rng: Random) -> float:
    us, players = action.seat, state.options.players
    # The others' sealed choices were sampled blindly, and they are not played so.
    for seat, position in enumerate(state.sealed) if isinstance(state, states.Sealing) else ():
        if position is not None:
            better = _choice(state, seat, known).position
            state = type(state)(
                state.board, state.seats, states.replaced(state.sealed, seat, better)
            )
    calls = trades = 0
    while calls < _LONGEST and trades < judge.PATIENCE:
        kind = type(action)
        if kind is actions.Call:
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


def _choice(state: Any, seat: int, known: Witnesses) -> Any:
    board, asks = state.board, state.asks
    legal = RULES._choices[type(state)](state, seat)
    if len(legal) == 1 or asks in ("retort", "recall"):
        return legal[0]
    if asks == "declare":
        return legal[-1] if seat == board.caller else legal[0]
    if asks == "point":
        for each in legal[:-1]:
            if each.target in state.fresh and reads_baka(board.hands[each.target].outward):
                return each
        return legal[-1]
    ours = _as_known(board.hands[seat], tuple(known.hands[seat]), seat)
    if asks == "call":
        others = [
            _as_known(hand, (_EVERYONE,) * HAND_SIZE, seat)
            for other, hand in enumerate(board.hands)
            if other != seat and hand.inward
        ]
        return legal[0] if judge.prefers_umashi(ours, others) else legal[1]
    if asks == "take":
        alike = {}
        for each in legal:
            seen = known.field.get(each.slot, _NOBODY) >> seat & 1
            alike[(0 if board.field[each.slot] is DEER else SURE) if seen else UNKNOWN] = each
        return alike[min(alike, key=lambda card: judge.take_cost(ours, card))]
    costs = (judge.flip_costs if asks == "flip" else judge.discard_costs)(ours)
    return min(legal, key=lambda each: costs[each.position])


@lru_cache(2**16)
def _as_known(hand: Hand, witnesses: tuple[int, ...], seat: int) -> judge.Hand:
    return tuple(
        INWARD
        if inward is not DEER
        else (0 if outward is DEER else SURE)
        if seen >> seat & 1
        else UNKNOWN
        for inward, outward, seen in zip(*hand, witnesses, strict=True)
    )
