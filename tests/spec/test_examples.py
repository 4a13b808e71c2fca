"""Every worked example is true of the spec, and of the library."""

import pytest

from cardrules import GAMES
from cardrules._conformance.facts import holds
from cardrules._conformance.observation import SIGHT, observe
from spec import RULEBOOKS
from spec.clauses import EXERCISED
from spec.referee import Referee
from tests.support import spec_engine
from tests.support.clauses import GENERAL, OWN
from tests.support.playing import refusal

EXAMPLES = [
    pytest.param(example, id=f"{example.position.game}-{clause.id}-{number}")
    for clauses in (GENERAL, *OWN.values())
    for clause in clauses
    for number, example in enumerate(clause.examples, 1)
]


def check(example, seen, refused):
    assert example.facts
    for fact in example.facts:
        if fact["fact"] == "refusal":
            assert refused(fact["step"]) == fact["value"]
        else:
            true, found = holds(fact, seen)
            assert true, f"{fact}, but found {found}"


@pytest.mark.parametrize("example", EXAMPLES)
def test_in_the_spec(example):
    position = example.position
    referee = Referee(RULEBOOKS[position.game], **position.options)
    for step in position.steps:
        referee.play(step)
    check(example, spec_engine.observe(referee), referee.refusal)


@pytest.mark.parametrize("example", EXAMPLES)
def test_in_the_library(example):
    game = GAMES[example.position.game]
    state, last = game.start(game.options(**example.position.options)), None
    for text in example.position.steps:
        last = game.step(state, game.parse(text))
        state = last.state

    def refused(text):
        return refusal(game, state, game.parse(text)).clause

    check(example, observe(game, state, last, SIGHT), refused)


def test_each_clause_has_an_example_that_runs_its_code():
    for clause in (*GENERAL, *(clause for clauses in OWN.values() for clause in clauses)):
        EXERCISED.clear()
        for example in clause.examples:
            test_in_the_spec(example)
        assert clause.code in EXERCISED, clause.id


def test_a_false_fact_is_noticed():
    seen = {"turn": {"seats": [1]}, "legal": ["0 swap"], "views": [{"pigs": [1]}], "events": [[]]}
    for fact in (
        {"fact": "turn", "value": {"seats": [True]}},
        {"fact": "legal", "seat": 0, "value": []},
        {"fact": "view", "seat": 0, "path": "pigs.1", "value": None},
        {"fact": "event", "seat": None, "value": {"type": "swapped"}},
    ):
        assert not holds(fact, seen)[0]
