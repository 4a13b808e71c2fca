"""What a seat of Babakobuta has seen and can work out, as numbers from 0 to 1."""

from collections.abc import Iterable

from cardrules.adapters.games._tensors import Part
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge
from cardrules.babakobuta._cards import MOST_OUTWARD, Card, Wolf
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS


def memory(knowledge: SeatKnowledge) -> list[tuple[Part, list[float]]]:
    """Give each part of the memory tensor, with its values."""
    odds = knowledge.odds()
    us = knowledge.seat
    sightings = knowledge.sightings
    total = sum(row.weight() for row in knowledge.rows)

    def odds_at(place: str, count: int, among: Iterable[str] = Card) -> list[float]:
        """For each of `count` cards at a place, the odds of each kind `among` these."""
        return [odds.get(f"{place}.{at}", {}).get(kind, 0) for at in range(count) for kind in among]

    def arrow_odds(at: int, seat: int) -> float:
        """The odds that the wolf at this position points at this seat, over every possible row."""
        return sum(row.weight() * row.points_at(at, seat) / total for row in knowledge.rows)

    return [
        (
            Part("our_outward", (MOST_OUTWARD, len(Card)), "By position, in card order."),
            odds_at(f"hands.{us}.outward", MOST_OUTWARD),
        ),
        (
            Part("their_inward", (len(Card),), "Any one of them, in card order."),
            odds_at(f"hands.{1 - us}.inward", 1),
        ),
        (
            Part("our_placed", (2, len(Card)), "Each that we have set unseen, in card order."),
            odds_at(f"placed.{us}", 2),
        ),
        (
            Part("wolves_to_come", (DAYS, len(Wolf)), "By position, while it is face down."),
            odds_at("wolves", DAYS, Wolf),
        ),
        (
            Part("arrow_odds", (DAYS, 2), "By position: the seat pointed at."),
            [arrow_odds(at, seat) for at in range(DAYS) for seat in (0, 1)],
        ),
        (
            Part("never_seen", (2, MOST_OUTWARD), "By seat: outward cards that it has never seen."),
            [at < unseen for unseen in sightings.unseen for at in range(MOST_OUTWARD)],
        ),
        (
            Part("shown_inward", (2, len(Card)), "By seat: the share of a kind seen to go inward."),
            [told[card] / HOUSE_CARDS.count(card) for told in sightings.told for card in Card],
        ),
    ]
