"""Every rule can be followed from its text to its code and its tests."""

import inspect
import re

from spec import RULEBOOKS, export, trace
from tests.support import clauses
from tests.support.clauses import GENERAL, OWN


def test_each_clause_has_an_id_of_its_own_a_statement_and_an_example(game):
    written = GENERAL + OWN[game.name]
    assert len(written) == len(clauses.ids(game.name))
    for clause in written:
        assert clause.statement.endswith("."), clause.id
        assert clause.examples, clause.id


def test_the_library_claims_exactly_the_clauses_of_the_spec(game):
    assert {claim.clause for claim in trace.claims(game.name)} == clauses.ids(game.name)


def test_a_clause_that_can_refuse_has_an_example_of_that(game):
    sources = map(inspect.getsource, RULEBOOKS[game.name].sections)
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


def test_a_clause_that_is_ours_alone_says_why(game):
    assert all(clause.rulings for clause in OWN[game.name] if clause.ours)


def test_the_data_in_the_library_is_fresh(game):
    stored = export.target(game.name).read_text(encoding="utf-8")
    assert stored == export.exported(game.name), "run: python -m spec.export"
