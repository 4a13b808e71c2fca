"""A list of known failures excuses the faults on it, and no other."""

import pytest

from cardrules_spec import RULEBOOKS
from tests.support.suite import faults_of, run_suite
from tests.testing.wrong_engines import FAULTS, SUBTLE_FAULTS


def new_clauses(names, known, kinds=("example", "game")):
    faults = [(FAULTS | SUBTLE_FAULTS)[name] for name in names]
    changes = [part for fault in faults for part in fault.change]
    suite = run_suite("babakobuta", changes, 2, referee=False, kinds=kinds)
    return [
        clause
        for fault in faults_of(suite, known)
        for clause in fault.suspects.clauses[: 3 if fault.suspects.is_guess else 1]
    ]


@pytest.mark.parametrize(
    ("listed", "new"),
    [
        ("set-straw-counted", "arrows-stay-put"),
        ("arrows-stay-put", "dreamers-cards-go-outward-unsorted"),
        ("dreamers-cards-go-outward-unsorted", "arrows-stay-put"),
    ],
)
def test_a_listed_fault_is_excused_and_hides_no_new_one(listed, new):
    known = [FAULTS[listed].clause]
    assert new_clauses([listed], known) == []
    assert FAULTS[new].clause in new_clauses([listed, new], known)


def test_a_clause_that_only_suffers_from_a_fault_does_not_excuse_it():
    assert new_clauses(["set-straw-counted"], ["end.draw", "end.when"])[0] == "end.straw"


def test_a_guess_is_excused_only_if_each_of_its_clauses_is_listed():
    fault = SUBTLE_FAULTS["a-face-up-wolf-may-be-peeked-at-late"]
    suite = run_suite(fault.game, fault.change, 1, kinds=["game"], games_per_scenario=8)
    guess = faults_of(suite)[0].suspects
    assert guess.is_guess
    assert faults_of(suite, guess.clauses[:1])
    assert not faults_of(suite, guess.clauses)


def test_a_port_that_has_no_bombs_yet_lists_them_and_still_hears_of_a_new_fault():
    no_bombs = "bakabakashika.bomb", "if not table.bomb or pointer != table.fool:", "if True:"
    bombs = [each for each in RULEBOOKS["bakabakashika"].clauses if each.startswith("bomb.")]

    def new_faults(*changes):
        suite = run_suite("bakabakashika", changes, 1, referee=False, kinds=["example"])
        return [fault.clause for fault in faults_of(suite, bombs)]

    assert new_faults(*no_bombs) == []
    assert new_faults(*no_bombs, *FAULTS["umashi-twice"].change) == ["call.no-second-umashi"]
