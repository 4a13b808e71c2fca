"""Cards and set-up

Seats and positions count from 0. An *inward* card faces its holder, and an *outward* card faces
the opponent. Set-up is four chance steps: the wolves, their arrows, the deal, the first player.
"""

from cardrules_spec.asking import Json, Play, Viewer, by_chance, shuffled
from cardrules_spec.babakobuta import headings
from cardrules_spec.babakobuta.run_ups import (
    BRICK_AND_WOOD,
    CALM,
    IDLE_DAY,
    NEW,
    START,
    STORMY,
    set_up,
)
from cardrules_spec.babakobuta.tabletop import House, Player, Tabletop, Wolf
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import (
    ONLOOKER,
    asked,
    bag,
    bag_of_numbers,
    example,
    refused,
    row,
    sees,
)

WOLVES_LAID = NEW + "* wolves eldest rest middle typhoon rest youngest rest"


def prepare(table: Tabletop) -> Play[None]:
    give_pigs(table)
    yield from lay_wolves(table)
    yield from point_arrows(table)
    yield from deal(table, house_cards())
    yield from choose_first(table)


@clause(
    "cards.houses",
    "The house cards",
    "There are 12 house cards: four `straw` (藁) and two each of `wood` (木), `brick` (レンガ), "
    "`swap` (交換) and `dream` (予知夢). We call that order *card order*.",
    example(
        "The deal uses all twelve.",
        WOLVES_LAID + "* arrows 1 0 0 1 1 0 1",
        bag(12, straw=4, wood=2, brick=2, swap=2, dream=2),
    ),
    heading=headings.CONTENTS,
)
def house_cards() -> list[House]:
    box = ["straw"] * 4 + ["wood", "brick", "swap", "dream"] * 2
    return [House(name) for name in box]


@clause(
    "cards.wolves",
    "The wolf cards",
    "There are 7 wolf cards. Three are the brothers: `youngest` (三男) with attack 1, `middle` "
    "(次男) with attack 2 and `eldest` (長男) with attack 3. The others are three of `rest` "
    "(休み) and one `typhoon` (台風).",
    example(
        "A game opens with the shuffle of these seven.",
        NEW,
        bag(7, youngest=1, middle=1, eldest=1, rest=3, typhoon=1),
    ),
    heading=headings.CONTENTS,
)
def wolf_cards() -> list[Wolf]:
    box = ["youngest", "middle", "eldest", "rest", "rest", "rest", "typhoon"]
    return [Wolf(name) for name in box]


ATTACK = {"youngest": 1, "middle": 2, "eldest": 3}


@clause(
    "setup.pigs",
    "Three pigs each",
    "Each player starts with three pig cards (コブタカード), face up. The back of each shows a "
    "wolf.",
    example("Six pigs stand on the table.", START, sees(ONLOOKER, "pigs", [3, 3])),
    example(
        "With no houses, the middle wolf eats two pigs each and the youngest eats the third.",
        set_up("middle youngest eldest rest rest rest typhoon", arrows="0 0 0 0 0 0 0")
        + f"{IDLE_DAY}; {IDLE_DAY}",
        asked("over", None),
    ),
    heading=headings.FLOW,
)
def give_pigs(table: Tabletop) -> None:
    for player in table.players:
        player.pigs = 3


@clause(
    "setup.wolves",
    "Laying out the wolves",
    "The wolf cards are shuffled and laid face down in a row, at positions 0 to 6.",
    example(
        "Nobody can see which wolf lies where.",
        START,
        sees(0, "wolves.*.wolf", row("? ? ? ? ? ? ?")),
        sees(1, "wolves.*.wolf", row("? ? ? ? ? ? ?")),
    ),
    example(
        "The typhoon is the first card written, so it lies at position 0 and comes on day 1.",
        STORMY + IDLE_DAY,
        asked("chance", "deal"),
    ),
    heading=headings.FLOW,
)
def lay_wolves(table: Tabletop) -> Play[None]:
    table.wolves = yield from shuffled("wolves", wolf_cards())
    table.tell("wolves-laid")


