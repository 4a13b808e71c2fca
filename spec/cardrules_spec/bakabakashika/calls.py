"""A call

Play is a series of calls. うまし～ (`umashi`) is flips and then declaring. しかし～ (`shikashi`) is
discards, and then a scramble to point, take and declare.
"""

from collections.abc import Callable
from functools import partial

from cardrules_spec.asking import Action, Play, Question, Refused, Viewer, ask
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.bomb import draw_new_hand
from cardrules_spec.bakabakashika.going_out import declaring_race
from cardrules_spec.bakabakashika.run_ups import (
    NO_DEER,
    NO_DEER_AT_ALL,
    SCRAMBLING,
    TAKING,
    THREE,
    declaring,
    everyone,
    idle_shikashi,
    in_order,
)
from cardrules_spec.bakabakashika.run_ups import umashi as all_flip
from cardrules_spec.bakabakashika.setup import (
    add_at_right,
    deer_shuffle,
    face,
    faces_seen,
    lay_on_field,
)
from cardrules_spec.bakabakashika.tabletop import Pointing, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, example, legal, refused, row, sees, told

AFTER_UMASHI = THREE + f"{all_flip(3, 0, 0)}; {everyone(3, 'no-declare')}"


@clause(
    "call.choice",
    "The two calls",
    "The caller calls one of two words, `umashi` or `shikashi`.",
    example("Seat 0 opens the game.", THREE, legal(0, "call umashi", "call shikashi"), legal(1)),
    example(
        "It calls `umashi`, and everyone is asked to flip.",
        THREE + "0 call umashi",
        asked("sealed", "flip", 0, 1, 2),
    ),
    heading=headings.CALLING,
)
def call(table: Tabletop) -> Play[str]:
    assert table.caller is not None
    action = yield from ask(table.caller, "call", partial(no_second_umashi, table))
    word: str = action.words[0]
    table.last_call = word
    table.tell("called", seat=table.caller, word=word)
    return word


@clause(
    "call.no-second-umashi",
    "Never umashi twice running",
    "`umashi` is never called twice running. After `shikashi`, either word may be called.",
    Ruling(
        gap="May `umashi` be called again once a seat has gone out?",
        choice="Not until `shikashi` has been called. The first call of a game may be either word.",
        others="Going out could start the calls afresh.",
        reason="The rulebook looks only at what the last caller said, and has play simply go on "
        "when someone goes out.",
    ),
    example(
        "Seat 0 called `umashi`, so seat 1 has one choice.",
        AFTER_UMASHI,
        legal(1, "call shikashi"),
        refused("1 call umashi", "call.no-second-umashi"),
    ),
    example(
        "Seat 0 called `shikashi`, so seat 1 has both.",
        THREE + idle_shikashi(3, 0),
        legal(1, "call umashi", "call shikashi"),
    ),
    example(
        "Seat 0 went out after an `umashi`, and the ban still holds.",
        declaring(first=0)
        + "0 declare; * scatter 0 blue blue red deer deer; 1 no-declare; 2 no-declare",
        refused("1 call umashi", "call.no-second-umashi"),
    ),
    heading=headings.UMASHI,
    sometimes=True,
)
def no_second_umashi(table: Tabletop, action: Action) -> None:
    if action.words[0] == "umashi" and table.last_call == "umashi":
        raise Refused("call.no-second-umashi")


@clause(
    "call.together",
    "Everyone obeys at once",
    "Every seat that is in obeys the call, the caller too (but see `shikashi.no-deer`), and all "
    "act at the same moment.",
    Ruling(
        gap="How do seats act at the same moment, when steps come one by one?",
        choice="Each choice is *sealed*: the others learn only that it has been made, until the "
        "last one is.",
        others="Seats could choose in turn, in full view.",
        reason="With open choices, whoever chose last would know more than it could at a real "
        "table.",
    ),
    example(
        "Seat 2 has chosen. Its card has not turned yet, and only it knows which it chose.",
        THREE + "0 call umashi; 2 flip 4",
        asked("sealed", "flip", 0, 1),
        sees(0, "hands.2.outward", row("blue deer blue deer red")),
        told(0, "sealed", seat=2, position=None),
        told(2, "sealed", seat=2, position=4),
    ),
    example(
        "Seat 1 has chosen its discard, but the card is still in its hand.",
        THREE + "0 call shikashi; 1 discard 0",
        asked("sealed", "discard", 0, 2),
        sees(0, "hands.1.outward", row("deer blue deer blue red")),
    ),
    heading=headings.CALLING,
)
def together(
    table: Tabletop, seats: list[int], asks: str, check: Callable[[Action], None]
) -> Play[list[tuple[int, int]]]:
    while waiting := [seat for seat in seats if seat not in table.sealed]:
        seal(table, (yield Question("sealed", asks, waiting, check)))
    choices, table.sealed = sorted(table.sealed.items()), {}
    return choices


