"""Positions

A *position* sets a game out in mid-play, to ask a rules question or to pose a puzzle. It is a
referee's step, and no part of the designer's game.
"""

from typing import Any

from cardrules_spec.asking import Question, Refused
from cardrules_spec.bakabakashika.laws import LAWS
from cardrules_spec.bakabakashika.run_ups import ONE_OUT, changed, new
from cardrules_spec.bakabakashika.setup import faces_seen
from cardrules_spec.bakabakashika.sight import reveal
from cardrules_spec.bakabakashika.tabletop import Card, Tabletop
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, example, legal, refused, row, sees, told
from cardrules_spec.laws import check_laws


@clause(
    "position.at-rest",
    "Setting out a position",
    "A position describes a game *at rest*: when a call is asked for. It is `* position` and these "
    "parts, with commas between: `hand SEAT` and its cards from position 0, for each seat that is "
    "in; `field` and its cards from slot 0, with `-` for an empty slot; `out` and the seats that "
    "are out, the best rank first; `caller` and its seat; and `last` and the last call. A horse "
    "that faces its holder is written with `-in`. A part that is empty is left out.",
    Ruling(
        gap="At which moments can a game be set out as a position?",
        choice="Only at rest.",
        others="A position could describe any moment, with its half-made choices.",
        reason="At rest the cards say all that there is to say. Any other moment is a few steps "
        "on.",
    ),
    example(
        "Seat 1 is out, and seat 2 is to call after a `shikashi`.",
        new(3) + f"* position {ONE_OUT}",
        asked("single", "call", 2),
        legal(2, "call umashi", "call shikashi"),
        sees(0, "hands.0.inward", row("blue red deer blue deer")),
        sees(ONLOOKER, "field.*.slot", [0, 1, 2, 3, 4, 6, 7]),
    ),
    ours=True,
)
def arrange(table: Tabletop, parts: dict[str, list[Any]]) -> None:
    for seat in table.seats:
        for word in parts.get(f"hand {seat}", []):
            table.hands[seat].append(Card(word.removesuffix("-in"), not word.endswith("-in")))
    field = enumerate(parts.get("field", []))
    table.slots = {slot: Card(name) for slot, name in field if name != "-"}
    table.out, table.dealt = parts.get("out", []), True
    [table.caller], [table.last_call] = parts["caller"], parts.get("last", [None])
    check_lawful(table, parts)


@clause(
    "position.lawful",
    "Which positions are lawful",
    "A position names every seat of the game and no other, with none out twice. Its caller is in, "
    "and no card lies beyond the field's 40 slots. Otherwise it is refused under this clause. It "
    "must then keep the laws, and is refused under the first that it breaks.",
    Ruling(
        gap="Must a position be one that play could reach?",
        choice="No. It need only be lawful.",
        others="Only reachable positions could be allowed.",
        reason="A puzzle or a rules question needs only that play can go on from it.",
    ),
    example(
        "A caller who is out, a fourth red horse and a hand of four are each refused.",
        new(3),
        refused(changed("caller 2", "caller 1"), "position.lawful"),
        refused(changed("out 1", "out 3"), "position.lawful"),
        refused(changed("blue blue red", "blue red red"), "law.cards-conserved"),
        refused(changed("blue-in red, hand", "blue-in, hand"), "law.hand-sizes"),
    ),
    example(
        "With only one seat in, the game would be over.",
        new(3),
        refused(
            "* position hand 2 blue blue deer blue deer, "
            "field deer blue blue red deer deer deer blue red deer blue red, out 1 0, caller 2",
            "law.one-is-left",
        ),
    ),
    ours=True,
)
def check_lawful(table: Tabletop, parts: dict[str, list[Any]]) -> None:
    holders = [int(name.split()[1]) for name in parts if name.startswith("hand")]
    if (
        {*holders, *table.out} != set(table.seats)
        or len(set(table.out)) < len(table.out)
        or table.caller not in table.seats_in()
        or max(table.slots, default=0) >= 40
    ):
        raise Refused("position.lawful")
    check_laws(LAWS, reveal(table, Question("single", "call")))


@clause(
    "position.sight",
    "What a seat knows in a position",
    "A seat knows only what it sees in a position, as in `hand.sight`.",
    Ruling(
        gap="What does a seat know of the play that led to a position?",
        choice="Nothing. Every position that looks the same to it is as likely as any other.",
        others="It could know whatever it would have had to see on the way.",
        reason="There may have been many ways there, or none.",
    ),
    example(
        "Seat 2 sees only one of seat 0's four horses. The other three face away from it.",
        new(3) + f"* position {ONE_OUT}",
        told(
            2,
            "arranged",
            faces=[row("deer deer deer deer red"), [], row("blue blue deer blue deer")],
            slots=[0, 1, 2, 3, 4, 6, 7],
            out=[1],
            call="shikashi",
        ),
    ),
    ours=True,
)
def look(table: Tabletop) -> None:
    table.tell(
        "arranged",
        faces=lambda viewer: [faces_seen(table, seat, viewer) for seat in table.seats],
        slots=sorted(table.slots),
        out=list(table.out),
        call=table.last_call,
    )
    table.tell("new-caller", seat=table.caller)
