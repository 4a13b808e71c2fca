"""Whatever an engine claims, a default run covers all that it has."""

import pytest

from cardrules import GAMES
from cardrules.testing._cases import FIXED_KINDS, fixed_cases, record_of, referee_verbs
from cardrules.testing._evidence import evidence_of_pass
from cardrules.testing._fitting import fitted_cases
from cardrules.testing._python_cases import claim_of
from cardrules_spec import RULEBOOKS
from tests.support.spec_engine import engines
from tests.support.suite import planned
from tests.testing.wrong_engines import FAULTS

DEER = GAMES["bakabakashika"]
ORDERED = {"scramble": [False], "caller_may_misdeclare": [False]}
#: No worked example has seven seats after the deal.
SEVEN = ORDERED | {"players": [7], "genius": [4], "fool": [2], "bomb": [True]}
SEVEN |= {"one_winner_per_call": [False]}


def steps_in(cases):
    return sum(len(case["steps"]) for case in cases)


@pytest.mark.parametrize("kind", FIXED_KINDS[1:])
def test_each_case_that_is_left_out_has_a_stand_in_within_the_claim(kind):
    claim = claim_of(DEER, ORDERED, 3, positions=False, forfeits=False)
    cases, left_out = fitted_cases(DEER, claim, kind)
    assert left_out
    assert all(record_of(case).options in claim.option_set for case in cases)
    assert not any(map(referee_verbs, cases))
    size = steps_in if kind == "tour" else len
    assert size(cases) >= size(fixed_cases(DEER.name, kind))


def test_with_one_set_of_options_the_tours_reach_every_clause_that_can_take_effect():
    claim = claim_of(DEER, SEVEN, 3, positions=False, forfeits=False)
    tours, _ = fitted_cases(DEER, claim, "tour")
    reached = set().union(*(evidence_of_pass(record_of(tour)).in_effect for tour in tours))
    cannot = ("scramble.", "position.", "turn.", "chance.", "end.forfeit")
    only_refuse = {"call.no-second-umashi", "declare.needs-pattern"}
    wanted = {each for each in RULEBOOKS[DEER.name].clauses if not each.startswith(cannot)}
    assert wanted - reached == only_refuse


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("name", ["bomb-two-takes-the-worse-rank", "bomb-one-ranks-first"])
def test_a_rare_fault_is_caught_with_one_set_of_options(name, level):
    engine = engines(*FAULTS[name].change)[DEER.name]
    _, tests = planned(DEER.name, engine, level, SEVEN, referee=False, kinds=["tour"])
    assert any(test.run() or test.difference for test in tests)
