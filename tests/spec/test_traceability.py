"""Every rule can be followed from its text to its code and its tests."""

import gc
import inspect
import re
import sys
from functools import cache
from pathlib import Path

from cardrules import GAMES
from cardrules_spec import RULEBOOKS
from tests.support import clauses, trace
from tests.support.clauses import GENERAL, OWN
from tests.support.examples import check_in_the_library


def test_each_clause_has_an_id_of_its_own_a_statement_and_an_example(game):
    written = GENERAL + OWN[game.name]
    assert len(written) == len(clauses.ids(game.name))
    for clause in written:
        assert clause.statement.endswith("."), clause.id
        assert clause.examples, clause.id


def test_the_library_claims_exactly_the_clauses_of_the_spec(game):
    assert {claim.clause for claim in trace.claims(game.name)} == clauses.ids(game.name)


def idle_claims(game, claims):
    """Those whose function runs in none of the clause's examples."""
    written = {clause.id: clause for clause in GENERAL + OWN[game.name]}
    caches = [each for each in gc.get_objects() if type(each) is type(cache(len))]
    caches = [each for each in caches if str(each.__module__).startswith("cardrules")]

    @cache
    def run_by(clause_id):
        ran = set()
        for each in caches:
            each.cache_clear()
        sys.setprofile(lambda frame, event, _: ran.add(frame.f_code))
        try:
            for example in written[clause_id].examples:
                check_in_the_library(example)
        finally:
            sys.setprofile(None)
        return {(Path(code.co_filename).parts[-2:], code.co_name) for code in ran}

    return [
        (claim.clause, claim.function)
        for claim in claims
        if (claim.path.parts[-2:], claim.function) not in run_by(claim.clause)
    ]


def test_a_function_that_claims_a_clause_runs_in_its_examples(game):
    assert idle_claims(game, trace.claims(game.name)) == []


def test_a_claim_by_the_wrong_function_is_noticed():
    claims = {claim.function: claim for claim in trace.claims("babakobuta")}
    moved = [claims["switch"], claims["switch"]._replace(clause="wolf.attack")]
    assert idle_claims(GAMES["babakobuta"], moved) == [("wolf.attack", "switch")]


def test_a_clause_that_can_refuse_has_an_example_of_that(game):
    sources = map(inspect.getsource, RULEBOOKS[game.name].modules)
    refusing = set(re.findall(r'Refused\("(.+?)"\)', "".join(sources)))
    assert refusing
    for clause in GENERAL + [each for each in OWN[game.name] if each.id in refusing]:
        facts = [fact for example in clause.examples for fact in example.facts]
        assert any(f["fact"] == "refusal" and f["value"] == clause.id for f in facts), clause.id


def test_a_ruling_gives_the_other_readings_a_reason_and_a_real_option(game):
    for clause in OWN[game.name]:
        for ruling in clause.rulings:
            assert all((ruling.gap, ruling.choice, ruling.others, ruling.reason)), clause.id
            assert ruling.option is None or hasattr(game.options(), ruling.option)


def test_each_clause_of_the_designers_game_has_its_heading(game):
    assert {clause.id.partition(".")[0] for clause in OWN[game.name] if not clause.heading} == {
        "position"
    }


def test_a_clause_that_is_ours_alone_says_why(game):
    assert all(clause.rulings for clause in OWN[game.name] if clause.ours)
