import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import (
    Event,
    Narrator,
    Table,
    Turn,
    UsageError,
    View,
    babakobuta,
    bots,
    from_json,
    json_schema,
    to_json,
)
from tests.support.playing import played_on, steered_games, viewers


def validator(game, name):
    return Draft202012Validator({"$defs": json_schema(game)["$defs"], "$ref": f"#/$defs/{name}"})


def test_the_schema_is_one(game):
    Draft202012Validator.check_schema(json.loads(json.dumps(json_schema(game))))


def test_all_that_is_sent_fits_the_schema(game):
    sent = {name: {} for name in ("Options", "Turn", "Action", "View", "Event", "Outcome")}
    for options, steps in steered_games(game, 60):
        assert game.options(**json.loads(json.dumps(to_json(options)))) == options
        sent["Options"][options] = options
        # One value of each shape is enough.
        for _, action, step in steps:
            turn = game.turn(step.state)
            sent["Action"][type(action)], sent["Turn"][turn.asks] = action, turn
            sent["View"][turn.asks, "all"] = game.reveal(step.state)
            for viewer in viewers(options)[-2:]:
                sent["View"][turn.asks, viewer is None] = game.view(step.state, viewer)
                sent["Event"] |= {(each.type, viewer): each for each in step.events(viewer)}
            if outcome := game.outcome(step.state):
                sent["Outcome"][outcome.reason] = outcome
    for name, values in sent.items():
        check = validator(game, name)
        assert values
        for value in values.values():
            check.validate(data := json.loads(json.dumps(to_json(value))))
            assert repr(data) == repr(to_json(value))  # no enum or tuple is left in it
            assert from_json(game, getattr(cardrules, name), data) == value
    kinds = json_schema(game)["$defs"]["Event"]["oneOf"]
    assert len({kind for kind, _ in sent["Event"]}) == len(kinds) - 1  # one is for later kinds


def test_the_schema_refuses_what_is_wrong_and_allows_what_may_be_added(game):
    view, check = to_json(game.view(game.start(), 0)), validator(game, "View")
    assert check.is_valid(view | {"later": 1})
    for wrong in (view | {"seat": "0"}, {"seat": 0}, view | {"turn": view["turn"] | {"asks": "x"}}):
        assert not check.is_valid(wrong)
    check = validator(game, "Event")
    assert check.is_valid({"type": "from-the-future"})
    assert not check.is_valid({"type": "declined", "seat": 0, "question": "call"})


def test_every_field_is_described(game):
    for name, definition in json_schema(game)["$defs"].items():
        assert definition["description"], name
        for field, schema in definition.get("properties", {}).items():
            assert schema["description"].endswith("."), (name, field)


def test_a_client_can_use_what_it_received(game):
    table = played_on(Table(game, seed=1), 9)
    seat = table.turn.seats[0]
    sent = json.loads(
        json.dumps(to_json([table.view(seat), table.log(seat), table.legal_actions(seat)]))
    )
    view = from_json(game, View, sent[0] | {"later": 1})
    log = [tuple(from_json(game, Event, each) for each in events) for events in sent[1]]
    legal = [from_json(game, cardrules.Action, each) for each in sent[2]]
    assert Narrator(game).text(view) == str(table.view(seat))
    assert (
        bots.Beliefs(view.options, seat, log).odds()
        == bots.Beliefs(table.options, seat, table.log(seat)).odds()
    )
    assert bots.create("greedy").choose(view, log, legal, Random(0)) in table.legal_actions(seat)


def test_json_is_never_shared_with_the_library(game):
    table = Table(game, seed=1)
    legal = table.legal_actions(table.turn.seats[0])
    to_json(legal).clear()
    assert len(to_json(legal)) == len(legal)


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        (View, {"day": "1"}, r"view\.day must be a whole number"),
        (View, {"day": True}, r"view\.day must be"),
        (View, {"placed": [["stone"], []]}, r"view\.placed\[0\]\[0\] must be one of straw"),
        (View, {"pigs": [3]}, r"view\.pigs does not suit a game of 2"),
        (View, {"seat": 2}, r"view\.seat does not suit"),
        (View, {"turn": {"kind": "single", "seats": [0]}}, r"view\.turn has no 'asks'"),
        (View, {"options": {"secret": True}}, "unknown option 'secret'"),
        (Event, {}, "Expected a type of event"),
        (Event, {"type": "wolf-come"}, "Did you mean 'wolf-came'"),
        (babakobuta.events.Drew, {"type": "wolves-laid"}, "not the Drew asked for"),
        (Turn, {"kind": "single", "seats": [0], "asks": "flip"}, r"turn\.asks must be one of"),
        (dict, {}, "kind must be"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_place(kind, change, cause):
    with pytest.raises(UsageError, match=cause):
        from_json(babakobuta, kind, to_json(Table(babakobuta).view(0)) | change)
