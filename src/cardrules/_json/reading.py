"""Reading JSON back into values, with cattrs.

The hooks here refuse what cattrs' own would convert, such as "1" for a number.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from types import ModuleType
from typing import Any, Literal, TypeGuard, TypeVar, get_args, get_origin, get_type_hints

from attrs import fields_dict, has
from cattrs import BaseConverter, BaseValidationError, Converter, transform_error
from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.gen import make_dict_structure_fn

from cardrules._core.actions import Action
from cardrules._core.card_game import AnyGame
from cardrules._core.checks import one_of
from cardrules._core.errors import NotationError, UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.json_writing import is_array
from cardrules._core.values import Event, Options, Outcome, Standing, Turn, View, unsuitable_field
from cardrules._games import find_game
from cardrules._json.constraints import longest
from cardrules._json.schemas import LARGEST, sendable
from cardrules_spec import RULEBOOKS

T = TypeVar("T", bound=Options | Turn | Action | View | Event | Outcome | Standing)
#: A cattrs hook: it takes JSON data and a type hint, and gives the value.
Reader = Callable[[object, object], object]


def from_json(game: Game | ModuleType | str, kind: type[T], data: object) -> T:
    """Read one value back from the data that `to_json` gave.

    `kind` is `View`, `Event`, `Options`, `Turn`, `Outcome`, `Standing` or `Action`, or one of the
    game's own classes, such as `babakobuta.View`.

    What does not fit raises `UsageError`, with its place. Keys that we do not know are ignored.
    """
    game = find_game(game)
    hints = sendable(game)
    bases = [base for base in (*hints, Event, Action) if _is_kind_of(kind, base)]
    if not bases:
        raise UsageError(f"kind must be a class such as View or Event, not {quoted(kind)}.")
    base = bases[0]
    name = base.__name__.lower()
    value: object
    if base is Action:
        text = _read(game, data, str, name)
        value = game.parse(text)
        if not re.fullmatch(RULEBOOKS[game.name].grammar.pattern, text):
            raise NotationError(f"In JSON, a step is spelt as `str` gives it, not {quoted(text)}.")
    elif base is Event:
        if not isinstance(data, dict):
            raise UsageError(f"{name} {_wrong('an object', data)}")
        events = {each.type: hint for each, hint in game.event_types.items()}
        value = _read(game, data, events[one_of("type of event", data.get("type"), events)], name)
    else:
        value = _read(game, data, hints[base], name)
    if isinstance(value, View) and (field := unsuitable_field(value)):
        raise UsageError(f"view.{field} does not suit a game of {value.options.players}.")
    if not isinstance(value, kind):
        raise UsageError(
            f"This is {game.name}'s {type(value).__name__}, not the {kind.__name__} asked for."
        )
    return value


def _read(game: AnyGame, data: object, hint: Any, name: str) -> Any:
    """Read data as the type `hint`.

    An error names the first place at fault as a path from `name`, such as `view.hands[0]`.
    """
    try:
        return _converter(game).structure(data, hint)
    except (UsageError, BaseValidationError) as error:
        first, *_ = transform_error(error, name, lambda cause, kind: str(cause))
        complaint, _, place = first.rpartition(" @ ")  # as cattrs words it
        raise UsageError(f"{place} {complaint}") from None


def _is_kind_of(hint: object, base: type) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


def _wrong(wanted: str, data: object) -> UsageError:
    return UsageError(f"must be {wanted}, not {quoted(data)}.")


@cache
def _converter(game: AnyGame) -> Converter:
    """Make a cattrs converter for this game, with a strict hook for each kind of type."""
    converter = Converter()
    converter.register_structure_hook(int, _int)
    converter.register_structure_hook(float, _float)
    converter.register_structure_hook(bool, _exactly(bool, "true or false"))
    converter.register_structure_hook(str, _exactly(str, "text"))
    converter.register_structure_hook(StrEnum, _word)
    converter.register_structure_hook_func(_is_literal, _word)
    register = converter.register_structure_hook_factory
    register(is_array, _array)
    register(_is_object, lambda hint, converter: _object(game, hint, converter))
    return converter


def _is_number(data: object) -> TypeGuard[float]:
    return type(data) in (int, float)


def _int(data: object, hint: object) -> int:
    """Read a whole number. JSON has one kind of number, so 1.0 is whole."""
    if not _is_number(data) or not 0 <= data <= LARGEST or data % 1 != 0:
        raise _wrong(f"a whole number from 0 to {LARGEST}", data)
    return int(data)


def _float(data: object, hint: object) -> float:
    if not _is_number(data) or not 0 <= data <= LARGEST:
        raise _wrong(f"a number from 0 to {LARGEST}", data)
    return float(data)


def _exactly(kind: type, wanted: str) -> Reader:
    """Make a hook that takes only this very type."""

    def read(data: object, hint: object) -> object:
        if type(data) is not kind:
            raise _wrong(wanted, data)
        return data

    return read


def _is_literal(hint: object) -> bool:
    return get_origin(hint) is Literal


def _word(data: object, hint: Any) -> object:
    """Read one of the words of an enum or a `Literal`."""
    words = get_args(hint) or hint  # a `Literal`'s arguments, or an enum's members
    for word in words:
        if word == data:
            return word
    raise _wrong(f"one of {', '.join(words)}", data)


def _array(hint: Any, converter: BaseConverter) -> Reader:
    """Make a hook that reads an array as a tuple."""
    read_items = homogenous_tuple_structure_factory(hint, converter)

    def read(data: object, hint: object) -> object:
        if not isinstance(data, list):
            raise _wrong("an array", data)
        return read_items(data, hint)

    return read


def _is_object(hint: Any) -> bool:
    return has(get_origin(hint) or hint)


def _check_lengths(name: str, data: object, most: tuple[int, ...]) -> None:
    """Check that the field `name` has no array that is too long. `most` has a limit by depth."""
    if most and isinstance(data, list):
        if len(data) > most[0]:
            raise UsageError(f"has {len(data)} items in {name!r}, which holds {most[0]} at most.")
        for item in data:
            _check_lengths(name, item, most[1:])


def _object(game: AnyGame, hint: Any, converter: BaseConverter) -> Reader:
    """Make a hook that reads an object as an attrs class. Every field must be there."""
    kind = get_origin(hint) or hint
    hints = get_type_hints(kind)
    limits = {name: longest(game, name, hints[name]) for name in fields_dict(kind)}
    read_fields = make_dict_structure_fn(hint, converter)

    def read(data: object, hint: object) -> object:
        if not isinstance(data, dict):
            raise _wrong("an object", data)
        # Unknown keys may be a later release's, and are ignored, but not an option: it would
        # change the rules.
        if issubclass(kind, Options) and (unknown := data.keys() - limits):
            raise UsageError(f"has the unknown option {quoted(unknown.pop())}.")
        for name, most in limits.items():
            if name not in data:
                raise UsageError(f"has no {name!r}.")
            _check_lengths(name, data[name], most)
        return read_fields(data, hint)

    return read
