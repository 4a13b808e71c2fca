"""The jobs that check Bakabakashika. Each gives its counts, and the classes that it met."""

from contextlib import contextmanager, suppress

from cardrules import records
from tests.proofs.bakabakashika import orders
from tests.proofs.bakabakashika.cards import GAME
from tests.proofs.bakabakashika.checking import Checker
from tests.proofs.bakabakashika.course import Course
from tests.proofs.bakabakashika.exact import Exact, small_games
from tests.proofs.failure import Broken
from tests.proofs.graph import traces_of
from tests.tools.tours.real_games import realisations

_TRIES = 500  # deals, to find a record for a failure


def by_class(players, scramble, against_the_spec=True):
    """Search the graph in which seats that stand alike count as one."""
    checker = _searched(Checker(Course(players, scramble), against_the_spec=against_the_spec))
    return {"classes": len(checker.keys), "steps": checker.steps, "in the graph": checker.keys}


def exactly(players, scramble):
    """Search with no symmetry, under a few sets of options."""
    checkers = [_searched(Checker(Exact(each))) for each in small_games(players, scramble)]
    met = set().union(*(each.model.reduced for each in checkers))
    return {"steps": sum(each.steps for each in checkers), "elsewhere": met}


def every_order(players):
    """Pass the call past each set of seats that are out, and set off each bomb."""
    checker = Checker(Course(players, True))
    with _finding_a_record(checker):
        for move in orders.every_order(checker.rng, players):
            checker.check(*move)
    return {"steps": checker.steps, "elsewhere": checker.keys}


def _searched(checker):
    with _finding_a_record(checker):
        for _ in traces_of(checker.model, checker.rng, checker.check):
            pass
    return checker


@contextmanager
def _finding_a_record(checker):
    """Give a failure the record of a real game, if one deal serves for all its steps."""
    try:
        yield
    except Broken as broken:
        for options, steps, state in realisations(GAME, broken.trace, _TRIES):
            try:
                checker.keys.clear()
                checker.check(state, steps[-1])
            except Broken as again:
                with suppress(Exception):  # a step that is refused, or crashes, can be in no record
                    again.record = records.dumps(records.Record(options, steps))
                if again.record:
                    raise again from None
        raise
