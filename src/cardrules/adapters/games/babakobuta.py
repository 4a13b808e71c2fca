"""Babakobuta's numbering of actions, and tensors of what a seat sees and remembers."""

from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement

from cardrules._core.caching import by_identity
from cardrules.adapters.games._tensors import MultiHot, OneHotRows, Part, Tensors
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge
from cardrules.babakobuta._cards import MOST_INWARD, MOST_OUTWARD, Card, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS
from cardrules.babakobuta._rules.views import View, WolfView

_SEATS = (0, 1)
_POSITIONS = tuple(range(DAYS))
_PIGS = (0, 1, 2, 3)
_DAYS = tuple(range(1, DAYS + 1))
_CARDS = (*Card, None)
_WOLVES = tuple(Wolf)
_QUESTIONS = ("draw", "set", "swap", "peek", "switch")

ACTIONS = (
    *(f"draw {choice}" for choice in (*range(MOST_OUTWARD), "blind")),
    *(
        f"set {one} {other}"
        for one, other in combinations_with_replacement([*Card, *range(MOST_OUTWARD)], 2)
        if one != other or isinstance(one, Card)
    ),
    *("swap", "no-swap"),
    *(f"peek {one} {other}" for one, other in combinations(_POSITIONS, 2)),
    *("no-peek", "switch", "no-switch"),
)


def layout(options: Options) -> list[Part]:
    """Describe the parts of a view's tensor, in the order in which `encode` gives them."""
    cards = "straw, wood, brick, swap, dream, or unseen"
    return [
        Part("seat", (2,), "The viewer."),
        Part("options", (3,), "swap_steals_dream, secret_switch, dream_always_costs."),
        Part("asks", (len(_QUESTIONS),), f"The question: {', '.join(_QUESTIONS)}."),
        Part("asked", (2,), "The seat being asked."),
        Part("day", (DAYS,), "Day 1 to 7."),
        Part("first", (2,), "The first player."),
        Part("pigs", (2, len(_PIGS)), "By seat: 0 to 3 pigs."),
        Part("inward", (2, MOST_INWARD, len(_CARDS)), f"By seat and card: {cards}."),
        Part("outward", (2, MOST_OUTWARD, len(_CARDS)), f"By seat and position: {cards}."),
        Part("placed", (2, 2, len(_CARDS)), f"By seat and set card: {cards}."),
        Part("wolves", (DAYS, len(_WOLVES)), f"By position, if seen: {', '.join(_WOLVES)}."),
        Part("arrows", (DAYS, 2), "By position, if seen: the seat pointed at."),
        Part("peeking", (DAYS,), "The positions that the dreamer is looking at."),
    ]


_SEAT, _ASKS, _DAY, _POSITION = map(MultiHot, (_SEATS, _QUESTIONS, _DAYS, _POSITIONS))
_HELD_IN, _HELD_OUT, _SET = (OneHotRows(_CARDS, most) for most in (MOST_INWARD, MOST_OUTWARD, 2))
_PIG_ROWS = OneHotRows(_PIGS, 2)
_WOLF_ROWS = OneHotRows(_WOLVES, DAYS)
_ARROW_ROWS = OneHotRows(_SEATS, DAYS)


@by_identity
def _wolves_and_arrows(row: tuple[WolfView, ...]) -> bytes:
    wolves = tuple([each.wolf for each in row])
    arrows = tuple([each.arrow for each in row])
    return _WOLF_ROWS[wolves] + _ARROW_ROWS[arrows]


def encode(view: View) -> list[bytes]:
    """Encode a view, as runs of bytes in the order of `layout`."""
    options, (one, other) = view.options, view.hands
    return [
        _SEAT[view.seat],
        bytes((options.swap_steals_dream, options.secret_switch, options.dream_always_costs)),
        _ASKS[view.turn.asks],
        _SEAT[view.turn.seats],
        _DAY[view.day],
        _SEAT[view.first],
        _PIG_ROWS[view.pigs],
        _HELD_IN[one.inward] + _HELD_IN[other.inward],
        _HELD_OUT[one.outward] + _HELD_OUT[other.outward],
        _SET[view.placed[0]] + _SET[view.placed[1]],
        _wolves_and_arrows(view.wolves),
        _POSITION[view.peeking],
    ]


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


TENSORS = Tensors(ACTIONS, layout, encode, memory)
