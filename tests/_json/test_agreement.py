"""The schemas and `from_json` accept the same values."""

import json
from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import cardrules
from cardrules import GAMES, CardRulesError, Table, bots, from_json, json_schema, to_json

KINDS = ("Options", "Turn", "Action", "View", "Event", "Outcome", "Standing")
ODD = [None, True, 0, 1, 1.0, 0.5, 2, 3, 7, 8, 99, -1, 10**10, "", "deer", "0 CALL umashi", [], {}]


@cache
def validator(name, kind):
    return Draft202012Validator({"$ref": f"#/$defs/{kind}", "$defs": json_schema(name)["$defs"]})


@cache
def samples(name, kind):
    table = Table(name, seed=3)
    players = dict.fromkeys(range(table.options.players), bots.create("random"))
    found = []
    while table.outcome is None:
        table = bots.let_play(
            table, players, cardrules._core.randomness.generator(table.moment), moves=1
        )
        found += [table.options, table.turn, table.view(0), table.outcome, table.history[-1]]
        found += [*table.events(0), *table.standings]
    found += [*table.history, table.next_game().options]
    distinct = {json.dumps(to_json(v)) for v in found if isinstance(v, getattr(cardrules, kind))}
    return [json.loads(each) for each in sorted(distinct)]


def spoilt(value, draw):
    """With one change, at any depth."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 5)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        if key != "type":  # the schema lets a later release add kinds of event
            value[key] = spoilt(value[key], draw)
        return value
    if isinstance(value, list):
        return draw(st.sampled_from([value[1:], value + value[:1], value * 9, None]))
    if isinstance(value, dict):
        return draw(st.sampled_from([value | {"new": 1}, dict(list(value.items())[:-1]), None]))
    if isinstance(value, str):
        return draw(st.sampled_from([f"{value} 1", value.rpartition(" ")[0], value.upper(), 1]))
    return draw(st.sampled_from(ODD))


def accepted(name, kind, data):
    try:
        from_json(name, getattr(cardrules, kind), data)
    except CardRulesError:
        return False
    return True


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=120)
@given(data=st.data())
def test_they_agree(name, kind, data):
    sample = data.draw(st.sampled_from(samples(name, kind)))
    assert accepted(name, kind, sample)
    value = spoilt(deepcopy(sample), data.draw)
    assert validator(name, kind).is_valid(value) == accepted(name, kind, value)


@pytest.mark.parametrize("change", [{"players": 99}, {"genius": 0}, {"genius": 1, "fool": 1}])
def test_impossible_options_are_invalid(change):
    options = to_json(GAMES["bakabakashika"].options()) | change
    assert not validator("bakabakashika", "Options").is_valid(options)


def test_a_hand_of_thousands_is_refused(game):
    view = to_json(Table(game).view(0))
    view["hands"][0]["inward"] = [None] * 5000
    with pytest.raises(CardRulesError, match="5000 items in 'inward'"):
        from_json(game, cardrules.View, view)


def test_errors_and_scores_can_be_sent():
    table = Table("babakobuta", chance=["* first 0"])
    for step, error, clause in [
        ("draw 9", "IllegalAction", "trade.choice"),
        ("banana", "NotationError", None),
    ]:
        with pytest.raises(CardRulesError) as refusal:
            table.play(0, step)
        sent = to_json(refusal.value)
        assert (sent["type"], sent["clause"]) == (error, clause)
        assert validator("babakobuta", "Error").is_valid(sent)
    scores = bots.move_scores(table.view(0), table.log(0), table.legal_actions(0))
    assert json.loads(json.dumps(to_json(scores))) == {str(k): v for k, v in scores.items()}
