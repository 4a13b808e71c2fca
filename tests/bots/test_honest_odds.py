"""A hint is never certain and wrong, and is never given on a log that cannot be."""

import sys
from pathlib import Path
from random import Random

import pytest
from attrs import evolve, fields, has

from cardrules import UsageError
from cardrules.bakabakashika._beliefs import forward_backward, shuffles
from cardrules.bots import Beliefs
from tests.support.playing import steered_games

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from resampling import hard_table


def beliefs_at(seed, steps):
    table = hard_table(seed, steps)
    return Beliefs(table.options, 0, table.log(0))


def test_the_card_that_was_once_certainly_red():
    beliefs = beliefs_at(107, 500)
    assert beliefs.exact
    assert beliefs.odds()["field.23"] == pytest.approx(
        {"blue": 0.50, "deer": 0.34, "red": 0.17}, abs=0.005
    )


def test_an_estimate_says_so_and_rules_nothing_out(monkeypatch):
    exact = beliefs_at(107, 500).odds()
    monkeypatch.setattr(shuffles, "MOST_STATES", 20)
    beliefs = beliefs_at(107, 500)
    assert not beliefs.exact
    for place, odds in beliefs.odds().items():
        assert odds.keys() >= exact[place].keys()
        assert sum(odds.values()) == pytest.approx(1)


def test_thinning_keeps_every_expected_weight():
    weights, rng = forward_backward._normalised({n: n**2.0 for n in range(1, 13)}), Random(0)
    samples = [forward_backward._resampled(weights, 6, rng) for _ in range(3000)]
    assert {len(each) for each in samples} == {6}
    for account in range(3, 13):
        assert sum(each.get(account, 0) for each in samples) == pytest.approx(3000, rel=0.15)


def test_a_wrong_point_at_a_hand_whose_two_horses_are_known():
    """Its unseen cards cannot then both be deer."""
    assert beliefs_at(10, 400).odds()


def with_another_card(value, rng):
    """Every way to change one card in this value."""
    if type(value).__name__ in ("Card", "Wolf"):
        yield rng.choice([card for card in type(value) if card is not value])
    elif isinstance(value, tuple):
        for at, part in enumerate(value):
            yield from ((*value[:at], n, *value[at + 1 :]) for n in with_another_card(part, rng))
    elif has(type(value)):
        for name in (each.name for each in fields(type(value))):
            yield from (
                evolve(value, **{name: n}) for n in with_another_card(getattr(value, name), rng)
            )


def refuses(work, *arguments):
    try:
        work(*arguments)
    except UsageError as error:
        return str(error)
    return None


def test_beliefs_refuse_just_the_logs_that_resample_does(game):
    rng, verdicts = Random(0), []
    for options, steps in steered_games(game, 14, limit=45):
        log, beliefs = [], Beliefs(options, 0)
        for _, _, step in steps:
            changed = [*with_another_card(step.events(0), rng)]
            if changed and rng.random() < 0.3:
                wrong = [*log, rng.choice(changed)]
                verdicts.append(refuses(game.resample, options, 0, wrong, rng))
                assert refuses(Beliefs, options, 0, wrong) == verdicts[-1]
                if verdicts[-1]:
                    assert refuses(beliefs.observe, wrong[-1]) == verdicts[-1]
            log.append(step.events(0))
            beliefs.observe(log[-1])
    assert 0 < verdicts.count(None) < len(verdicts) - 10
