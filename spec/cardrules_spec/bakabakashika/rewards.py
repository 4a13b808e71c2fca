"""The next game

The options `genius` and `fool` name the seats that won those titles in the last game.
"""

from cardrules_spec.asking import Play, take_named
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.run_ups import LATER_DEALT, READY, new
from cardrules_spec.bakabakashika.setup import deer_shuffle
from cardrules_spec.bakabakashika.tabletop import Card, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import asked, bag, example, refused, row, sees


@clause(
    "reward.cards",
    "Rewards for the genius and the fool",
    "Before the deal, the genius and the fool get cards out of the deck. With 2 to 4 players the "
    "genius gets one blue and the fool two deer. With 5 to 8 the genius gets two blue and the "
    "fool three deer. The fool then deals the rest, so that every hand has five.",
    example(
        "With four players, three of the 22 cards are given out first.",
        new(4, genius=0, fool=3),
        bag(19, deer=7, blue=8, red=4),
    ),
    example(
        "With five players, five of the 29 are.",
        new(5, genius=0, fool=3),
        bag(24, deer=9, blue=10, red=5),
    ),
    example(
        "The rewards lie at the left of their hands until the shuffle.",
        LATER_DEALT,
        sees(1, "hands.0.outward", row("blue deer blue deer red")),
        sees(1, "hands.3.outward", row("deer deer blue blue red")),
    ),
    heading=headings.REWARDS,
)
def give_rewards(table: Tabletop, deck: list[Card]) -> None:
    assert table.genius is not None
    assert table.fool is not None
    blue, deer = (1, 2) if table.players <= 4 else (2, 3)
    table.hands[table.genius] += [take_named(deck, "blue") for _ in range(blue)]
    table.hands[table.fool] += [take_named(deck, "deer") for _ in range(deer)]


@clause(
    "reward.shuffle",
    "Shuffling after the rewards",
    "After that deal, everyone deer-shuffles.",
    Ruling(
        gap="Which deer shuffles after the rewards are written down as steps?",
        choice="Only the genius's and the fool's, in seat order.",
        others="Every seat's shuffle could be a step, in a first game too.",
        reason="Every other hand is in random order already, so shuffling it changes no odds.",
    ),
    example(
        "Seat 0 has shuffled. Seat 3 is next, and seats 1 and 2 are passed over.",
        LATER_DEALT + f"* shuffle 0 {READY}",
        asked("chance", "shuffle"),
        sees(0, "owing", [3]),
        refused(f"* shuffle 1 {READY}", "turn.wrong-step"),
    ),
    example(
        "The fool sits at seat 0, so it shuffles before the genius, with its three deer.",
        new(2, genius=1, fool=0) + "* deal deer blue red  blue blue red deer  blue deer",
        bag(5, deer=3, blue=1, red=1),
    ),
    heading=headings.REWARDS,
)
def shuffle_rewards_in(table: Tabletop) -> Play[None]:
    titled = [seat for seat in table.seats if seat in (table.genius, table.fool)]
    for seat in titled:
        table.owe_shuffle(seat)
    for seat in titled:
        yield from deer_shuffle(table, seat)
