"""Cards and set-up

A card's *inward* face is the one that its holder sees, and its *outward* face is the one that
every other seat sees. Positions 0 to 4 run from the holder's left. Seats count from 0 and rise
clockwise, and *seat order* starts at seat 0. A seat is *in* until it goes out.
"""

from itertools import count

from cardrules_spec.asking import Play, Viewer, by_chance, shuffled, take_named
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.run_ups import (
    LATER,
    SCRAMBLING,
    THREE,
    THREE_DEALT,
    declaring,
    everyone,
    new,
    umashi,
)
from cardrules_spec.bakabakashika.tabletop import Card, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import (
    ONLOOKER,
    asked,
    bag,
    bag_of_numbers,
    example,
    legal,
    row,
    sees,
    told,
)


@clause(
    "cards.kinds",
    "The three kinds of card",
    "The box holds 40 cards, and the front of every one shows a deer in a red frame. They are "
    "named after their backs: 16 `deer` (鹿鹿), 16 `blue` horses (青馬) and 8 `red` horses (赤馬).",
    example("Eight players use the whole box.", new(8), bag(40, deer=16, blue=16, red=8)),
    heading=headings.CARDS,
)
def box() -> list[Card]:
    return [Card(name) for name in ["deer"] * 16 + ["blue"] * 16 + ["red"] * 8]


@clause(
    "cards.deer-alike",
    "All deer look alike",
    "All deer faces look the same, whether front or back. So flipping a `deer` card changes "
    "nothing that anyone sees, though its holder learns from that what it is.",
    Ruling(
        gap="Can the back of a deer card be told from a front?",
        choice="No. They look exactly alike.",
        others="The two faces could differ, say in the colour of their frames.",
        reason="The rulebook describes the card as nothing but deer on both sides, and no rule "
        "tells one deer from another.",
    ),
    example(
        "Seat 1 flips a deer card, and its hand looks as before from both sides.",
        THREE + umashi(3, 0, 0),
        sees(1, "hands.1.inward", row("deer deer deer deer deer")),
        sees(0, "hands.1.outward", row("deer blue deer blue red")),
    ),
    example(
        "Seat 1 flipped a deer card, and may still discard it as a deer.",
        THREE + f"{umashi(3, 0, 0)}; {everyone(3, 'no-declare')}; 1 call shikashi",
        legal(1, "discard 0", "discard 1", "discard 2", "discard 3", "discard 4"),
    ),
    heading=headings.CARDS,
    ours=True,
    sometimes=True,
)
def face(card: Card, *, inward: bool) -> str:
    shows_front = card.front_inward == inward
    return "deer" if shows_front else card.name


@clause(
    "cards.red-is-a-horse",
    "A red horse is a horse",
    "Whoever sees a horse sees its colour, blue or red. On the printed cards, a carrot marks a red "
    "horse, which players call the carrot (にんじん) for that reason.",
    Ruling(
        gap="Does a red horse count as a horse in the patterns?",
        choice="Yes, exactly as a blue one does.",
        others="Red could count as neither horse nor deer, and so spoil a pattern.",
        reason="No pattern names a colour. The rulebook says that red horses help retorts, which "
        "fits a decoy: a red horse is easily mistaken for the deer in its red frame.",
    ),
    example(
        "One of seat 0's horses is red, and it may declare all the same.",
        declaring(first=0),
        sees(0, "hands.0.inward", row("blue deer red deer deer")),
        legal(0, "declare", "no-declare"),
    ),
    example(
        "It declares, and is out.", declaring(first=0) + "0 declare", sees(ONLOOKER, "out", [0])
    ),
    heading=headings.CARDS,
    sometimes=True,
)
def animal(face: str) -> str:
    if face == "red":
        takes_effect()
    return "deer" if face == "deer" else "horse"


@clause(
    "setup.deck",
    "How many cards to use",
    "Take two blue, one red and two deer for each player. For the field, add one blue and one "
    "deer with 2 to 4 players, two of each with 5 to 7, and nothing with 8.",
    example("Two players use twelve cards.", new(2), bag(12, deer=5, blue=5, red=2)),
    example("Four players use 22.", new(4), bag(22, deer=9, blue=9, red=4)),
    example("Five players use 29.", new(5), bag(29, deer=12, blue=12, red=5)),
    example("Seven players use 39.", new(7), bag(39, deer=16, blue=16, red=7)),
    heading=headings.DEALING,
)
def build_deck(table: Tabletop) -> list[Card]:
    wanted = ["blue", "blue", "red", "deer", "deer"] * table.players
    if table.players <= 4:
        wanted += ["blue", "deer"]
    elif table.players <= 7:
        wanted += ["blue", "blue", "deer", "deer"]
    cards = box()
    return [take_named(cards, name) for name in wanted]