def seal(table: Tabletop, action: Action) -> None:
    assert action.seat is not None
    [position] = action.words
    table.sealed[action.seat] = position
    table.tell(
        "sealed",
        seat=action.seat,
        position=lambda viewer: position if viewer == action.seat else None,
    )


@clause(
    "call.next-caller",
    "The next caller",
    "The part of caller passes clockwise.",
    Ruling(
        gap="Who calls next when seats have gone out?",
        choice="When a call is finished, the next seat clockwise that is still in, even if the "
        "last caller has gone out.",
        others="A seat that is out could go on calling, or going out could restart the round.",
        reason="The rulebook has the caller act along with everyone else, which takes a hand.",
    ),
    example("Seat 1 follows seat 0.", AFTER_UMASHI, asked("single", "call", 1)),
    example(
        "Seat 2 called and seat 0 has gone out, so seat 1 is next.",
        declaring(first=0)
        + "0 declare; * scatter 0 blue blue red deer deer; 1 no-declare; 2 no-declare",
        asked("single", "call", 1),
    ),
    heading=headings.CALLING,
)
def pass_the_call(table: Tabletop) -> None:
    assert table.caller is not None
    clockwise = table.seats[table.caller + 1 :] + table.seats[: table.caller + 1]
    table.caller = next(seat for seat in clockwise if seat not in table.out)
    table.tell("new-caller", seat=table.caller)


def face_at(table: Tabletop, seat: int, position: int, viewer: Viewer) -> str | None:
    return faces_seen(table, seat, viewer)[position]


@clause(
    "umashi.flip",
    "Umashi: flip a card",
    "On `umashi`, each seat turns one of its five cards round, whichever face is inward. The card "
    "stays in its position.",
    example(
        "Seat 0 flips position 2 and finds a red horse. The others now see a deer there.",
        THREE + all_flip(3, 0, 2),
        sees(0, "hands.0.inward", row("deer deer red deer deer")),
        sees(1, "hands.0.outward", row("blue deer deer deer blue")),
    ),
    example(
        "A horse can be flipped away again.",
        AFTER_UMASHI + f"{idle_shikashi(3, 1)}; {all_flip(3, 2, 0)}",
        sees(0, "hands.0.inward", row("deer deer deer deer deer")),
    ),
    example(
        "There is no position 5.",
        THREE + "0 call umashi",
        refused("0 flip 5", "umashi.flip"),
        legal(0, "flip 0", "flip 1", "flip 2", "flip 3", "flip 4"),
    ),
    example(
        "The red horse that seat 0 flipped is still inward at position 2 in the next call.",
        THREE + f"{all_flip(3, 0, 2)}; {everyone(3, 'no-declare')}; 1 call shikashi",
        legal(0, "discard 0", "discard 1", "discard 3", "discard 4"),
    ),
    heading=headings.UMASHI,
)
def umashi(table: Tabletop) -> Play[None]:
    def check(action: Action) -> None:
        if action.words[0] >= 5:
            raise Refused("umashi.flip")

    for seat, position in (yield from together(table, table.seats_in(), "flip", check)):
        card = table.hands[seat][position]
        card.front_inward = not card.front_inward
        if card.name == "deer":
            takes_effect("cards.deer-alike")
        seen = partial(face_at, table, seat, position)
        table.tell("flipped", seat=seat, position=position, face=seen)
    yield from declaring_race(table)


def deer_positions(table: Tabletop, seat: int | None) -> list[int]:
    assert seat is not None
    hand = table.hands[seat]
    return [position for position, card in enumerate(hand) if face(card, inward=True) == "deer"]


@clause(
    "shikashi.discard",
    "Shikashi: discard a deer",
    "On `shikashi`, each seat picks a card whose inward face is a deer, and lays it on the field "
    "with that deer up. Its other four cards close up.",
    Ruling(
        gap="Where on the field do the discards go?",
        choice="They fill the free slots in seat order.",
        others="They could be placed at random, or from the caller round the table.",
        reason="Everyone sees who put down which card, so any fixed order gives the same game.",
    ),
    example(
        "Seat 0 has a blue horse inward at position 0, and cannot discard it.",
        AFTER_UMASHI + "1 call shikashi",
        legal(0, "discard 1", "discard 2", "discard 3", "discard 4"),
        refused("0 discard 0", "shikashi.discard"),
    ),
    example(
        "Seat 2 chose first, but seat 0's card takes the first free slot.",
        THREE + "0 call shikashi; 2 discard 0; 1 discard 0; 0 discard 2",
        told(ONLOOKER, "discarded", seat=0, position=2, slot=2),
        told(ONLOOKER, "discarded", seat=2, position=0, slot=4),
        sees(1, "hands.0.outward", row("blue deer deer blue")),
    ),
    heading=headings.SHIKASHI,
)
def discard(table: Tabletop, seats: list[int]) -> Play[None]:
    def check(action: Action) -> None:
        if action.words[0] not in deer_positions(table, action.seat):
            raise Refused("shikashi.discard")

    for seat, position in (yield from together(table, seats, "discard", check)):
        slot = lay_on_field(table, table.hands[seat].pop(position))
        table.tell("discarded", seat=seat, position=position, slot=slot)