@clause(
    "setup.arrows",
    "The arrows on the wolf cards",
    "Each wolf card bears an arrow, which points at one of the players.",
    Ruling(
        gap="Which way does the arrow on each wolf card point?",
        choice="Each points at either seat with equal chance, settled at set-up by how the card "
        "happens to lie. It is hidden while the card is, and moves with the card.",
        others="Each wolf could have a fixed arrow, or the arrow could be settled only when the "
        "card is turned up.",
        reason="The rulebook does not say which way each arrow points, and a shuffled card can "
        "lie either way round. Settling it at set-up lets a dreamer see it, as it would on a real "
        "card.",
    ),
    example(
        "Seven separate draws decide the arrows.",
        WOLVES_LAID,
        asked("chance", "arrows"),
        bag_of_numbers(7, range(2), replace=True),
        refused("* arrows 0 0 0 0 0 0 2", "chance.possible"),
    ),
    example(
        "The arrows are settled, and nobody can see them.",
        START,
        sees(0, "wolves.*.arrow", row("? ? ? ? ? ? ?")),
    ),
    example(
        "Only the first arrow points at seat 1. It belongs to day 1's wolf, so seat 1 opens day 2.",
        set_up("rest eldest middle typhoon rest youngest rest", arrows="1 0 0 0 0 0 0") + IDLE_DAY,
        asked("single", "draw", 1),
    ),
    heading=headings.CLEAN_UP,
)
def point_arrows(table: Tabletop) -> Play[None]:
    arrows = yield from by_chance("arrows", table.seats, 7, replace=True)
    for wolf, arrow in zip(table.wolves, arrows, strict=True):
        wolf.arrow = arrow


@clause(
    "setup.deal",
    "Dealing the house cards",
    "The house cards are shuffled, and each player gets six. Four are held outward, without "
    "looking at them, and two inward.",
    example(
        "Seat 0 sees the last two of its six cards, and seat 1 sees the first four.",
        START,
        sees(0, "hands.0.inward", row("straw brick")),
        sees(1, "hands.0.outward", row("straw wood swap dream")),
    ),
    example(
        "Seat 1 holds the last two cards of the deal inward, so a blind draw gets one of those.",
        START + "0 draw blind",
        bag(1, wood=1, straw=1),
    ),
    heading=headings.HOLDING,
)
def deal(table: Tabletop, cards: list[House]) -> Play[None]:
    pile = yield from shuffled("deal", cards)
    for player in table.players:
        for _ in range(4):
            hold(player, pile.pop(0), outward=True)
        for _ in range(2):
            hold(player, pile.pop(0), outward=False)
    table.tell("dealt", hands=lambda viewer: hands_seen(table, viewer))


@clause(
    "setup.first",
    "Who is first on day 1",
    "Chance, such as a round of rock-paper-scissors, picks the *first* player (先攻) of day 1. "
    "The other is the *second* (後攻).",
    example(
        "Seat 1 is picked, and opens the day.",
        set_up("eldest rest middle typhoon rest youngest rest", first=1),
        asked("single", "draw", 1),
    ),
    heading=headings.FLOW,
)
def choose_first(table: Tabletop) -> Play[None]:
    [table.first] = yield from by_chance("first", table.seats, 1)


@clause(
    "hand.sight",
    "Who sees which cards",
    "A player sees the cards that face it: its own inward cards and the opponent's outward ones. "
    "Anyone can count how many cards each hand holds each way.",
    example(
        "Seat 0 sees six cards of the twelve. An onlooker can only count them.",
        START,
        sees(0, "hands.0", {"inward": row("straw brick"), "outward": row("? ? ? ?")}),
        sees(0, "hands.1", {"inward": row("? ?"), "outward": row("brick straw swap dream")}),
        sees(ONLOOKER, "hands.1", {"inward": row("? ?"), "outward": row("? ? ? ?")}),
    ),
    heading=headings.HOLDING,
)
def hands_seen(table: Tabletop, viewer: Viewer) -> list[Json]:
    def seen(cards: list[House]) -> list[str | None]:
        return [card.name if card.facing == viewer else None for card in cards]

    return [{"inward": seen(p.inward), "outward": seen(p.outward)} for p in table.players]


@clause(
    "hand.positions",
    "The order of a hand",
    "Outward cards have positions, counted from 0, that both players can follow. When one leaves "
    "the rest close up, and a new one goes to the end. Inward cards have no positions, and are "
    "listed in card order.",
    Ruling(
        gap="May a player rearrange its hand?",
        choice="It may mix its inward cards, but not its outward ones.",
        others="Every card could keep its place, or the whole hand could be mixed at will.",
        reason="The game is built on Old Maid, where you mix the cards that you can see. Mixing "
        "cards that face your opponent would hide nothing from anyone but yourself.",
    ),
    example(
        "Seat 0 draws the straw at position 1, and the swap and the dream close up.",
        START + "0 draw 1",
        sees(0, "hands.1.outward", row("brick swap dream")),
    ),
    example(
        "Seat 0's bricks went back to the end of its outward cards, so seat 1 draws one at "
        "position 3.",
        CALM + f"{BRICK_AND_WOOD}; 1 draw 3; 0 draw blind",
        bag(1, straw=1, brick=1),
    ),
    heading=headings.HOLDING,
    ours=True,
)
def hold(player: Player, card: House, *, outward: bool) -> None:
    card.facing = 1 - player.seat if outward else player.seat
    player.hand.append(card)
