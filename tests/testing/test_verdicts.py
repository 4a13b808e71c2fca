"""A clause is `ok` only if a fault in it would have shown, at that level and with those claims."""

import os
from functools import cache

import pytest

from cardrules.testing._checking import check_case
from cardrules.testing._facts import lowest_level
from cardrules.testing._fitting import fitted_cases
from cardrules.testing._probing import Prober
from cardrules.testing._python_client import PythonClient
from cardrules.testing._verdicts import verdicts
from cardrules_spec import RULEBOOKS
from tests.support.spec_engine import engines
from tests.support.suite import run_suite
from tests.tools.spec_mutants import mutants, time_limit

pytestmark = pytest.mark.skipif(os.name != "posix", reason="a mutant may need stopping by a signal")

ONE_SET = {
    "babakobuta": dict.fromkeys(RULEBOOKS["babakobuta"].options, (False,)),
    "bakabakashika": {
        "bomb": [True],
        "scramble": [False],
        "one_winner_per_call": [False],
        "caller_may_misdeclare": [False],
    },
}
#: These only show or hide a card, or only refuse a step, so level 1 has nothing of theirs to see.
SHOWING = {"hand.sight", "set.show", "open.reveal", "position.sight"}
REFUSING = {"turn.over", "turn.interrupted", "turn.not-yours", "turn.wrong-step"}
REFUSING |= {"chance.possible", "position.first-step", "position.lawful"}
#: Faults for the clauses of which no automatic mutant will do.
WRITTEN = {
    "babakobuta": {
        "cards.wolves": ("setup", '"rest", "rest", "rest", "typhoon"]', '"rest", "typhoon"]'),
        "setup.wolves": ("setup", 'tell("wolves-laid")', "wolves.reverse()"),
        "setup.first": ("setup", "[table.first] =", "table.first = 0; _ ="),
        "trade.order": ("day", "in table.first_and_second():", "in table.players:"),
        "open.pair": ("effects", "one if one == other else None", "None"),
        "swap.keeps": ("effects", "= other.placed, one.placed", "= one.placed, other.placed"),
        "wolf.rest": ("wolves", "        rest()", "        table.players[0].pigs -= 1"),
        "wolf.typhoon": ("wolves", "player.hand + player.placed", "player.hand"),
    },
    "bakabakashika": {
        "cards.kinds": ("setup", "    cards = box()\n", "    return box()[1:]\n"),
        "field.slots": ("setup", "in count() if", "in count(max(table.slots, default=0)) if"),
        "end.no-limit": (
            "calls",
            "    assert table.caller is not None\n    action = yield",
            "    while table.played > 12: yield Question('over', None)\n    action = yield",
        ),
        "call.choice": ("calls", 'ask(table.caller, "call"', 'ask(table.caller + 1, "call"'),
        "call.together": ("calls", 'Question("sealed"', 'Question("race"'),
        "declare.window": ("going_out", 'seats_in(), "declare"', 'seats_in()[1:], "declare"'),
        "point.window": ("going_out", "target == action.seat or ", ""),
        "scramble.end": ("scramble", "yield from draw_and_shuffle(table)", "pass"),
        "shikashi.sequence": ("in_order", "yield from declaring_race(table)", "pass"),
        "declare.not-the-caller": (
            "going_out",
            "yield from deer_shuffle(table, seat)",
            "yield from ()",
        ),
        "bomb.nobody-out": (
            "bomb",
            '    table.tell("bombed", seat=fool, clause="bomb.no',
            '    table.race.seats.pop(); table.tell("bombed", seat=fool, clause="bomb.no',
        ),
        "end.titles": ("end", "[order.index(seat) for seat in table.seats]", "order[::-1]"),
    },
}


@cache
def changes_by_clause(game):
    changes = {
        clause: [(f"{game}.{module}", right, wrong)]
        for clause, (module, right, wrong) in WRITTEN[game].items()
    }
    for mutant in mutants():
        if game in mutant.games:
            changes.setdefault(mutant.clause, []).append(mutant.change)
    return changes


@cache
def client_with(game, change):
    return PythonClient(game, engines(*change)[game])


def shows(game, change, examples, level):
    """Say whether a changed spec fails one of these examples, other than by raising."""
    client = client_with(game, change)
    with time_limit(0.5):
        failures = [check_case(client, each, level, Prober()) for each in examples]
    return any(failure and "raised" not in str(failure.actual) for failure in failures)


@pytest.mark.parametrize(("level", "is_complete"), [(1, True), (2, False), (3, True)])
def test_each_clause_that_is_ok_has_a_fault_that_its_own_examples_show(game, level, is_complete):
    only = None if is_complete else ONE_SET[game.name]
    suite = run_suite(game.name, (), level, only, referee=is_complete, kinds=["example"])
    examples, _ = fitted_cases(game, suite.claims[game.name], "example")
    ok = [clause for clause, verdict in verdicts(suite, game.name).items() if verdict == "ok"]
    assert len(ok) > 20
    unshown = []
    for clause in ok:
        own = [each for each in examples if each["clause"] == clause]
        changes = changes_by_clause(game.name).get(clause, [])
        if not any(shows(game.name, change, own, level) for change in changes):
            unshown.append(clause)
    assert not unshown, " ".join(unshown)


def test_every_clause_that_can_change_play_has_an_example_for_level_1(game):
    clauses = [each for each in RULEBOOKS[game.name].clauses.values() if each.examples]
    assert {each.id for each in clauses if lowest_level(each) > 1} <= SHOWING | REFUSING


def test_no_fault_in_what_is_only_shown_changes_play(game):
    suite = run_suite(game.name, (), 1, kinds=["example"])
    examples, _ = fitted_cases(game, suite.claims[game.name], "example")
    changes = [each for clause in SHOWING for each in changes_by_clause(game.name).get(clause, [])]
    assert changes
    for change in changes:
        client = client_with(game.name, change)
        assert not any(check_case(client, each, 1, Prober()) for each in examples)


def test_what_an_engine_lacks_is_not_ok(game):
    suite = run_suite(game.name, (), 2, referee=False, kinds=["example", "count", "pair", "game"])
    said = verdicts(suite, game.name)
    lacking = SHOWING | {
        "position.at-rest",
        "position.lawful",
        "position.first-step",
        "end.forfeit",
    }
    assert {said[clause].partition(":")[0] for clause in lacking & said.keys()} == {"not tested"}


def test_pairs_alone_pass_no_clause(game):
    """They compare the engine only with itself."""
    assert "ok" not in verdicts(run_suite(game.name, kinds=["pair"]), game.name).values()
