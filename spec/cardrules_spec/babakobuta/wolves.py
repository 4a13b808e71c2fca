"""Wolf and clean-up

The last two phases of a day.
"""

from cardrules_spec.asking import Play
from cardrules_spec.at_work import takes_effect
from cardrules_spec.babakobuta import headings
from cardrules_spec.babakobuta.effects import pair, strength
from cardrules_spec.babakobuta.run_ups import (
    BRICK_AND_WOOD,
    CALM,
    DEAL,
    IDLE_DAY,
    START,
    STORMY,
    SWAP_AND_WOOD,
    TRADE,
    set_up,
)
from cardrules_spec.babakobuta.setup import ATTACK, deal, hold
from cardrules_spec.babakobuta.tabletop import Tabletop, Wolf, names
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, bag, example, legal, row, sees, told


@clause(
    "wolf.reveal",
    "Turning up today's wolf",
    "The wolves come in order from one end of the row: the first player turns up the face-down "
    "card at the lowest position.",
    example(
        "Day 1 brings the wolf at position 0.",
        START + BRICK_AND_WOOD,
        sees(ONLOOKER, "wolves.*.wolf", row("eldest ? ? ? ? ? ?")),
    ),
    example(
        "Day 2 brings the card at position 1, which is the typhoon.",
        set_up("rest typhoon eldest middle youngest rest rest", arrows="0 0 0 0 0 0 0")
        + f"{IDLE_DAY}; {IDLE_DAY}",
        asked("chance", "deal"),
    ),
    heading=headings.WOLF,
)
def turn_up(table: Tabletop) -> Wolf:
    wolf = next(wolf for wolf in table.wolves if not wolf.face_up)
    wolf.face_up = True
    table.tell("wolf-came", position=table.wolves.index(wolf), wolf=wolf.name, arrow=wolf.arrow)
    return wolf


def visit(table: Tabletop, wolf: Wolf) -> None:
    if wolf.name == "rest":
        rest()
    else:
        attack(table, wolf)


@clause(
    "wolf.attack",
    "A wolf attacks and eats pigs",
    "A brother attacks both players at once. Each loses one pig for every point by which the "
    "attack exceeds its strength, until it has none. A pig that is eaten is turned over to its "
    "wolf side.",
    example(
        "The eldest has attack 3. Brick holds, and wood loses one pig.",
        START + BRICK_AND_WOOD,
        sees(ONLOOKER, "pigs", [3, 2]),
    ),
    example(
        "With no houses, the middle wolf leaves one pig each. The eldest can take only that one.",
        set_up("middle eldest rest rest rest typhoon youngest", arrows="0 0 0 0 0 0 0")
        + f"{IDLE_DAY}; {IDLE_DAY}",
        told(ONLOOKER, "attacked", seat=0, strength=0, lost=1),
        sees(ONLOOKER, "pigs", [0, 0]),
        asked("over", None),
    ),
    heading=headings.WOLF,
)
def attack(table: Tabletop, wolf: Wolf) -> None:
    for player in table.players:
        lost = min(player.pigs, max(0, ATTACK[wolf.name] - strength(player)))
        player.pigs -= lost
        table.tell("attacked", seat=player.seat, strength=strength(player), lost=lost)


@clause(
    "wolf.rest",
    "A day of rest",
    "A rest card harms nobody.",
    example(
        "Neither player has a house, and neither loses a pig.",
        CALM + IDLE_DAY,
        sees(ONLOOKER, "pigs", [3, 3]),
    ),
    example(
        "The middle wolf left one pig each. Both outlive a day of rest with no house.",
        set_up("middle rest eldest typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
        + f"{IDLE_DAY}; {IDLE_DAY}",
        asked("single", "draw", 0),
    ),
    heading=headings.CONTENTS,
)
def rest() -> None:
    """Nothing happens."""


@clause(
    "wolf.typhoon",
    "The typhoon",
    "The typhoon gathers all twelve house cards, from hands and table alike. They are shuffled "
    "and dealt again as at set-up. Play then resumes.",
    Ruling(
        gap="Where does play pick up after a typhoon?",
        choice="With the next day, and no clean-up. Pigs and wolves stay as they are, and the "
        "typhoon's arrow names the first player.",
        others="The same day could start again, or the first player could be picked anew.",
        reason="The card says only to hold the cards as at the start, and resume, which could "
        "mean starting the day again. But the game lasts seven days at most and has seven wolf "
        "cards, so each card uses up a day. No cards are left on the table to clean up.",
    ),
    example(
        "The set bricks and woods go into the new deal too.",
        STORMY + BRICK_AND_WOOD,
        asked("chance", "deal"),
        bag(12, straw=4, wood=2, brick=2, swap=2, dream=2),
    ),
    example(
        "After the deal, day 2 opens with seat 1, at which the typhoon's arrow points.",
        STORMY + f"{BRICK_AND_WOOD}; {DEAL}",
        asked("single", "draw", 1),
        sees(ONLOOKER, "day", 2),
        sees(1, "hands.0.outward", row("straw wood swap dream")),
    ),
    heading=headings.CONTENTS,
)
def typhoon(table: Tabletop) -> Play[None]:
    takes_effect()
    cards = [card for player in table.players for card in player.hand + player.placed]
    for player in table.players:
        player.hand, player.placed = [], []
    yield from deal(table, cards)


@clause(
    "cleanup.return",
    "Taking the set cards back",
    "Each player takes its two set cards back into its hand: outward if they are a pair, and "
    "inward if they are not.",
    Ruling(
        gap="Which way does a pair go back that came by a swap?",
        choice="Outward, like any pair, whoever set it.",
        others="Only a player who made a pair could have to hold it outward.",
        reason="The rulebook speaks of the player whose cards match, and after a swap those are "
        "the cards before it.",
    ),
    example(
        "Seat 1's woods return outward. Seat 0's straw and brick return inward.",
        CALM + f"{TRADE}; 1 set wood wood; 0 set brick 0",
        sees(0, "hands.1.outward", row("straw swap dream wood wood")),
        sees(0, "hands.0.inward", row("straw straw brick brick")),
        legal(1, "draw 0", "draw 1", "draw blind"),
    ),
    example(
        "Seat 0's bricks return outward, so seat 1 has five outward cards to draw from.",
        CALM + BRICK_AND_WOOD,
        legal(1, "draw 0", "draw 1", "draw 2", "draw 3", "draw 4", "draw blind"),
    ),
    example(
        "After a swap, the two swap cards go back outward into seat 1's hand.",
        set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
        + f"{SWAP_AND_WOOD}; 0 swap",
        legal(0, "draw 0", "draw 1", "draw 2", "draw 3", "draw 4", "draw blind"),
    ),
    heading=headings.CLEAN_UP,
)
def clean_up(table: Tabletop) -> None:
    for player in table.players:
        outward = pair(player) is not None
        table.tell("took-back", seat=player.seat, cards=names(player.placed), outward=outward)
        for card in player.placed:
            hold(player, card, outward=outward)
        player.placed = []


@clause(
    "cleanup.next-first",
    "Who is first tomorrow",
    "Whichever seat today's arrow points at is first tomorrow.",
    example(
        "The eldest's arrow points at seat 1, which opens day 2.",
        START + BRICK_AND_WOOD,
        asked("single", "draw", 1),
    ),
    example(
        "Today's arrow points at seat 0, so it is first two days running.",
        set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0") + IDLE_DAY,
        asked("single", "draw", 0),
    ),
    heading=headings.CLEAN_UP,
)
def follow_arrow(table: Tabletop, wolf: Wolf) -> None:
    table.first = wolf.arrow
