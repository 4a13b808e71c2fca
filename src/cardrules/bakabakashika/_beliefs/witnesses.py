"""Who has seen which card. All of it is public."""

from cardrules._core.values import Event
from cardrules.bakabakashika import events
from cardrules.bakabakashika._cards import HAND_SIZE


class Witnesses:
    """For each card, the seats that have seen what it is."""

    def __init__(self, players: int) -> None:
        self._everyone = frozenset(range(players))
        self._hands = [self._fresh_hand(seat) for seat in range(players)]
        self._field: dict[int, frozenset[int]] = {}

    def _fresh_hand(self, seat: int) -> list[frozenset[int]]:
        """List who has seen each card of a hand just dealt or shuffled: all but its holder."""
        return [self._everyone - {seat}] * HAND_SIZE

    def note(self, event: Event) -> None:
        """Follow the cards that this event moves or shows."""
        match event:
            case events.Flipped(seat, position):
                self._hands[seat][position] = self._everyone
            case events.Discarded(seat, position, slot):
                self._field[slot] = self._hands[seat].pop(position)
            case events.Took(seat, slot):  # the card faces everyone but its taker
                earlier = self._field.pop(slot, ())
                self._hands[seat].append((self._everyone - {seat}).union(earlier))
            case events.Shuffled(seat):
                self._hands[seat] = self._fresh_hand(seat)
            case events.Drew(_, slots):
                self._field = {at: seen for at, seen in self._field.items() if at not in slots}

    def has_seen(self, seat: int, slot: int) -> bool:
        """Say whether this seat has seen the card that lies in this slot of the field."""
        return seat in self._field.get(slot, ())

    def known_to_holder(self, seat: int) -> list[int]:
        """List the positions in this seat's hand of the cards that it has seen."""
        return [at for at, seen in enumerate(self._hands[seat]) if seat in seen]
