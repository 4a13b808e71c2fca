"""Babakobuta (ババコブタ), by MouB (ムーブ), for two players."""

from cardrules_spec.asking import Play
from cardrules_spec.babakobuta import (
    day,
    effects,
    end,
    laws,
    notation,
    position,
    setup,
    sight,
    wolves,
)
from cardrules_spec.babakobuta.tabletop import Tabletop
from cardrules_spec.rulebook import Rulebook

SECTIONS = (setup, day, effects, wolves, end, position)


def play(table: Tabletop) -> Play[None]:
    yield from setup.prepare(table)
    yield from play_days(table)


def play_from_position(table: Tabletop) -> Play[None]:
    position.look(table)
    yield from play_days(table)


def play_days(table: Tabletop) -> Play[None]:
    while True:
        table.day = 1 + sum(wolf.face_up for wolf in table.wolves)
        table.tell("day-began", day=table.day, first=table.first)
        yield from day.trade(table)
        yield from day.set_cards(table)
        day.open_cards(table)
        yield from effects.use_pairs(table)
        wolf = wolves.turn_up(table)
        if wolf.name == "typhoon":
            yield from wolves.typhoon(table)
        else:
            wolves.visit(table, wolf)
            yield from end.end_if_due(table)
            wolves.clean_up(table)
        wolves.follow_arrow(table, wolf)


OPTIONS: dict[str, tuple[object, ...]] = {
    "swap_steals_dream": (False, True),
    "secret_switch": (False, True),
    "dream_always_costs": (False, True),
}
RULEBOOK = Rulebook(
    "babakobuta",
    SECTIONS,
    notation.GRAMMAR,
    Tabletop,
    play,
    position.arrange,
    play_from_position,
    sight.view,
    sight.reveal,
    laws.LAWS,
    OPTIONS,
)
