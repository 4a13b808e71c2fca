"""Running the conformance suite in this process, on the spec with or without a fault."""

from cardrules.testing._python_cases import claim_of
from cardrules.testing._python_client import PythonClient
from cardrules.testing._suite import Filters, Suite
from tests.support.spec_engine import engines


def planned(game, engine, level=3, only=None, *, referee=True, **filters):
    """Plan a run on an engine that has `only` some options, and perhaps the referee's steps."""
    suite = Suite(PythonClient(game, engine), Filters(games=[game], **filters))
    return suite, suite.plan_for({game: claim_of(game, only, level, referee, referee)})


def run_suite(game, change=(), *claims, **keywords):
    """Run every test on the spec. `change` is a module, a passage and what replaces it."""
    suite, tests = planned(game, engines(*change)[game], *claims, **keywords)
    for test in tests:
        test.run()
    return suite


def faults_of(suite, known=()):
    """List a run's new faults, given the clauses that are known to fail."""
    suite.find_faults(dict.fromkeys(suite.claims, known))
    return suite.new_faults()
