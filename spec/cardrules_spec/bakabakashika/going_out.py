"""Going out

There are three ways out: declaring your own pattern, pointing at another hand's, and retorting
when someone points at yours by mistake. All three can come in a scramble. After an `umashi`,
declaring is a *race*: each seat answers once, in any order, and each answer takes effect as it
arrives.
"""

from functools import partial

from cardrules_spec.asking import Action, Play, Refused, declined, offer, race, shuffled
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.bomb import bomb_if_due
from cardrules_spec.bakabakashika.end import end_if_due
from cardrules_spec.bakabakashika.run_ups import (
    LATER_SCRAMBLING,
    NO_DEER,
    POINTING,
    SCRAMBLING,
    THREE,
    catches,
    declaring,
    in_order,
    umashi,
)
from cardrules_spec.bakabakashika.setup import animal, deer_shuffle, face, lay_on_field
from cardrules_spec.bakabakashika.tabletop import Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, bag, ends, example, legal, refused, sees, told

CAUGHT = SCRAMBLING + "0 point 1; * scatter 0 red deer deer blue"


@clause(
    "declare.pattern",
    "Going out by declaring",
    "A seat whose inward faces read horse, deer, horse, deer, deer from its own left may declare "
    "“Bakabakashika!” (ばかばかしかっ！) and go out. Any seat but the caller may do so at any "
    "time. Nobody is penalised.",
    example(
        "Seat 0 reads blue, deer, red, deer, deer. It declares and is out.",
        declaring(first=0) + "0 declare",
        sees(ONLOOKER, "out", [0]),
        asked("chance", "scatter"),
        sees(ONLOOKER, "owing", []),
    ),
    heading=headings.DECLARING,
)
def reads_bakabakashika(table: Tabletop, seat: int) -> bool:
    animals = [animal(face(card, inward=True)) for card in table.hands[seat]]
    return animals == ["horse", "deer", "horse", "deer", "deer"]


@clause(
    "declare.window",
    "When a seat may declare",
    "An `umashi` ends with a race in which each seat that is in declares or declines. In a "
    "`shikashi`, declaring is part of the scramble. Several may go out, in the order in which they "
    "declare.",
    Ruling(
        gap="A seat may declare “at any time”. When exactly is that?",
        choice="At the end of its part in each call. Every seat is asked, with or without "
        "the pattern.",
        others="A declaration could break into any moment, or only the seats that have the "
        "pattern could be asked.",
        reason="A hand of five is settled only once a call is done. Asking everyone means that "
        "being asked gives nothing away.",
    ),
    example(
        "Nobody has the pattern, and everyone is asked.",
        THREE + umashi(3, 0, 0),
        asked("race", "declare", 0, 1, 2),
    ),
    example(
        "Seats 0 and 2 both have it, and seat 2 speaks first.",
        declaring(first=2)
        + "2 declare; * scatter 2 blue blue red deer deer"
        + "0 declare; * scatter 0 blue blue red deer deer",
        ends([1, 2, 0], [2], "end.last-seat"),
    ),
    example(
        "Seat 1 keeps quiet, and the others are still asked.",
        declaring(first=2) + "1 no-declare",
        asked("race", "declare", 0, 2),
    ),
    heading=headings.DECLARING,
    ours=True,
)
def declaring_race(table: Tabletop) -> Play[None]:
    check = partial(needs_pattern, table)
    yield from race(table, table.seats_in(), "declare", check, partial(declare, table))


def declare(table: Tabletop, seat: int, action: Action) -> Play[None]:
    if declined(table, action):
        return
    table.tell("declared", seat=seat)
    if seat == table.caller:
        yield from caller_declares(table, seat)
    else:
        go_out(table, seat)
        yield from scatter(table, seat)
        yield from end_if_due(table)


