"""The bomb

The expansion 天才ばかbomb is played with the option `bomb`, from the second game on. Here the
genius and the fool are the last game's, and the seats that are “out” do not
include the fool.
"""

from cardrules_spec.asking import Action, Play, Refused, ask, by_chance
from cardrules_spec.at_work import takes_effect
from cardrules_spec.bakabakashika import headings
from cardrules_spec.bakabakashika.run_ups import LATER, LATER_SCRAMBLING, SIX_SCRAMBLING, catches
from cardrules_spec.bakabakashika.setup import add_at_right, faces_seen
from cardrules_spec.bakabakashika.tabletop import Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import (
    ONLOOKER,
    asked,
    bag_of_numbers,
    ends,
    example,
    legal,
    refused,
    row,
    sees,
    told,
)

GENIUS_BACK = LATER_SCRAMBLING + f"{catches(1, 0)}; {catches(0, 3)}; {catches(3, 2)}"
FOOL_RETORTED = (
    LATER
    + f"3 call shikashi; 0 discard 4; 1 discard 4; 2 discard 4; 3 discard 0; {catches(1, 2)}"
    + "0 point 3; 3 retort; * scatter 3 blue deer blue red"
)
BOTH_FINISH = "0 take 0; 2 take 1; 0 no-declare; 2 no-declare"
RECALLING = (
    SIX_SCRAMBLING
    + f"{catches(1, 2)}; {catches(2, 3)}; {catches(3, 0)}"
    + "5 point 4; * scatter 5 deer deer deer blue"
)


@clause(
    "bomb.trigger",
    "What sets off a bomb",
    "With this optional rule, from the second game on, a bomb goes off when the last game's fool "
    "goes out by a right point.",
    Ruling(
        gap="Must the fool use its bomb, and do the other ways out set one off?",
        choice="It goes off once the fool's cards are scattered, and cannot be declined. A "
        "retort or a declaration sets off none.",
        others="The summary's “can bring someone back” could make it a choice, and a retort "
        "could count as a kind of “Baka!” win.",
        reason="All three detailed cases say that players are brought back (戻される), and all "
        "three name the “Baka!” win alone.",
    ),
    example(
        "Seat 1 is out when the fool, seat 3, points rightly. Seat 1 comes back.",
        LATER_SCRAMBLING + f"{catches(1, 0)}; {catches(3, 2)}",
        sees(ONLOOKER, "out", [3]),
    ),
    example(
        "Without the option, it stays out.",
        LATER_SCRAMBLING.using(bomb=False) + f"{catches(1, 0)}; {catches(3, 2)}",
        sees(ONLOOKER, "out", [1, 3]),
    ),
    example(
        "The fool goes out by a retort, and nobody comes back.",
        FOOL_RETORTED,
        sees(ONLOOKER, "out", [1, 3]),
    ),
    example(
        "The fool's right point brought seat 1 back, so a draw follows the scramble.",
        LATER_SCRAMBLING + f"{catches(1, 0)}; {catches(3, 2)}; {BOTH_FINISH}",
        asked("chance", "draw"),
    ),
    example(
        "The fool's retort brought nobody back, so the shuffles come next.",
        FOOL_RETORTED + BOTH_FINISH,
        asked("chance", "shuffle"),
    ),
    heading=headings.EXPANSION,
)
def bomb_if_due(table: Tabletop, pointer: int, target: int) -> Play[None]:
    if not table.bomb or pointer != table.fool:
        return
    takes_effect()
    others_out = [seat for seat in table.out if seat != pointer]
    if not others_out:
        nobody_out(table, pointer)
    elif target == table.genius:
        bomb_three(table, pointer, others_out)
    elif table.genius in others_out:
        bomb_one(table, pointer)
    else:
        yield from bomb_two(table, pointer, others_out)


def bring_back(table: Tabletop, case: str, fool: int, seats: list[int]) -> None:
    """The fool moves up to the best rank that these seats held, and they are in again."""
    rank = min(table.out.index(seat) for seat in seats)
    table.out = [seat for seat in table.out if seat != fool and seat not in seats]
    table.out.insert(rank, fool)
    table.tell("bombed", seat=fool, clause=case, back=sorted(seats), rank=rank)


@clause(
    "bomb.one",
    "Bomb 1: the genius comes back",
    "If the target is not the genius and the genius has already gone out, the genius alone comes "
    "back, and the fool takes its rank.",
    Ruling(
        gap="For the first bomb, in which game must the genius have gone out?",
        choice="In this one. We take the rulebook to mean “the last game's genius”.",
        others="Word for word, the rulebook says “in the last game” (前のゲームで).",
        reason="The genius always went out in the last game, and `bomb.two` plainly speaks of "
        "this one.",
    ),
    example(
        "Seat 1 went out first and the genius second. The fool is now second.",
        GENIUS_BACK,
        told(ONLOOKER, "bombed", seat=3, clause="bomb.one", back=[0], rank=1),
        sees(ONLOOKER, "out", [1, 3]),
    ),
    example(
        "The genius goes out again in the next call, and ranks behind seat 1 and the fool.",
        GENIUS_BACK
        + "2 take 0; 2 no-declare; * draw 0 1 2 3 4 5"
        + "* shuffle 0 deer red red red red; * shuffle 2 deer blue deer blue blue"
        + "0 call shikashi; 0 discard 0; 2 discard 4; 0 point 2; * scatter 0 red red red red",
        ends([2, 0, 3, 1], [1], "end.last-seat"),
    ),
    heading=headings.BOMB_ONE,
)
def bomb_one(table: Tabletop, fool: int) -> None:
    assert table.genius is not None
    bring_back(table, "bomb.one", fool, [table.genius])


