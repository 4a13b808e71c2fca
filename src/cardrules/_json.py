"""A game's JSON: reading it back, and its schema."""

from functools import cache
from types import ModuleType
from typing import Any, TypeVar

from cardrules._core.actions import Action
from cardrules._core.checks import one_of
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.shapes import Schema, Shape, shape_of, wrong
from cardrules._core.values import Event, Options, Outcome, Turn, View, unfitting
from cardrules._games import find_game
from cardrules._interfaces.whole_game import AnyGame

T = TypeVar("T", bound=Options | Turn | Action | View | Event | Outcome)


@cache
def _shapes(game: AnyGame) -> dict[type, Shape]:
    asks: Any = game.asks
    hints = {
        Options: type(game.options()),
        Turn: Turn[asks],
        View: game.view_type,
        Outcome: Outcome,
    }
    return {kind: shape_of(hint) for kind, hint in hints.items()}


@cache
def _events(game: AnyGame) -> dict[object, Shape]:
    return {kind.type: shape_of(hint) for kind, hint in game.event_types.items()}


def from_json(game: Game | ModuleType | str, kind: type[T], data: object) -> T:
    """The inverse of `to_json`, for one value. `kind` is `View`, `Event`, `Options`, `Turn`,
    `Outcome` or `Action`, or one of the game's own classes, such as `babakobuta.View`.

    What does not fit raises `UsageError`, with its place. Keys that we do not know are ignored.
    """
    game = find_game(game)
    bases = [
        each
        for each in (*_shapes(game), Event, Action)
        if isinstance(kind, type) and issubclass(kind, each)
    ]
    if not bases:
        raise UsageError(f"kind must be a class such as View or Event, not {quoted(kind)}.")
    base, name = bases[0], bases[0].__name__.lower()
    value: object
    if base is Action:
        if not isinstance(data, str):
            raise wrong(name, "text", data)
        value = game.parse(data)
    elif base is Event:
        if not isinstance(data, dict):
            raise wrong(name, "an object", data)
        tag = one_of("type of event", data.get("type"), map(str, _events(game)))
        value = _events(game)[tag].read(data, name)
    else:
        value = _shapes(game)[base].read(data, name)
    if isinstance(value, View) and (field := unfitting(value)):
        raise UsageError(f"view.{field} does not suit a game of {value.options.players}.")
    if not isinstance(value, kind):
        raise UsageError(
            f"This is {game.name}'s {type(value).__name__}, not the {kind.__name__} asked for."
        )
    return value


def json_schema(game: Game | ModuleType | str) -> dict[str, Any]:
    """A game's JSON Schema. Its `$defs` hold `Options`, `Turn`, `Action`, `View`, `Event` and
    `Outcome`, and the whole accepts any of them. It allows the keys and kinds of event that a
    later release may add.
    """
    game = find_game(game)
    verbs = "|".join(sorted({step.verb for step in game.rules.notation.steps}))
    defs: Schema = {
        "Action": {
            "description": "One step, as it is written in a record.",
            "type": "string",
            "pattern": rf"^(\*|[0-9]+) ({verbs})( [a-z0-9-]+,?)*$",
        }
    }
    for shape in _shapes(game).values():
        shape.schema(defs)
    later = {
        "description": "A kind of event from a later release. Ignore it.",
        "type": "object",
        "properties": {"type": {"type": "string", "not": {"enum": list(_events(game))}}},
        "required": ["type"],
    }
    defs["Event"] = {
        "description": "Something that a seat perceived.",
        "oneOf": [*(shape.schema(defs) for shape in _events(game).values()), later],
    }
    sendable = ("Options", "Turn", "Action", "View", "Event", "Outcome")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules: {game.name}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in sendable],
        "$defs": dict(sorted(defs.items())),
    }
