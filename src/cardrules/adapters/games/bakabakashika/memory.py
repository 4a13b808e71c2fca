"""What a seat of Bakabakashika has seen and can work out, as numbers from 0 to 1."""

from cardrules.adapters.games._tensors import Part
from cardrules.bakabakashika._beliefs.knowledge import SeatKnowledge
from cardrules.bakabakashika._cards import HAND_SIZE, MAX_SLOTS, Card
from cardrules.bots.games._tactics import PATIENCE


def memory(knowledge: SeatKnowledge) -> list[tuple[Part, list[float]]]:
    """Give each part of the memory tensor, with its values."""
    odds = knowledge.odds()
    seats = range(len(knowledge.hands))
    held = [(seat, at) for seat in seats for at in range(HAND_SIZE)]
    seen = [knowledge.witnesses.known_to_holder(seat) for seat in seats]

    def odds_at(places: list[str]) -> list[float]:
        return [odds.get(place, {}).get(card, 0) for place in places for card in Card]

    return [
        (
            Part("backs", (len(seats), HAND_SIZE, 3), "By seat and position: blue, deer, red."),
            odds_at([f"hands.{seat}.{at}" for seat, at in held]),
        ),
        (
            Part("field_backs", (MAX_SLOTS, 3), "By slot: blue, deer, red."),
            odds_at([f"field.{slot}" for slot in range(MAX_SLOTS)]),
        ),
        (
            Part("holder_has_seen", (len(seats), HAND_SIZE), "By seat and position."),
            [at in seen[seat] and at < len(knowledge.hands[seat]) for seat, at in held],
        ),
        (
            Part("trades", (PATIENCE + 1,), f"Calls of shikashi running: 0 to {PATIENCE} or more."),
            [count == min(knowledge.trades, PATIENCE) for count in range(PATIENCE + 1)],
        ),
    ]
