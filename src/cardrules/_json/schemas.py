"""A game's JSON Schema, from a walk over its types.

A class's docstring becomes its description, and so does each field's `#:` comment.
"""

import ast
import inspect
from enum import Enum
from textwrap import dedent
from types import ModuleType, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from attrs import fields_dict, frozen

from cardrules._core.card_game import AnyGame
from cardrules._core.game import Game
from cardrules._core.json_writing import Json
from cardrules._core.notation import MAX_LENGTH
from cardrules._core.values import AsksT, Declined, Event, Options, Outcome, Standing, Turn, View
from cardrules._games import find_game
from cardrules._json import constraints
from cardrules_spec import RULEBOOKS

LARGEST = 10**9  # a standing counts games, and a match may be long
_PLAIN: dict[object, Json] = {
    int: {"type": "integer", "minimum": 0, "maximum": LARGEST},
    float: {"type": "number", "minimum": 0, "maximum": LARGEST},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
}
_ERROR: Json = {
    "description": "Why something was refused.",
    "type": "object",
    "properties": {
        "error": {"description": "Why, in a sentence.", "type": "string"},
        "type": {"description": "The name of the error's class.", "type": "string"},
        "clause": {"description": "The clause that a step breaks.", "type": ["string", "null"]},
    },
    "required": ["error", "type", "clause"],
}


@frozen
class SchemaRef:
    """Marks JSON data as one of a game's own definitions: `Annotated[Json, SchemaRef("View")]`."""

    name: str  #: A key of `$defs` in the game's schema.


def sendable(game: AnyGame) -> dict[type, object]:
    """Give this game's type of each value that is sent, by its base class.

    Actions and events are left out, since each has many classes.
    """
    asks: Any = game.asks
    return {
        Options: type(game.options()),
        Turn: Turn[asks],
        View: game.view_type,
        Outcome: Outcome,
        Standing: Standing,
    }


def json_schema(game: Game | ModuleType | str) -> dict[str, Any]:
    """Make a game's JSON Schema.

    Its `$defs` hold `Options`, `Turn`, `Action`, `View`, `Event`, `Outcome`, `Standing` and
    `Error`, and the whole accepts any of them. It allows the keys and kinds of event that a later
    release may add.
    """
    return extended_schema(game)


def extended_schema(game: Game | ModuleType | str, *typed_dicts: type) -> Json:
    """Make a game's JSON Schema, with these `TypedDict`s too. The whole accepts any of them.

    Each is defined under its class's name, and so is any `TypedDict` inside it. A field that holds
    one of the game's own values says which with `SchemaRef`.
    """
    walk = _Walk(find_game(game))
    _define_the_game(walk)
    names = ("Options", "Turn", "Action", "View", "Event", "Outcome", "Standing", "Error")
    accepted = [*map(_reference, names), *map(walk.schema, typed_dicts)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules: {walk.game.name}",
        "anyOf": accepted,
        "$defs": dict(sorted(walk.defs.items())),
    }


def _define_the_game(walk: "_Walk") -> None:
    """Define every value that the game sends."""
    game = walk.game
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


def _reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


class _Walk:
    """A walk over type hints, which defines each class in `defs` when it first meets it."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.defs: dict[str, Json] = {}

    def schema(self, hint: Any, asks: object = None) -> Json:
        """Give the schema of a type hint.

        `asks` is the type to put in place of `AsksT`. By default it is all the game's questions.
        """
        kind = get_origin(hint) or hint
        arguments = get_args(hint)
        if hint is AsksT:
            return self.schema(asks or self.game.asks)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if kind is Annotated:
            return self._annotated(*arguments)
        if kind is NotRequired:
            return self.schema(arguments[0])
        if kind is Literal:
            return {"enum": list(arguments)}
        if kind in (tuple, list):
            return {"type": "array", "items": self.schema(arguments[0])}
        if kind is dict:
            return {"type": "object"}
        if kind in (Union, UnionType):
            return {"anyOf": [self.schema(each, asks) for each in arguments]}
        if kind.__name__ not in self.defs:
            self.defs[kind.__name__] = self._definition(kind, arguments)
        return _reference(kind.__name__)

    def _annotated(self, hint: object, *notes: object) -> Json:
        """Give the schema of `Annotated[hint, *notes]`: what a `SchemaRef` names, or the hint's."""
        for note in notes:
            if isinstance(note, SchemaRef):
                if note.name not in self.defs:
                    raise LookupError(f"{self.game.name}'s schema defines no {note.name!r}.")
                return _reference(note.name)
        return self.schema(hint)

    def _definition(self, kind: type, arguments: tuple[object, ...]) -> Json:
        """Make a class's entry in `$defs`. `arguments` are those in its hint's square brackets."""
        body: Json
        if issubclass(kind, Enum):
            body = {"enum": [member.value for member in kind]}
        elif is_typeddict(kind):
            body = self._typed_dict(kind)
        else:
            asks = arguments[0] if issubclass(kind, Declined) else None  # what can be declined
            body = self._attrs_class(kind, asks)
        return {"description": " ".join((kind.__doc__ or "").split()), **body}

    def _typed_dict(self, kind: Any) -> Json:
        """Give the schema of a `TypedDict`, with each field's comment as its description."""
        comments = _field_comments(kind)
        properties = {}
        for name, hint in get_type_hints(kind, include_extras=True).items():
            described = {"description": comments[name]} if name in comments else {}
            properties[name] = described | self.schema(hint)
        required = [name for name in properties if name in kind.__required_keys__]
        return {"type": "object", "properties": properties, "required": required}

    def _attrs_class(self, kind: type, asks: object) -> Json:
        """Give the schema of an attrs class, with every field required. `asks` is for `schema`."""
        hints = get_type_hints(kind)
        comments = _field_comments(kind)
        properties: Json = {}
        if issubclass(kind, Event):
            properties["type"] = {"description": "Which kind of event this is.", "const": kind.type}
        for name in fields_dict(kind):
            schema = self.schema(hints[name], asks)
            properties[name] = {"description": comments.get(name, ""), **schema}
            # Limit the length of an array, then of the arrays inside it, and so on.
            array = properties[name]
            for most in constraints.longest(self.game, name, hints[name]):
                array["maxItems"] = most
                array = array["items"]
        return {"type": "object", "properties": properties, "required": list(properties)}


def _field_comments(kind: type) -> dict[str, str]:
    """Read each field's `#:` comment, which the API reference shows too, from the source."""
    comments = {}
    for base in reversed(kind.__mro__):
        if not inspect.get_annotations(base):
            continue
        try:
            source = dedent(inspect.getsource(base))
        except OSError:  # the program was shipped without its source
            continue
        [definition] = ast.parse(source).body
        for field in ast.iter_child_nodes(definition):
            match field:
                case ast.AnnAssign(target=ast.Name(name)):
                    if comment := _comment_on(field, source.splitlines()):
                        comments[name] = comment
    return comments


def _comment_on(field: ast.AnnAssign, lines: list[str]) -> str:
    """Join the `#:` comments on the lines just above a field and beside it."""
    first = field.lineno - 1  # as an index of `lines`
    while lines[first - 1].lstrip().startswith("#:"):
        first -= 1
    comments = [line.partition("#:")[2] for line in lines[first : field.end_lineno]]
    return " ".join(" ".join(comments).split())