@clause(
    "declare.needs-pattern",
    "Declaring without the pattern",
    "A declaration without the pattern is refused, the caller's as much as anyone's. With the "
    "option `caller_may_misdeclare`, the caller may declare without it, and deer-shuffles.",
    Ruling(
        gap="What happens to a player who declares without the pattern?",
        choice="Nothing. The step is refused, and the seat still has its answer.",
        others="It could cost a deer shuffle, for the caller or for everyone.",
        reason="The rulebook's one penalty is for a caller who declares by mistake, and it comes "
        "in the passage about a caller who has the pattern. Read more widely, it would give a "
        "shuffle on demand, and so a way to escape a bad hand.",
        option="caller_may_misdeclare",
    ),
    example(
        "Seat 1 sees five deer.",
        declaring(first=0),
        legal(1, "no-declare"),
        refused("1 declare", "declare.needs-pattern"),
    ),
    example(
        "Seat 0 is the caller, and has only one horse inward.",
        THREE + umashi(3, 0, 0),
        refused("0 declare", "declare.needs-pattern"),
    ),
    example(
        "With `caller_may_misdeclare`, that caller may declare, and shuffles. Seat 1 still may "
        "not.",
        THREE.using(caller_may_misdeclare=True) + umashi(3, 0, 0),
        legal(0, "declare", "no-declare"),
        refused("1 declare", "declare.needs-pattern"),
    ),
    example(
        "It does, and stays in.",
        THREE.using(caller_may_misdeclare=True) + f"{umashi(3, 0, 0)}; 0 declare",
        asked("chance", "shuffle"),
        sees(ONLOOKER, "out", []),
    ),
    heading=headings.CALLING,
    ours=True,
    sometimes=True,
)
def needs_pattern(table: Tabletop, action: Action) -> None:
    assert action.seat is not None
    if table.caller_may_misdeclare and action.seat == table.caller:
        takes_effect()
    elif not reads_bakabakashika(table, action.seat):
        raise Refused("declare.needs-pattern")


@clause(
    "declare.not-the-caller",
    "The caller may not go out by declaring",
    "The caller cannot go out by declaring. With the pattern, it keeps quiet and obeys the next "
    "call. If it declares by mistake, it stays in and deer-shuffles.",
    Ruling(
        gap="When does a caller who has declared shuffle?",
        choice="At once, before anyone else answers.",
        others="It could wait until the call is over.",
        reason="Its hand is full, so the shuffle has nothing to wait for.",
    ),
    Ruling(
        gap="When does a seat stop being the caller?",
        choice="When everyone has declared or declined in its own call.",
        others="It could stop as soon as it has called, or once the cards have moved.",
        reason="The rulebook tells a caller who completes the pattern to keep quiet and obey the "
        "next call.",
    ),
    example(
        "Seat 2 called this `umashi`. It declares, and pays with a shuffle.",
        declaring(first=0) + "2 declare",
        sees(ONLOOKER, "out", []),
        asked("chance", "shuffle"),
        bag(5, deer=2, blue=2, red=1),
    ),
    example(
        "After its shuffle, the race goes on without it.",
        declaring(first=0) + "2 declare; * shuffle 2 red blue blue deer deer",
        asked("race", "declare", 0, 1),
    ),
    heading=headings.CALLING,
)
def caller_declares(table: Tabletop, seat: int) -> Play[None]:
    table.owe_shuffle(seat)
    yield from deer_shuffle(table, seat)


@clause(
    "point.window",
    "When a seat may point",
    "While hands are down to four cards in a `shikashi`, any seat that is in, the caller too, "
    "may point and say “Baka!” (ば～か). Its *target* must be another seat that discarded in "
    "this call.",
    Ruling(
        gap="How often may a seat point?",
        choice="As often as it likes, at different hands, until it has finished the scramble. With "
        "`scramble` off, it has one answer in each call: it points at one hand, or declines.",
        others="A seat could have one point in each call, in a scramble too.",
        reason="The rulebook sets no limit, but treats the chance as a passing moment. Without a "
        "clock, a race in which each seat answers once stands in for that moment.",
        option="scramble",
    ),
    example(
        "Seat 0 may point at either of the others, but not at itself.",
        SCRAMBLING,
        sees(ONLOOKER, "targets", [0, 1, 2]),
        refused("0 point 0", "point.window"),
    ),
    example(
        "Seat 0 had no deer to discard and still holds five cards, so it is no target.",
        NO_DEER + "1 call shikashi; 1 discard 0",
        refused("1 point 0", "point.window"),
    ),
    example(
        "With `scramble` off, seat 0 has declined, and cannot change its mind.",
        POINTING + "0 no-point",
        refused("0 point 1", "turn.not-yours"),
        legal(1, "point 0", "point 2", "no-point"),
    ),
    example(
        "With `scramble` off, a wrong point is also that seat's one answer.",
        POINTING + "0 point 2; 2 no-retort",
        asked("race", "point", 1, 2),
    ),
    heading=headings.BAKA,
)
def pointing_race(table: Tabletop) -> Play[None]:
    check = partial(needs_target, table)
    yield from race(table, table.seats_in(), "point", check, partial(point, table))


