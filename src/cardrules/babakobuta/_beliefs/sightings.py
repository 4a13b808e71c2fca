"""What each seat has been shown of the cards that face away from it."""

from collections import Counter

from cardrules._core.values import Event
from cardrules.babakobuta import events
from cardrules.babakobuta._cards import ORDER, OUTWARD, Card, Hand
from cardrules.babakobuta._rules import states

#: Where in a seat's hand a card is: inward, and the opponent does not know it or does; outward,
#: and its holder has seen it or has not; or set.
SPOTS = 5
SECRET, TOLD, SEEN, UNSEEN, SET = range(SPOTS)
#: A hand's spots and kinds, rising. A kind is a place in card order.
HandBySpot = tuple[tuple[int, int], ...]


class Sightings:
    """What each seat has seen of its own outward cards and of its opponent's inward ones."""

    def __init__(self) -> None:
        #: By seat, how many outward cards it has never seen. They lie at the front.
        self.unseen = [0, 0]
        #: By seat, the inward cards that its opponent knows it to hold.
        self.told: list[Counter[Card]] = [Counter(), Counter()]

    def note(self, event: Event, before: states.State) -> None:
        """Follow the cards that this event moves or shows.

        `before` is any state that the log allowed before the event's step.
        """
        match event:
            case events.Dealt(hands) | events.Arranged(hands):
                self.unseen = [len(hand.outward) for hand in hands]
                self.told = [Counter(), Counter()]
            # A seat draws from its opponent, who knows what is taken only if it has seen that card.
            case events.Drew(seat, position) if position < self.unseen[1 - seat]:
                self.unseen[1 - seat] -= 1
            case events.Drew(seat, position) if isinstance(before, states.Holding):
                self.told[seat][before.hands[1 - seat][OUTWARD][position]] += 1
            case events.DrewBlind(seat, card):
                self.told[1 - seat] -= Counter([card])
                self.told[seat][card] += 1
            case events.Placed(seat, cards):
                positions = [each.position for each in cards if each.position is not None]
                self.unseen[seat] -= sum(at < self.unseen[seat] for at in positions)
                self.told[seat] -= Counter(c.card for c in cards if c.card and c.position is None)
            case events.TookBack(seat, cards, outward) if not outward:
                self.told[seat].update(cards)
            case events.TurnedOutward(seat):
                self.told[seat].clear()

    def holding(self, seat: int, hand: Hand) -> HandBySpot:
        """Describe this seat's hand as sorted pairs: each card's spot, and its kind."""
        inward, outward = hand
        unseen, told = self.unseen[seat], self.told[seat]
        cards = [(UNSEEN if at < unseen else SEEN, ORDER[card]) for at, card in enumerate(outward)]
        for at, card in enumerate(inward):
            is_told = inward[:at].count(card) < told[card]  # the first so many copies are
            cards.append((TOLD if is_told else SECRET, ORDER[card]))
        return tuple(sorted(cards))