@clause(
    "setup.deal",
    "Dealing five each",
    "All these cards are shuffled together. Each seat is dealt a hand of five, and deer-shuffles "
    "it without looking at the backs. The cards left over lie on the table, fronts up, as the "
    "*field*.",
    Ruling(
        gap="Is the deer shuffle with which each player starts written down?",
        choice="Not in a first game.",
        others="It could be a step for each seat.",
        reason="A hand just dealt from a shuffled deck is in random order already, so shuffling "
        "it changes no odds.",
    ),
    example(
        "Seat 0 sees five deer in its own hand, and two cards lie on the field.",
        THREE_DEALT,
        sees(0, "hands.0.inward", row("deer deer deer deer deer")),
        sees(0, "field.*.slot", [0, 1]),
    ),
    example(
        "Seat 0 was dealt the first five cards. It discards the first, and later lays down the "
        "rest.",
        THREE + "0 call shikashi; 0 discard 0; 1 discard 4; 2 discard 4; 0 point 1",
        bag(4, deer=2, blue=1, red=1),
    ),
    heading=headings.DEALING,
)
def deal(table: Tabletop, deck: list[Card]) -> Play[None]:
    pile = yield from shuffled("deal", deck)
    for hand in table.hands:
        while len(hand) < 5:
            add_at_right(hand, pile.pop(0))
    for card in pile:
        lay_on_field(table, card)
    table.dealt = True
    table.tell(
        "dealt", faces=lambda viewer: [faces_seen(table, seat, viewer) for seat in table.seats]
    )


@clause(
    "setup.first-caller",
    "Who calls first",
    "From the second game on, the last game's fool is the first *caller*. In a first game it is "
    "whoever was lately called a fool, or is picked by rock-paper-scissors or the like.",
    Ruling(
        gap="How does a program pick the first caller?",
        choice="By chance.",
        others="It could always be seat 0.",
        reason="Chance is as fair as rock-paper-scissors.",
    ),
    example("In a first game, any seat may be picked.", THREE_DEALT, bag_of_numbers(1, range(3))),
    example("Seat 3 was the fool, so it calls first.", LATER, asked("single", "call", 3)),
    example("Chance picks seat 2.", THREE_DEALT + "* first 2", asked("single", "call", 2)),
    heading=headings.CALLING,
)
def choose_first_caller(table: Tabletop) -> Play[None]:
    if table.fool is None:
        [table.caller] = yield from by_chance("first", table.seats, 1)
    else:
        table.caller = table.fool
    table.tell("new-caller", seat=table.caller)


@clause(
    "hand.sight",
    "Who sees which side",
    "From the moment that the cards are held, a seat sees the inward faces of its own hand and "
    "the outward faces of every other hand.",
    Ruling(
        gap="What can a seat see besides the faces in the hands?",
        choice="Everyone sees which position or slot a seat uses. Nobody sees the underside of a "
        "field card, even while putting it down or picking it up. A point or a declaration "
        "shows no card, only its verdict.",
        others="A player could glance at a card as it moves, or show a hand to prove a claim.",
        reason="The rulebook forbids looking at the backs of dealt cards and moves every card "
        "deer side up. Any glance would defeat that.",
    ),
    example(
        "Both other seats see the backs of seat 0's cards. Seat 0 and the onlooker do not.",
        THREE,
        sees(1, "hands.0.outward", row("blue deer red deer blue")),
        sees(2, "hands.0.outward", row("blue deer red deer blue")),
        sees(0, "hands.0.outward", row("? ? ? ? ?")),
        sees(ONLOOKER, "hands.0", {"inward": row("? ? ? ? ?"), "outward": row("? ? ? ? ?")}),
        sees(0, "field.*.card", row("? ?")),
    ),
    example(
        "Seat 0 takes a red horse. It sees a deer, and the others see what it really got.",
        SCRAMBLING + "0 take 3",
        told(0, "took", seat=0, slot=3, face="deer"),
        told(1, "took", seat=0, slot=3, face="red"),
    ),
    heading=headings.DEALING,
)
def faces_seen(table: Tabletop, holder: int, viewer: Viewer) -> list[str | None]:
    if viewer is None:
        return [None for _ in table.hands[holder]]
    return [face(card, inward=viewer == holder) for card in table.hands[holder]]


