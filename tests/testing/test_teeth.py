"""The default suite passes the spec, and catches every wrong engine."""

import pytest

from cardrules import records
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import first_difference
from cardrules.testing._suite import Filters, Suite
from tests.support.spec_engine import server
from tests.testing.wrong_engines import FAULTS, SUBTLE_FAULTS


def failures(engine, **filters):
    suite = Suite(EngineClient(engine.answer), Filters(**filters))
    for test in suite.plan():
        suite.run(test)
        if test.difference:
            yield test.difference


def test_the_spec_passes_the_fixed_cases(game):
    assert not list(failures(server(), games=[game.name], kinds=["example", "pair"]))


def test_the_node_counts_are_those_of_the_spec(game):
    assert not list(failures(server(), games=[game.name], kinds=["count"]))


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_wrong_engine_is_caught_and_the_clause_is_named(fault):
    assert any(
        fault.blamed in each.clauses for each in failures(fault.server(), games=[fault.game])
    )


@pytest.mark.parametrize("fault", SUBTLE_FAULTS.values(), ids=SUBTLE_FAULTS)
def test_whole_games_catch_what_the_examples_miss(fault):
    engine, games = fault.server(), [fault.game]
    assert not list(failures(engine, games=games, kinds=["example"]))
    difference = next(failures(engine, games=games, kinds=["tour", "game"]))
    [record] = records.loads(difference.as_record())
    tried = [difference.tried] if difference.tried else []
    assert len(record.steps) <= 40
    assert first_difference(EngineClient(engine.answer), record, 3, tried)
    assert not first_difference(EngineClient(server().answer), record, 3, tried)


@pytest.mark.parametrize(
    ("name", "kind"), [("the-field-leaks", "pair"), ("a-horse-may-be-discarded", "count")]
)
def test_each_kind_of_case_catches_a_fault_by_itself(name, kind):
    assert next(failures(FAULTS[name].server(), games=["bakabakashika"], kinds=[kind]))


def test_a_level_claims_no_more_than_it_says():
    fault = FAULTS["a-stopped-race-is-not-yours"]
    narrowed = {"games": [fault.game], "kinds": ["example"]}
    assert not list(failures(fault.server(level=1), **narrowed))
    assert "turn.interrupted" in next(failures(fault.server(level=2), **narrowed)).clauses
