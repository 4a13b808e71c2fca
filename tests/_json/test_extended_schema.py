"""Another package can add its own `TypedDict`s to a game's schema."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

import pytest
from jsonschema import Draft202012Validator

from cardrules import Table, json_schema, to_json
from cardrules._json.schemas import SchemaRef, extended_schema

Step = Annotated[str, SchemaRef("Action")]


class Sender(TypedDict):
    """Whoever sent it."""

    name: str | None
    kind: Literal["person", "bot"] | None


class Letter(TypedDict):
    """What a seat
    is sent.
    """

    #: The seat's own,
    #: as it is now.
    view: Annotated[dict[str, Any], SchemaRef("View")]
    log: list[list[Annotated[dict[str, Any], SchemaRef("Event")]]]  #: 出来事, step by step.
    held: Step | None  # no description
    senders: list[Sender]
    extra: NotRequired[dict[str, Any]]
    hint: NotRequired[Step]


def test_each_kind_of_hint_is_described(game):
    definitions = extended_schema(game, Letter)["$defs"]
    action, null = {"$ref": "#/$defs/Action"}, {"type": "null"}
    assert definitions["Letter"] == {
        "description": "What a seat is sent.",
        "type": "object",
        "properties": {
            "view": {"description": "The seat's own, as it is now.", "$ref": "#/$defs/View"},
            "log": {
                "description": "出来事, step by step.",
                "type": "array",
                "items": {"type": "array", "items": {"$ref": "#/$defs/Event"}},
            },
            "held": {"anyOf": [action, null]},
            "senders": {"type": "array", "items": {"$ref": "#/$defs/Sender"}},
            "extra": {"type": "object"},
            "hint": action,
        },
        "required": ["view", "log", "held", "senders"],
    }
    assert definitions["Sender"]["properties"] == {
        "name": {"anyOf": [{"type": "string"}, null]},
        "kind": {"anyOf": [{"enum": ["person", "bot"]}, null]},
    }


def test_the_games_own_definitions_stay_as_they_are(game):
    own, extended = json_schema(game), extended_schema(game, Letter)
    assert extended["anyOf"] == [*own["anyOf"], {"$ref": "#/$defs/Letter"}]
    del extended["$defs"]["Letter"], extended["$defs"]["Sender"]
    assert extended["$defs"] == own["$defs"]


def test_the_whole_accepts_such_a_value_and_checks_the_games_values_in_it(game):
    schema = extended_schema(game, Letter)
    Draft202012Validator.check_schema(schema)
    check, table = Draft202012Validator(schema), Table(game, seed=1)
    letter = to_json({"view": table.view(0), "log": table.log(0), "held": None, "senders": []})
    assert check.is_valid(letter)
    for wrong in ({"view": {}}, {"held": "no step"}, {"senders": [{"name": "Ann"}]}):
        assert not check.is_valid(letter | wrong)


def test_a_reference_to_nothing_is_refused(game):
    class Misspelt(TypedDict):
        view: Annotated[dict[str, Any], SchemaRef("Veiw")]

    with pytest.raises(LookupError, match="'Veiw'"):
        extended_schema(game, Misspelt)
