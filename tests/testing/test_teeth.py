"""The suite passes the spec, catches every wrong engine, and leads with the broken clause."""

import pytest

from cardrules import records
from cardrules.testing._comparing import first_difference
from cardrules.testing._python_client import PythonClient
from tests.support.spec_engine import engines
from tests.support.suite import faults_of, planned, run_suite
from tests.testing.wrong_engines import FAULTS, SUBTLE_FAULTS

#: Finding a clause takes a second or two, so `blind_trial` tries many more.
NAMED = ["the-field-leaks", "a-sealed-choice-leaks", "umashi-twice"]
NAMED += ["a-stopped-race-is-not-yours", "pairs-return-inward", "first-player-alternates"]


def first_failure(fault, level=3, **filters):
    """Run tests until one fails, and give the suite, or `None` if all pass."""
    suite, tests = planned(fault.game, engines(*fault.change)[fault.game], level, **filters)
    for test in tests:
        test.run()
        if test.difference:
            return suite
    return None


def test_the_spec_passes_the_cases_that_come_from_its_examples(game):
    suite = run_suite(game.name, kinds=["example", "count", "pair"])
    assert [test.name for test in suite.tests if test.difference] == []


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_wrong_engine_is_caught(fault):
    assert first_failure(fault, kinds=["example"]) or first_failure(fault, kinds=["tour"])


@pytest.mark.parametrize("name", NAMED)
def test_the_broken_clause_comes_first(name):
    [found] = faults_of(first_failure(FAULTS[name], kinds=["example"]))
    assert found.clause == FAULTS[name].clause


def test_a_clause_that_does_not_come_first_is_among_those_of_a_guess():
    fault = FAULTS["ranks-are-the-seats-in-order"]  # the first example that it fails is another's
    [found] = faults_of(first_failure(fault, kinds=["example"]))
    assert found.suspects.is_guess
    assert fault.clause in found.suspects.clauses


@pytest.mark.parametrize(
    "name", ["arrows-stay-put", "dreamers-cards-go-outward-unsorted", "set-straw-counted"]
)
def test_one_fault_in_hidden_cards_gives_one_failure_at_level_2(name):
    fault = FAULTS[name]
    suite = run_suite(fault.game, fault.change, 2, referee=False, kinds=["example", "game"])
    assert [found.clause for found in faults_of(suite)] == [fault.clause]


@pytest.mark.parametrize("fault", SUBTLE_FAULTS.values(), ids=SUBTLE_FAULTS)
def test_whole_games_catch_what_the_examples_miss(fault):
    assert not first_failure(fault, kinds=["example"])
    [found] = faults_of(first_failure(fault, kinds=["tour", "game"]))
    assert found.suspects.is_guess
    assert "likeliest" in found.headline
    [record] = records.loads(found.as_record())
    assert len(record.steps) <= 40
    for change, differs in ((fault.change, True), ((), False)):
        client = PythonClient(fault.game, engines(*change)[fault.game])
        assert bool(first_difference(client, record, 3, found.difference.tried)) == differs


@pytest.mark.parametrize(
    ("name", "kind"), [("the-field-leaks", "pair"), ("a-horse-may-be-discarded", "count")]
)
def test_each_kind_of_case_catches_a_fault_by_itself(name, kind):
    assert first_failure(FAULTS[name], kinds=[kind])


def test_a_level_claims_no_more_than_it_says():
    fault = FAULTS["a-stopped-race-is-not-yours"]
    assert not first_failure(fault, 1, kinds=["example"])
    assert first_failure(fault, 2, kinds=["example"])


def test_a_wrong_clause_is_never_blamed_for_certain():
    """Pairs that return inward also spoil the example of drawing, on the next day."""
    fault = FAULTS["pairs-return-inward"]
    suite = first_failure(fault, level=2, kinds=["example"])
    [found] = faults_of(suite)
    assert found.clause == fault.clause or found.suspects.is_guess
    assert fault.clause in found.suspects.clauses
