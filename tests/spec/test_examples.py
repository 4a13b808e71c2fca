"""Every worked example is true of the spec, and of the library."""

from dataclasses import replace

import pytest

from cardrules.testing._facts import holds
from cardrules_spec import RULEBOOKS
from cardrules_spec.referee import Referee
from tests.support import spec_engine
from tests.support.clauses import GENERAL, OWN
from tests.support.examples import check, check_in_the_library
from tests.support.playing import reach

EXAMPLES = [
    pytest.param(example, id=f"{example.run_up.game}-{clause.id}-{number}")
    for clauses in (GENERAL, *OWN.values())
    for clause in clauses
    for number, example in enumerate(clause.examples, 1)
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_in_the_spec(example):
    run_up = example.run_up
    referee = Referee(RULEBOOKS[run_up.game], **run_up.options)
    for step in run_up.steps:
        referee.play(step)
    check(example, spec_engine.observe(referee), referee.refusal)


@pytest.mark.parametrize("example", EXAMPLES)
def test_in_the_library(example):
    check_in_the_library(example)


def test_each_clause_takes_effect_in_one_of_its_own_examples():
    for clause in (*GENERAL, *(clause for clauses in OWN.values() for clause in clauses)):
        used = set()
        for example in clause.examples:
            referee = Referee(RULEBOOKS[example.run_up.game], **example.run_up.options)
            for step in example.run_up.steps:
                used |= referee.took_effect
                referee.play(step)
            used |= referee.took_effect
            used |= {referee.refusal(fact["step"]) for fact in example.facts if "step" in fact}
        assert clause.id in used


def test_a_false_fact_is_noticed():
    seen = {"turn": {"seats": [1]}, "legal": ["0 swap"], "views": [{"pigs": [1]}], "events": [[]]}
    for fact in (
        {"fact": "turn", "value": {"seats": [True]}},
        {"fact": "legal", "seat": 0, "value": []},
        {"fact": "view", "seat": 0, "path": "pigs.1", "value": None},
        {"fact": "event", "seat": None, "value": {"type": "swapped"}},
    ):
        assert not holds(fact, seen)[0]


@pytest.mark.parametrize("example", [each for each in EXAMPLES if each.values[0].run_up.long_way])
def test_the_long_way_comes_to_the_same_position_and_facts(example):
    short = example.run_up
    game, state = reach(replace(short, steps=short.long_way))
    assert str(game.position(state)) == short.steps[0]
    check_in_the_library(
        replace(example, run_up=replace(short, steps=short.long_way + short.steps[1:]))
    )
