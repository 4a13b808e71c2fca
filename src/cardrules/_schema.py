"""JSON Schemas, read off the same classes that `to_json` reads."""

from enum import Enum
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from attrs import fields

from cardrules._core.game import Game
from cardrules._core.values import Event, Options, later_options
from cardrules._games import find_game

Schema = dict[str, object]

_SIMPLE: dict[object, Schema] = {
    int: {"type": "integer", "minimum": 0},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
}


def json_schema(game: Game | ModuleType | str) -> dict[str, Any]:
    """A game's JSON Schema. Its `$defs` hold `Options`, `Turn`, `Action`, `View`, `Event` and
    `Outcome`, and the whole accepts any of them.
    """
    game = find_game(game)
    verbs = "|".join(sorted({step.verb for step in game.rules.notation.steps}))
    defs: Schema = {
        "Action": {"type": "string", "pattern": rf"^(\*|[0-9]+) ({verbs})( [a-z0-9-]+,?)*$"}
    }
    _schema(game.view_type, defs)
    defs["Event"] = {"oneOf": [_schema(kind, defs) for kind in game.event_types]}
    sendable = ("Options", "Turn", "Action", "View", "Event", "Outcome")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules: {game.name}",
        "anyOf": [_reference(name) for name in sendable],
        "$defs": dict(sorted(defs.items())),
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _schema(kind: Any, defs: Schema) -> Schema:
    origin, args = get_origin(kind), get_args(kind)
    if kind in _SIMPLE:
        return dict(_SIMPLE[kind])
    if origin is tuple:
        return {"type": "array", "items": _schema(args[0], defs)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(arg, defs) for arg in args]}
    if origin is Literal:
        return {"enum": list(args)}
    if kind.__name__ not in defs:
        shape = {"enum": [*map(str, kind)]} if issubclass(kind, Enum) else _object(kind, defs)
        defs[kind.__name__] = {"description": " ".join(kind.__doc__.split()), **shape}
    return _reference(kind.__name__)


def _object(kind: Any, defs: Schema) -> Schema:
    hints, later = get_type_hints(kind), later_options(kind()) if issubclass(kind, Options) else ()
    parts: Schema = {"type": {"const": kind.type}} if issubclass(kind, Event) else {}
    parts |= {field.name: _schema(hints[field.name], defs) for field in fields(kind)}
    return {
        "type": "object",
        "properties": parts,
        "required": [name for name in parts if name not in later],
        "additionalProperties": False,
    }