@clause(
    "hand.order",
    "No rearranging your hand",
    "A player may not rearrange its hand. Cards move only when a clause moves them.",
    example(
        "Seat 0 discards position 1 and takes a deer. Its other cards keep their order.",
        THREE + "0 call shikashi; 0 discard 1; 1 discard 4; 2 discard 4; 0 take 1",
        sees(1, "hands.0.outward", row("blue red deer blue deer")),
    ),
    example(
        "Seat 0 discards position 1 and takes a blue horse. That leaves a deer card at position "
        "2, so a flip there shows no horse.",
        THREE
        + "0 call shikashi; 0 discard 1; 1 discard 4; 2 discard 4; 0 take 0; 1 take 3; 2 take 4"
        + f"{everyone(3, 'no-declare')}; {umashi(3, 1, 2)}; {everyone(3, 'no-declare')}"
        + "2 call shikashi",
        legal(0, "discard 0", "discard 1", "discard 2", "discard 3", "discard 4"),
    ),
    heading=headings.DEALING,
)
def add_at_right(hand: list[Card], card: Card) -> None:
    card.front_inward = True
    hand.append(card)


@clause(
    "hand.deer-shuffle",
    "The deer shuffle",
    "A *deer shuffle* (鹿シャッフル) resets a hand: its five cards get a random order, and every "
    "front faces the holder, who sees only deer again.",
    example(
        "Seat 2 had two horses inward. After its shuffle all its horses face the others.",
        declaring(first=0) + "2 declare; * shuffle 2 red blue blue deer deer",
        sees(2, "hands.2.inward", row("deer deer deer deer deer")),
        sees(0, "hands.2.outward", row("red blue blue deer deer")),
    ),
    example(
        "At the next `shikashi`, seat 2 sees five deer and may discard any of them.",
        declaring(first=0)
        + "2 declare; * shuffle 2 red blue blue deer deer; 0 no-declare; 1 no-declare"
        + "0 call shikashi",
        legal(2, "discard 0", "discard 1", "discard 2", "discard 3", "discard 4"),
    ),
    heading=headings.DEALING,
)
def deer_shuffle(table: Tabletop, seat: int) -> Play[None]:
    table.hands[seat] = yield from shuffled("shuffle", table.hands[seat], whose=seat)
    for card in table.hands[seat]:
        card.front_inward = True
    table.owing.discard(seat)
    table.tell("shuffled", seat=seat, faces=lambda viewer: faces_seen(table, seat, viewer))


@clause(
    "field.slots",
    "The field and its slots",
    "The field has numbered *slots*, from 0. A card stays in its slot until it is taken, and a "
    "new card goes to the lowest free slot.",
    Ruling(
        gap="Can a card be followed while it lies on the field?",
        choice="Yes. It stays where it was put.",
        others="The field could be mixed before anyone takes from it.",
        reason="The rulebook never mixes the field, and the scramble to take cards matters only "
        "if players can tell them apart.",
    ),
    example(
        "Three discards join the two dealt cards.",
        SCRAMBLING,
        sees(ONLOOKER, "field.*.slot", [0, 1, 2, 3, 4]),
    ),
    example(
        "Slots 0, 2 and 3 were emptied, so the next three discards fill them.",
        SCRAMBLING
        + f"0 take 0; 1 take 2; 2 take 3; {everyone(3, 'no-declare')}"
        + f"1 call shikashi; {everyone(3, 'discard 0')}",
        told(ONLOOKER, "discarded", seat=0, position=0, slot=0),
        told(ONLOOKER, "discarded", seat=1, position=0, slot=2),
        legal(0, "point 1", "point 2", "take 0", "take 1", "take 2", "take 3", "take 4"),
    ),
    heading=headings.DEALING,
    ours=True,
)
def lay_on_field(table: Tabletop, card: Card) -> int:
    slot = next(slot for slot in count() if slot not in table.slots)
    table.slots[slot] = card
    return slot