def needs_target(table: Tabletop, action: Action) -> None:
    [target] = action.words
    if target == action.seat or target not in table.pointing.discarded:
        raise Refused("point.window")


def point(table: Tabletop, seat: int, action: Action) -> Play[None]:
    if seat in table.owing:
        takes_effect("point.still-in")
    if declined(table, action):
        return
    [target] = action.words
    if is_late(table, target):
        takes_effect("point.late")
        table.tell("pointed", seat=seat, target=target, verdict="late")
        return
    table.pointing.pointed_at.add(target)
    if reads_baka(table, target):
        yield from right_point(table, seat, target)
    else:
        yield from wrong_point(table, seat, target)


@clause(
    "point.pattern",
    "The hand to point at",
    "A point is right if the target's four outward faces read horse, deer, horse, deer from the "
    "pointer's left. The pointer faces the hand, so that is deer, horse, deer, horse in the "
    "holder's positions 0 to 3.",
    example(
        "By position, seat 1's outward faces are deer, blue, deer, blue. From across the table a "
        "horse is first.",
        SCRAMBLING + "0 point 1",
        told(ONLOOKER, "pointed", seat=0, target=1, verdict="right"),
        asked("chance", "scatter"),
    ),
    example(
        "By position, seat 2's outward faces are blue, deer, blue, deer. From across the table a "
        "deer is first.",
        SCRAMBLING + "0 point 2",
        told(ONLOOKER, "pointed", seat=0, target=2, verdict="wrong"),
        asked("single", "retort", 2),
    ),
    example(
        "Seat 1 keeps its red horse and discards a blue one. A red horse fits the pattern too.",
        THREE + "0 call shikashi; 0 discard 4; 1 discard 3; 2 discard 4; 0 point 1",
        asked("chance", "scatter"),
    ),
    heading=headings.BAKA,
)
def reads_baka(table: Tabletop, target: int) -> bool:
    from_pointers_left = reversed(table.hands[target])
    animals = [animal(face(card, inward=False)) for card in from_pointers_left]
    return animals == ["horse", "deer", "horse", "deer"]


@clause(
    "point.right",
    "Going out by a right point",
    "A seat that points rightly goes out, and its target deer-shuffles.",
    Ruling(
        gap="When does a hand that has been caught, or has lost to a retort, shuffle?",
        choice="It *owes* the shuffle, and makes it after the taking.",
        others="It could shuffle at once, with the cards that it holds.",
        reason="The rulebook describes a deer shuffle as one of five cards, and such a hand may "
        "hold only four. Against that, it has a seat that goes out deer-shuffle with four.",
    ),
    example(
        "Seat 0 catches seat 1.",
        SCRAMBLING + "0 point 1",
        sees(ONLOOKER, "out", [0]),
        sees(ONLOOKER, "owing", [1]),
    ),
    example(
        "Once the others have finished, seat 1 shuffles its three blue horses and two deer.",
        CAUGHT + "1 take 0; 2 take 1; 1 no-declare; 2 no-declare",
        asked("chance", "shuffle"),
        bag(5, blue=3, deer=2),
    ),
    heading=headings.BAKA,
)
def right_point(table: Tabletop, seat: int, target: int) -> Play[None]:
    table.tell("pointed", seat=seat, target=target, verdict="right")
    table.pointing.someone_was_right = True
    go_out(table, seat)
    table.owe_shuffle(target)
    yield from scatter(table, seat)
    yield from bomb_if_due(table, seat, target)
    yield from end_if_due(table)


