"""`RULES_VERSION` rises whenever a clause's behaviour changes."""

from functools import partial

import pytest

from cardrules_spec import RULEBOOKS, RULES_VERSION, Referee
from tests.spec.behaviour import digest, frozen_games, refusal
from tests.support.spec_engine import engines
from tests.testing.wrong_engines import FAULTS, SUBTLE_FAULTS

#: By version of the rules, the digest of each game's behaviour.
DIGESTS = {
    1: {"babakobuta": "6c05e6a35576c78f", "bakabakashika": "84162464534d2ca8"},
}
WHAT_TO_DO = """The spec no longer answers as version {version} of the rules did.
If you did not mean to change a clause's behaviour, undo that change.
If you did, raise RULES_VERSION in spec/cardrules_spec/__init__.py, add this line to DIGESTS, and
say in CHANGELOG.md which clauses changed:
    {next}: {digests},
Replace the present version's line only if you changed the frozen games or behaviour.py, and did
not touch the spec."""


def test_the_spec_behaves_as_its_version_did():
    digests = {name: digest(partial(Referee, book), name) for name, book in RULEBOOKS.items()}
    latest = max(DIGESTS)
    advice = WHAT_TO_DO.format(version=latest, next=latest + 1, digests=digests)
    assert digests == DIGESTS[latest], advice


def test_the_version_is_the_latest_that_has_digests():
    assert list(DIGESTS) == list(range(1, RULES_VERSION + 1))


@pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)
def test_the_frozen_games_can_be_played_and_reach_every_clause(book):
    """If not, mend or add lines in `frozen_games/`, in the commit that raises the version."""
    reached = set()
    for options, steps, tried in frozen_games(book.name):
        referee = Referee(book, **options)
        reached |= referee.took_effect
        for step in steps:
            referee.play(step)
            reached |= referee.took_effect
        reached |= {refusal(referee, step) for step in tried}
    # A shared clause has no example in a game in which it cannot arise.
    assert {clause.id for clause in book.clauses.values() if clause.examples} - reached == set()


def digest_with(game, *change):
    """Digest a private copy of the spec in which one passage is replaced."""
    make_engine = engines(*change)[game]
    return digest(lambda **options: make_engine(**options).referee, game)


@pytest.mark.parametrize(
    "name", ["a-stopped-race-is-not-yours", "the-secret-switch-leaks", "only-six-seats-ever-call"]
)
def test_a_change_of_behaviour_changes_the_digest(name):
    fault = (FAULTS | SUBTLE_FAULTS)[name]
    changed = digest_with(fault.game, fault.module, fault.right, fault.wrong)
    assert changed != DIGESTS[RULES_VERSION][fault.game]


def test_a_change_of_wording_does_not():
    reworded = digest_with(
        "babakobuta", "general", '"turn.over",\n    "', '"turn.over",\n    "Rule: '
    )
    assert reworded == DIGESTS[RULES_VERSION]["babakobuta"]
