"""Who has seen which card. All of it is public."""

from cardrules._core.values import Event
from cardrules.bakabakashika import events
from cardrules.bakabakashika._cards import HAND_SIZE

_EVERYONE, _NOBODY = -1, 0


class Witnesses:
    """For each card, the seats that have seen what it is, as bits."""

    def __init__(self, players: int) -> None:
        self._hands = [[_all_but(seat)] * HAND_SIZE for seat in range(players)]
        self._field: dict[int, int] = {}

    def hear(self, event: Event) -> None:
        match event:
            case events.Flipped(seat, position):
                self._hands[seat][position] = _EVERYONE
            case events.Discarded(seat, position, slot):
                self._field[slot] = self._hands[seat].pop(position)
            case events.Took(seat, slot):
                self._hands[seat].append(self._field.pop(slot, _NOBODY) | _all_but(seat))
            case events.Shuffled(seat):
                self._hands[seat] = [_all_but(seat)] * HAND_SIZE
            case events.Drew(_, slots):
                self._field = {at: seen for at, seen in self._field.items() if at not in slots}

    def has_seen(self, seat: int, slot: int) -> bool:
        return bool(self._field.get(slot, _NOBODY) >> seat & 1)

    def known_to_holder(self, seat: int) -> list[int]:
        return [at for at, seen in enumerate(self._hands[seat]) if seen >> seat & 1]


def _all_but(seat: int) -> int:
    return ~(1 << seat)