@clause(
    "point.wrong",
    "A wrong point, and the retort",
    "After a wrong point, the target may retort “Baka to itta yatsu ga baka!” "
    "(ばかといったやつがば～か). It then goes out, and the first seat that pointed at it "
    "deer-shuffles.",
    Ruling(
        gap="Does play go on while a seat that was wrongly pointed at thinks of a retort?",
        choice="No. The scramble stops until it has chosen.",
        others="The others could go on pointing meanwhile.",
        reason="A retort is a shout that takes no time at a real table, so nothing should come "
        "between.",
    ),
    Ruling(
        gap="What if a seat that was wrongly pointed at does not retort?",
        choice="Nothing happens to either seat. Both go on from where they were.",
        others="The pointer could owe its shuffle anyway, or the retort could be automatic.",
        reason="The rulebook says that the target can retort, and mentions the shuffle only "
        "after that.",
    ),
    example(
        "Seat 0 points wrongly at seat 2, which retorts.",
        SCRAMBLING + "0 point 2; 2 retort",
        sees(ONLOOKER, "out", [2]),
        sees(ONLOOKER, "owing", [0]),
    ),
    example(
        "Seat 2 lets it go, and the scramble goes on.",
        SCRAMBLING + "0 point 2; 2 no-retort",
        asked("scramble", "scramble", 0, 1, 2),
        sees(ONLOOKER, "owing", []),
    ),
    example(
        "After the retort it is the pointer, seat 0, whose cards are shuffled.",
        SCRAMBLING
        + "0 point 2; 2 retort; * scatter 2 blue blue deer deer"
        + "0 take 0; 1 take 1; 0 no-declare; 1 no-declare",
        asked("chance", "shuffle"),
        bag(5, blue=2, deer=2, red=1),
    ),
    heading=headings.RETORTING,
)
def wrong_point(table: Tabletop, seat: int, target: int) -> Play[None]:
    table.tell("pointed", seat=seat, target=target, verdict="wrong")
    table.pointing.wrong_pointer = seat
    retort = yield from offer(table, target, "retort")
    table.pointing.wrong_pointer = None
    if retort:
        table.tell("retorted", seat=target, pointer=seat)
        go_out(table, target)
        table.owe_shuffle(seat)
        yield from scatter(table, target)
        yield from end_if_due(table)


@clause(
    "point.late",
    "Pointing too late",
    "Only one player goes out by a point: the quickest. A later point is *late*, and carries no "
    "penalty.",
    Ruling(
        gap="What becomes of a late point?",
        choice="It is refused, and costs nothing. With `scramble` off, it is accepted as that "
        "seat's one answer, and has no other effect.",
        others="It could always be refused.",
        reason="In a race where each seat answers once, an answer should not fail just because "
        "another arrived first.",
        option="scramble",
    ),
    Ruling(
        gap="Which points are late, besides those at a hand that was pointed at already?",
        choice="Those at a hand that was pointed at wrongly in this call, at a hand that owes a "
        "shuffle, and at a seat that went out in this call.",
        others="Each of these could be judged afresh, and risk a retort.",
        reason="After a right point, the rulebook says that those who follow risk nothing. After "
        "a wrong one, it punishes only the first to point (最初に). The other hands are, at a "
        "real table, already being shuffled or scattered.",
    ),
    Ruling(
        gap="“Only one player” goes out by a point. Is that one for each hand, or one for each "
        "call?",
        choice="One for each hand. With the option `one_winner_per_call`, every point after a "
        "call's first right one is late.",
        others="A right point could end all pointing in that call.",
        reason="The rulebook's sentence is about pointing at one particular hand of four.",
        option="one_winner_per_call",
    ),
    example(
        "Seat 2 points at seat 1 after seat 0 has.",
        CAUGHT,
        refused("2 point 1", "point.late"),
    ),
    example(
        "Seat 1 repeats seat 0's mistake, and is not punished.",
        SCRAMBLING + "0 point 2; 2 no-retort",
        refused("1 point 2", "point.late"),
    ),
    example(
        "Seat 0 owes a shuffle after a retort, so its hand can no longer be pointed at.",
        SCRAMBLING + "0 point 2; 2 retort; * scatter 2 blue blue deer deer",
        refused("1 point 0", "point.late"),
    ),
    example(
        "Two seats go out in one call, by two different hands.",
        LATER_SCRAMBLING + f"{catches(0, 1)}; 2 point 3",
        sees(ONLOOKER, "out", [0, 2]),
    ),
    example(
        "With `one_winner_per_call`, the second of them is late.",
        LATER_SCRAMBLING.using(one_winner_per_call=True) + catches(0, 1),
        refused("2 point 3", "point.late"),
    ),
    example(
        "With `scramble` off, a point at the hand that seat 0 has caught uses up an answer.",
        in_order(CAUGHT) + "2 point 1",
        told(ONLOOKER, "pointed", seat=2, target=1, verdict="late"),
        asked("race", "point", 1),
    ),
    heading=headings.BAKA,
    sometimes=True,
)
def is_late(table: Tabletop, target: int) -> bool:
    return (
        target in table.pointing.pointed_at
        or target in table.owing
        or target in table.pointing.gone_out
        or len(table.hands[target]) == 5  # only in a scramble
        or (table.one_winner_per_call and table.pointing.someone_was_right)
    )


