"""What a run has shown of each clause.

A clause is `ok` only if a fault in it could have shown. For that the run must reach the level at
which its examples state a fact, and it must have taken effect in a case that passed.
"""

from collections.abc import Sequence

from cardrules.testing._evidence import evidence_of_pass
from cardrules.testing._facts import lowest_level
from cardrules.testing._suite import WHOLE, Suite, Test
from cardrules_spec import RULEBOOKS

OK = "ok"
NOT_TESTED = "not tested"


def verdicts(suite: Suite, game: str) -> dict[str, str]:
    """Give a few words on each of a game's clauses, and on any law that is suspected."""
    level = suite.claims[game].level
    tests = [test for test in suite.tests if test.game == game and test.check]
    clauses = RULEBOOKS[game].clauses
    visible = {
        clause.id
        for clause in clauses.values()
        if clause.examples and lowest_level(clause) <= level
    }
    shown = _shown(tests, visible - suite.probers[game].refusals, level)
    shown |= visible & suite.probers[game].refusals
    suspected = _suspected(tests)
    found = {}
    for clause in clauses.values():
        examples = [test for test in tests if test.kind == "example" and test.clause == clause.id]
        if clause.id in suspected:
            found[clause.id] = suspected.pop(clause.id)
        elif not suite.filters.wants_clause(clause.id):
            continue
        elif not clause.examples:
            found[clause.id] = f"{NOT_TESTED}: it cannot arise in this game"
        elif clause.id not in visible:
            found[clause.id] = f"{NOT_TESTED}: it shows from level {lowest_level(clause)}"
        elif any(test.difference for test in examples):
            found[clause.id] = "unsure: one of its examples fails, perhaps through another's fault"
        elif clause.id in shown:
            found[clause.id] = OK
        else:
            found[clause.id] = f"{NOT_TESTED}: no case that passed had it take effect"
    return found | suspected


def _shown(tests: Sequence[Test], wanted: set[str], level: int) -> set[str]:
    """Find which of these clauses took effect where a fault in them would have failed a test.

    That is in a whole game, or in an example of their own that states a fact at this level.
    """
    missing = set(wanted)
    for test in tests:
        if not missing:
            break
        if test.difference:
            continue
        if test.kind in WHOLE:
            for record in test.records:
                missing -= evidence_of_pass(record).in_effect
        elif test.kind == "example" and test.clause in missing and test.lowest_level <= level:
            missing -= {test.clause} & evidence_of_pass(test.records[0]).in_effect
    return wanted - missing


def _suspected(tests: Sequence[Test]) -> dict[str, str]:
    """Give the verdict on each clause that a fault names."""
    faults = [test.fault for test in tests if test.fault]
    guesses = [fault.suspects for fault in faults if fault.suspects.is_guess and not fault.excuse]
    found = {
        each: "unsure: it may be behind a failure" for guess in guesses for each in guess.clauses
    }
    found |= {fault.excuse: "known to fail" for fault in faults if fault.excuse}
    for fault in faults:
        verdict = "FAILED, as the likeliest" if fault.suspects.is_guess else "FAILED"
        if not fault.excuse:
            found[fault.clause] = verdict
    return found