@clause(
    "bomb.two",
    "Bomb 2: two seats come back",
    "If the target is not the genius and the genius is in, two seats that are out come back, or "
    "one if only one is out. The fool takes the better of their ranks. If more than two are out, "
    "the fool names the two (`recall`).",
    Ruling(
        gap="When a bomb brings two seats back, what becomes of the second rank that they leave?",
        choice="The seats below it move up.",
        others="It could be kept for the next seat that goes out.",
        reason="A seat that goes out later should not pass one that is out already.",
    ),
    example(
        "Seats 1, 2 and 3 are out, so the fool has a choice.",
        RECALLING,
        legal(5, "recall 1 2", "recall 1 3", "recall 2 3"),
        refused("5 recall 1 4", "bomb.two"),
        refused("5 recall 1 5", "bomb.two"),
        refused("5 recall 2 2", "bomb.two"),
    ),
    example(
        "It recalls the first two. The fool is first, and seat 3 moves up to second.",
        RECALLING + "5 recall 1 2",
        sees(ONLOOKER, "out", [5, 3]),
    ),
    example(
        "It recalls the second and the third, and is second itself.",
        RECALLING + "5 recall 2 3",
        sees(ONLOOKER, "out", [1, 5]),
    ),
    example(
        "With only two out, both come back and nobody is asked.",
        SIX_SCRAMBLING
        + f"{catches(1, 2)}; {catches(2, 3)}; 5 point 4; * scatter 5 deer deer deer blue",
        told(ONLOOKER, "bombed", seat=5, clause="bomb.two", back=[1, 2], rank=0),
    ),
    heading=headings.BOMB_TWO,
)
def bomb_two(table: Tabletop, fool: int, others_out: list[int]) -> Play[None]:
    def check(action: Action) -> None:
        one, other = action.words
        if one == other or one not in others_out or other not in others_out:
            raise Refused("bomb.two")

    named = others_out
    if len(others_out) > 2:
        named = list((yield from ask(fool, "recall", check)).words)
    bring_back(table, "bomb.two", fool, named)


@clause(
    "bomb.three",
    "Bomb 3: everyone comes back",
    "If the target is the genius, every seat that is out comes back, and the fool ranks first.",
    example(
        "Seats 1 and 2 were out. The fool catches the genius, and both are in again.",
        LATER_SCRAMBLING + f"{catches(1, 2)}; {catches(2, 3)}; {catches(3, 0)}",
        told(ONLOOKER, "bombed", seat=3, clause="bomb.three", back=[1, 2], rank=0),
        sees(ONLOOKER, "out", [3]),
    ),
    example(
        "Seat 1 has drawn its new hand, and seat 2 draws next.",
        LATER_SCRAMBLING
        + f"{catches(1, 2)}; {catches(2, 3)}; {catches(3, 0)}"
        + "0 take 0; 0 no-declare; * draw 1 1 2 3 4 5",
        asked("chance", "draw"),
    ),
    heading=headings.BOMB_THREE,
)
def bomb_three(table: Tabletop, fool: int, others_out: list[int]) -> None:
    bring_back(table, "bomb.three", fool, others_out)


@clause(
    "bomb.nobody-out",
    "A bomb with nobody out",
    "If nobody is out, the fool simply ranks first, whoever its target was.",
    example(
        "The fool is the first to go out.",
        LATER_SCRAMBLING + catches(3, 0),
        told(ONLOOKER, "bombed", seat=3, clause="bomb.nobody-out", back=[], rank=0),
        asked("scramble", "scramble", 0, 1, 2),
    ),
    heading=headings.BOMB_THREE,
)
def nobody_out(table: Tabletop, fool: int) -> None:
    table.tell("bombed", seat=fool, clause="bomb.nobody-out", back=[], rank=0)


@clause(
    "bomb.return",
    "A new hand for a seat that comes back",
    "A seat that comes back gets a new hand, picked at random from the field. At a real table it "
    "picks the cards itself, except that the fool picks for the genius in `bomb.one`.",
    Ruling(
        gap="When does a seat that a bomb brings back rejoin the play?",
        choice="It is in from the moment of the bomb, but takes no part in that scramble. "
        "It draws after the others have taken their cards, fronts inward, and then "
        "owes a deer shuffle.",
        others="It could draw at once, ahead of the others, and keep the cards as drawn.",
        reason="The others are in the middle of an exchange with the field. A dealt hand starts "
        "with a deer shuffle, so we start this one with one too.",
    ),
    example(
        "Seat 2 has taken slot 0. The genius draws five of the other seventeen.",
        GENIUS_BACK + "2 take 0; 2 no-declare",
        asked("chance", "draw"),
        bag_of_numbers(5, range(1, 18)),
    ),
    example(
        "It draws a deer and the four discards, and then shuffles.",
        GENIUS_BACK + "2 take 0; 2 no-declare; * draw 0 1 2 3 4 5",
        sees(2, "hands.0.outward", row("deer red red red red")),
        sees(ONLOOKER, "owing", [0, 2]),
        asked("chance", "shuffle"),
    ),
    example(
        "The genius is back, but only seat 2 is asked to go on with this scramble.",
        GENIUS_BACK,
        asked("scramble", "scramble", 2),
    ),
    heading=headings.EXPANSION,
)
def draw_new_hand(table: Tabletop, seat: int) -> Play[None]:
    slots = yield from by_chance("draw", sorted(table.slots), 5, whose=seat)
    for slot in slots:
        add_at_right(table.hands[seat], table.slots.pop(slot))
    table.tell("drew", seat=seat, slots=slots, faces=lambda viewer: faces_seen(table, seat, viewer))
    table.owe_shuffle(seat)
