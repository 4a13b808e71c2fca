"""Bakabakashika (Oh～！ばかばかしかっ！), by 徳じろー商店, for two to eight players."""

from cardrules_spec.asking import Play
from cardrules_spec.bakabakashika import (
    bomb,
    calls,
    end,
    going_out,
    in_order,
    laws,
    notation,
    position,
    rewards,
    scramble,
    setup,
    sight,
)
from cardrules_spec.bakabakashika.tabletop import Tabletop
from cardrules_spec.rulebook import Rulebook

SECTIONS = (setup, calls, scramble, going_out, end, rewards, bomb, in_order, position)


def play(table: Tabletop) -> Play[None]:
    deck = setup.build_deck(table)
    if table.fool is not None:
        rewards.give_rewards(table, deck)
    yield from setup.deal(table, deck)
    if table.fool is not None:
        yield from rewards.shuffle_rewards_in(table)
    yield from setup.choose_first_caller(table)
    yield from play_calls(table)


def play_from_position(table: Tabletop) -> Play[None]:
    position.look(table)
    yield from play_calls(table)


def play_calls(table: Tabletop) -> Play[None]:
    while end.may_go_on():
        if (yield from calls.call(table)) == "umashi":
            yield from calls.umashi(table)
        elif table.scramble:
            yield from scramble.shikashi(table)
        else:
            yield from in_order.shikashi(table)
        calls.pass_the_call(table)


OPTIONS: dict[str, tuple[object, ...]] = {
    "players": tuple(range(2, 9)),
    "bomb": (False, True),
    "genius": (None, *range(8)),
    "fool": (None, *range(8)),
    "one_winner_per_call": (False, True),
    "scramble": (False, True),
    "caller_may_misdeclare": (False, True),
}
RULEBOOK = Rulebook(
    "bakabakashika",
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
