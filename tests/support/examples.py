"""Putting a worked example to the test."""

from cardrules import GAMES
from cardrules.testing._facts import holds
from cardrules.testing._observation import SIGHT, observe
from tests.support.playing import refusal


def check(example, seen, refused):
    assert example.facts
    for fact in example.facts:
        if fact["fact"] == "refusal":
            assert refused(fact["step"]) == fact["value"]
        else:
            true, found = holds(fact, seen)
            assert true, f"{fact}, but found {found}"


def check_in_the_library(example):
    game = GAMES[example.run_up.game]
    state, last = game.start(game.options(**example.run_up.options)), None
    for text in example.run_up.steps:
        last = game.step(state, game.parse(text))
        state = last.state

    def refused(text):
        return refusal(game, state, game.parse(text)).clause

    check(example, observe(game, state, last, SIGHT), refused)
