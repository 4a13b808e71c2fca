"""Positions

A *position* sets a game out in mid-play, to ask a rules question or to pose a puzzle. It is a
referee's step, and no part of the designer's game.
"""

from typing import Any

from cardrules_spec.asking import Question, Refused
from cardrules_spec.babakobuta.laws import LAWS
from cardrules_spec.babakobuta.run_ups import NEW, THIRD_DAY, changed
from cardrules_spec.babakobuta.setup import ATTACK, hands_seen
from cardrules_spec.babakobuta.sight import reveal
from cardrules_spec.babakobuta.tabletop import House, Tabletop, Wolf
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, ends, example, refused, row, sees, told
from cardrules_spec.laws import check_laws


@clause(
    "position.at-rest",
    "Setting out a position",
    "A position describes a game *at rest*: when a day's first draw is asked for. It is "
    "`* position` and these parts, with commas between: `hand 0` and `hand 1`, each with its "
    "outward cards from position 0 and then its inward ones, which are written with `-in`; "
    "`wolves` "
    "and `arrows`, for the whole row; `day`; `pigs`, for each seat; and `first`. The wolves of "
    "earlier days are face up.",
    Ruling(
        gap="At which moments can a game be set out as a position?",
        choice="Only at rest.",
        others="A position could describe any moment, with its half-made choices.",
        reason="At rest the cards say all that there is to say. Any other moment is a few steps "
        "on.",
    ),
    example(
        "Day 3 begins, with two rests gone by and seat 0 to draw.",
        NEW + f"* position {THIRD_DAY}",
        asked("single", "draw", 0),
        sees(ONLOOKER, "wolves.*.wolf", row("rest rest ? ? ? ? ?")),
        sees(0, "hands.0.inward", row("swap dream")),
    ),
    example(
        "Seat 0 starts with one pig, so the youngest wolf's one attack ends the game.",
        NEW
        + changed("typhoon eldest youngest", "youngest eldest typhoon").replace(
            "pigs 3 3", "pigs 1 3"
        )
        + "0 draw 0; 1 draw 0; 1 set 0 1; 0 set dream 0",
        ends([1, 0], [1], "end.pigs"),
    ),
    ours=True,
)
def arrange(table: Tabletop, parts: dict[str, list[Any]]) -> None:
    [table.day], [table.first] = parts["day"], parts["first"]
    for player in table.players:
        player.pigs = parts["pigs"][player.seat]
        for word in parts[f"hand {player.seat}"]:
            facing = player.seat if word.endswith("-in") else 1 - player.seat
            player.hand.append(House(word.removesuffix("-in"), facing))
    for at, (name, arrow) in enumerate(zip(parts["wolves"], parts["arrows"], strict=True)):
        table.wolves.append(Wolf(name, arrow, face_up=at + 1 < table.day))
    check_lawful(table)


@clause(
    "position.lawful",
    "Which positions are lawful",
    "In a position, the day is from 1 to 7, the first player and each arrow are a seat, and the "
    "game is not over: each player has one to three pigs, and a brother is still to come. "
    "Otherwise it is refused under this clause. It must then keep the laws, and is refused under "
    "the first that it breaks.",
    Ruling(
        gap="Must a position be one that play could reach?",
        choice="No. It need only be lawful.",
        others="Only reachable positions could be allowed.",
        reason="A puzzle or a rules question needs only that play can go on from it.",
    ),
    example(
        "A player with no pigs, a fifth straw, and a first player against the arrow are refused.",
        NEW,
        refused(changed("pigs 3 3", "pigs 0 3"), "position.lawful"),
        refused(changed("day 3", "day 7"), "position.lawful"),
        refused(changed("wood wood", "wood straw"), "law.cards-conserved"),
        refused(changed("first 0", "first 1"), "law.first-follows-arrow"),
    ),
    ours=True,
)
def check_lawful(table: Tabletop) -> None:
    if not (
        1 <= table.day <= 7
        and {table.first, *(wolf.arrow for wolf in table.wolves)} <= {0, 1}
        and all(1 <= player.pigs <= 3 for player in table.players)
        and any(wolf.name in ATTACK and not wolf.face_up for wolf in table.wolves)
    ):
        raise Refused("position.lawful")
    check_laws(LAWS, reveal(table, Question("single", "draw", [table.first_and_second()[0].seat])))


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
        "Seat 1 holds all its cards outward, and so knows none of them.",
        NEW + f"* position {THIRD_DAY}",
        told(
            1,
            "arranged",
            hands=[
                {"inward": row("? ?"), "outward": row("straw straw straw straw")},
                {"inward": [], "outward": row("? ? ? ? ? ?")},
            ],
            wolves=row("rest rest"),
            arrows=[1, 0],
            pigs=[3, 3],
        ),
    ),
    ours=True,
)
def look(table: Tabletop) -> None:
    table.tell(
        "arranged",
        hands=lambda viewer: hands_seen(table, viewer),
        wolves=[wolf.name for wolf in table.wolves if wolf.face_up],
        arrows=[wolf.arrow for wolf in table.wolves if wolf.face_up],
        pigs=[player.pigs for player in table.players],
    )