@clause(
    "point.still-in",
    "Pointing after being caught",
    "A seat that owes a deer shuffle may still point. A seat that has gone out may not.",
    Ruling(
        gap="May a seat that has been caught still point?",
        choice="Yes, for as long as it is in.",
        others="Being caught could cost it the right to point.",
        reason="Pointing does not depend on the pointer's own hand, and the rulebook's only "
        "penalty is the shuffle.",
    ),
    example(
        "Seat 1 was caught, and still points at seat 2.",
        CAUGHT + "1 point 2",
        told(ONLOOKER, "pointed", seat=1, target=2, verdict="wrong"),
    ),
    example(
        "With `scramble` off, seat 2 goes out by a retort before it has answered. Only seat 1 is "
        "left to ask.",
        POINTING + "0 point 2; 2 retort; * scatter 2 blue blue deer deer",
        asked("race", "point", 1),
        refused("2 point 1", "turn.not-yours"),
    ),
    heading=headings.BAKA,
    ours=True,
    sometimes=True,
)
def leave_the_race(table: Tabletop, seat: int) -> None:
    if table.race and seat in table.race.seats:
        takes_effect("scramble.finish" if table.scramble else "point.still-in")
        table.race.seats.remove(seat)


def go_out(table: Tabletop, seat: int) -> None:
    table.out.append(seat)
    table.owing.discard(seat)
    if seat in table.pointing.discarded:
        table.pointing.gone_out.add(seat)
    leave_the_race(table, seat)
    table.tell("went-out", seat=seat)


@clause(
    "out.scatter",
    "The cards of a seat that goes out",
    "A seat that goes out deer-shuffles its four or five cards, and lays them on the field, "
    "fronts up.",
    Ruling(
        gap="When do the cards of a seat that goes out reach the field?",
        choice="At once, so they can be taken in the same call. The seat takes no card and owes "
        "no shuffle.",
        others="They could wait until the call is over.",
        reason="The rulebook says that the hand becomes field cards, and gives no reason to wait.",
    ),
    example(
        "Seat 0's four cards are shuffled.",
        SCRAMBLING + "0 point 1",
        asked("chance", "scatter"),
        bag(4, deer=2, blue=1, red=1),
    ),
    example(
        "They fill slots 5 to 8, and seat 1 takes the first of them in the same call.",
        CAUGHT + "1 take 5",
        told(2, "took", seat=1, slot=5, face="red"),
        sees(ONLOOKER, "field.*.slot", [0, 1, 2, 3, 4, 6, 7, 8]),
    ),
    heading=headings.GOING_OUT,
)
def scatter(table: Tabletop, seat: int) -> Play[None]:
    cards = yield from shuffled("scatter", table.hands[seat], whose=seat)
    table.hands[seat] = []
    table.tell("scattered", seat=seat, slots=[lay_on_field(table, card) for card in cards])
