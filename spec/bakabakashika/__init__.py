"""Bakabakashika (Oh～！ばかばかしかっ！), by 徳じろー商店, for two to eight players."""

from spec.asking import Play
from spec.bakabakashika import bomb, calls, end, going_out, laws, notation, rewards, setup, sight
from spec.bakabakashika.tabletop import Tabletop
from spec.rulebook import Rulebook

SECTIONS = (setup, calls, going_out, end, rewards, bomb)


def play(table: Tabletop) -> Play[None]:
    deck = setup.build_deck(table)
    if table.fool is not None:
        rewards.give_rewards(table, deck)
    yield from setup.deal(table, deck)
    if table.fool is not None:
        yield from rewards.shuffle_rewards_in(table)
    yield from setup.choose_first_caller(table)
    while end.may_go_on():
        word = yield from calls.call(table)
        yield from calls.umashi(table) if word == "umashi" else calls.shikashi(table)
        calls.pass_the_call(table)


RULEBOOK = Rulebook(
    "bakabakashika",
    SECTIONS,
    notation.STEPS,
    Tabletop,
    play,
    sight.view,
    sight.reveal,
    laws.LAWS,
    notation.ANSWERS,
)