@clause(
    "shikashi.no-deer",
    "No deer to discard",
    "A seat with five horses inward has nothing to discard, and deer-shuffles.",
    Ruling(
        gap="When does a seat with no deer to discard shuffle?",
        choice="It *owes* the shuffle, and makes it after the others have taken their cards.",
        others="It could shuffle at once.",
        reason="The rulebook gives no moment. Putting all of a call's shuffles at its end gives "
        "them one fixed order.",
    ),
    Ruling(
        gap="Does a seat with no deer to discard still swap a card with the field?",
        choice="No. It is not asked to discard or to take. It may still point, and the call "
        "goes on even if nobody has discarded.",
        others="It could shuffle first and then discard like the rest.",
        reason="The rulebook orders only the shuffle. Skipping the seat gives away no more "
        "than a real table would see.",
    ),
    example(
        "Seat 0 has flipped five horses inward, so only seat 1 discards.",
        NO_DEER + "1 call shikashi",
        asked("sealed", "discard", 1),
        sees(ONLOOKER, "owing", [0]),
        refused("0 discard 0", "turn.not-yours"),
    ),
    example(
        "Seat 1 alone takes a card, and then seat 0 shuffles.",
        NO_DEER + "1 call shikashi; 1 discard 0; 1 take 0; 0 no-declare; 1 no-declare",
        asked("chance", "shuffle"),
    ),
    example(
        "The two seats left have ten horses inward. Nobody discards, and both are asked anyway.",
        NO_DEER_AT_ALL + "0 call shikashi",
        asked("scramble", "scramble", 0, 1),
        legal(0, "no-declare"),
        sees(ONLOOKER, "targets", []),
    ),
    example(
        "With no card to take, they go straight on to their shuffles.",
        NO_DEER_AT_ALL + "0 call shikashi; 0 no-declare; 1 no-declare",
        asked("chance", "shuffle"),
        sees(ONLOOKER, "owing", [0, 1]),
    ),
    example(
        "With `scramble` off, the pointing race is run though there is no hand to point at.",
        in_order(NO_DEER_AT_ALL) + "0 call shikashi",
        asked("race", "point", 0, 1),
        legal(0, "no-point"),
    ),
    heading=headings.SHIKASHI,
)
def no_deer(table: Tabletop, seat: int) -> None:
    table.tell("no-deer", seat=seat)
    table.owe_shuffle(seat)


@clause(
    "shikashi.take",
    "Taking a card from the field",
    "Hands of four are then filled from the field, and the quickest seat has the first pick. A "
    "seat may take back its own discard. Its new card becomes position 4, with the deer inward.",
    example(
        "Seat 2 is quickest to slot 0, so seat 0 must look elsewhere.",
        SCRAMBLING + "2 take 0",
        sees(0, "hands.2.outward", row("blue deer blue deer blue")),
        refused("0 take 0", "shikashi.take"),
    ),
    example(
        "With `scramble` off, taking is a race of its own.",
        TAKING + "2 take 0",
        asked("race", "take", 0, 1),
        legal(0, "take 1", "take 2", "take 3", "take 4"),
        refused("0 take 0", "shikashi.take"),
    ),
    heading=headings.SHIKASHI,
)
def take(table: Tabletop) -> Play[None]:
    while short := [seat for seat in table.seats_in() if len(table.hands[seat]) == 4]:
        take_card(table, (yield Question("race", "take", short, partial(needs_card, table))))


def needs_card(table: Tabletop, action: Action) -> None:
    if action.words[0] not in table.slots:
        raise Refused("shikashi.take")


def take_card(table: Tabletop, action: Action) -> None:
    assert action.seat is not None
    takes_effect("shikashi.take")
    [slot] = action.words
    add_at_right(table.hands[action.seat], table.slots.pop(slot))
    table.tell("took", seat=action.seat, slot=slot, face=partial(face_at, table, action.seat, 4))


def lay_discards(table: Tabletop) -> Play[None]:
    with_deer = [seat for seat in table.seats_in() if deer_positions(table, seat)]
    for seat in table.seats_in():
        if seat not in with_deer:
            no_deer(table, seat)
    yield from discard(table, with_deer)
    table.pointing = Pointing(discarded=with_deer)


def draw_and_shuffle(table: Tabletop) -> Play[None]:
    for seat in table.seats_in():
        if not table.hands[seat]:
            yield from draw_new_hand(table, seat)
    for seat in sorted(table.owing):
        yield from deer_shuffle(table, seat)
