"""A game's JSON Schema, from a walk over its types."""

import re
from collections import defaultdict
from contextlib import suppress
from enum import Enum
from inspect import getsource
from types import ModuleType, NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from attrs import fields_dict

from cardrules._core.card_game import AnyGame
from cardrules._core.game import Game
from cardrules._core.notation import MAX_LENGTH
from cardrules._core.values import AsksT, Declined, Event, Options, Outcome, Standing, Turn, View
from cardrules._games import find_game
from cardrules._json import constraints
from cardrules_spec import RULEBOOKS

Schema = dict[str, object]
LARGEST = 10**9  # a standing counts games, and a match may be long
_PLAIN: dict[object, Schema] = {
    int: {"type": "integer", "minimum": 0, "maximum": LARGEST},
    float: {"type": "number", "minimum": 0, "maximum": LARGEST},
    bool: {"type": "boolean"},
    str: {"type": "string"},
}
_ERROR: Schema = {
    "description": "Why something was refused.",
    "type": "object",
    "properties": {
        "error": {"description": "Why, in a sentence.", "type": "string"},
        "type": {"description": "The name of the error's class.", "type": "string"},
        "clause": {"description": "The clause that a step breaks.", "type": ["string", "null"]},
    },
    "required": ["error", "type", "clause"],
}
#: A field of a class, with any `#:` comment above it or beside it.
_FIELD = re.compile(r"(?m)(?P<above>(?:^    #:.*\n)*)^    (?P<name>\w+): [^#\n]*(?P<beside>#:.*)?$")


def sendable(game: AnyGame) -> dict[type, object]:
    """By its base class, this game's type of each value that is sent, but actions and events."""
    asks: Any = game.asks
    return {
        Options: type(game.options()),
        Turn: Turn[asks],
        View: game.view_type,
        Outcome: Outcome,
        Standing: Standing,
    }


def json_schema(game: Game | ModuleType | str) -> dict[str, Any]:
    """A game's JSON Schema. Its `$defs` hold `Options`, `Turn`, `Action`, `View`, `Event`,
    `Outcome`, `Standing` and `Error`, and the whole accepts any of them. It allows the keys and
    kinds of event that a later release may add.
    """
    game = find_game(game)
    walk = _Walk(game)
    for hint in sendable(game).values():
        walk.schema(hint)
    walk.defs["Action"] = {
        "description": "One step, as it is written in a record.",
        "type": "string",
        "pattern": RULEBOOKS[game.name].grammar.pattern,
        "maxLength": MAX_LENGTH,
    }
    known = [kind.type for kind in game.event_types]
    unknown = {
        "description": "A kind of event from a later release. Ignore it.",
        "type": "object",
        "properties": {"type": {"type": "string", "not": {"enum": known}}},
        "required": ["type"],
    }
    walk.defs["Event"] = {
        "description": "Something that a seat perceived.",
        "oneOf": [*map(walk.schema, game.event_types.values()), unknown],
    }
    walk.defs["Options"] |= {"additionalProperties": False, **constraints.on_options(game)}
    walk.defs["View"] |= constraints.on_views(game)
    walk.defs["Error"] = _ERROR
    names = ("Options", "Turn", "Action", "View", "Event", "Outcome", "Standing", "Error")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules: {game.name}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in names],
        "$defs": dict(sorted(walk.defs.items())),
    }


class _Walk:
    """It defines each class once, as it meets it."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.defs: dict[str, Schema] = {}

    def schema(self, hint: Any, asks: object = None) -> Schema:
        """`asks` is what our one type variable stands for, if not all of the game's questions."""
        kind = get_origin(hint) or hint
        arguments = get_args(hint)
        if hint is AsksT:
            return self.schema(asks or self.game.asks)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if kind is Literal:
            return {"enum": list(arguments)}
        if kind is tuple:
            return {"type": "array", "items": self.schema(arguments[0])}
        if NoneType in arguments:
            return {"anyOf": [self.schema(arguments[0], asks), {"type": "null"}]}
        if kind.__name__ not in self.defs:
            if issubclass(kind, Enum):
                body: Schema = {"enum": [member.value for member in kind]}
            else:
                body = self._object(kind, arguments[0] if issubclass(kind, Declined) else None)
            self.defs[kind.__name__] = {"description": " ".join(kind.__doc__.split()), **body}
        return {"$ref": f"#/$defs/{kind.__name__}"}

    def _object(self, kind: type, asks: object) -> Schema:
        hints = get_type_hints(kind)
        about = _descriptions(kind)
        properties: dict[str, Any] = {}
        if issubclass(kind, Event):
            properties["type"] = {"description": "Which kind of event this is.", "const": kind.type}
        for name in fields_dict(kind):
            properties[name] = {"description": about[name], **self.schema(hints[name], asks)}
            array = properties[name]
            for most in constraints.longest(self.game, name, hints[name]):
                array["maxItems"] = most
                array = array["items"]
        return {"type": "object", "properties": properties, "required": list(properties)}


def _descriptions(kind: type) -> dict[str, str]:
    """Each field's `#:` comment, which the API reference shows too."""
    found: dict[str, str] = defaultdict(str)
    for base in reversed(kind.__mro__):
        with suppress(OSError, TypeError):  # it has no source
            for field in _FIELD.finditer(getsource(base)):
                comment = field["above"] + (field["beside"] or "")
                if comment:
                    found[field["name"]] = " ".join(comment.replace("#:", "").split())
    return found
