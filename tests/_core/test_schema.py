import json
from pathlib import Path

from jsonschema import Draft202012Validator

from cardrules import json_schema, to_json
from tests.support.playing import steered_games, viewers

PUBLISHED = Path(__file__).parents[2] / "docs" / "schemas"


def validator(game, name):
    return Draft202012Validator({"$defs": json_schema(game)["$defs"], "$ref": f"#/$defs/{name}"})


def test_the_published_schema_is_that_of_the_code(game):
    published = json.loads((PUBLISHED / f"{game.name}.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(published)
    assert published == json_schema(game)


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
            check.validate(json.loads(json.dumps(to_json(value))))
    kinds = json_schema(game)["$defs"]["Event"]["oneOf"]
    assert len({kind for kind, _ in sent["Event"]}) == len(kinds)


def test_the_schema_refuses_what_we_never_send(game):
    view, check = to_json(game.view(game.start(), 0)), validator(game, "View")
    assert check.is_valid(view)
    for wrong in (view | {"seat": "0"}, view | {"secret": 1}, {"seat": 0}):
        assert not check.is_valid(wrong)
