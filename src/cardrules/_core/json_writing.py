"""Values as plain JSON. A server spends most of its time here, so the hooks are tuned."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum
from functools import cache
from operator import attrgetter
from types import NoneType
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

from attrs import has as is_attrs_class

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.caching import by_identity
from cardrules._core.checks import as_whole_number
from cardrules._core.errors import BadValue, CardRulesError, UsageError, message_of, quoted
from cardrules._core.values import AsksT, Event, Options, Outcome, Standing, Turn, View

if TYPE_CHECKING:
    from cattrs import Converter

#: A JSON object.
Json = dict[str, Any]
#: Turns a value of one class into JSON data.
Writer = Callable[[Any], object]
_action_text: Callable[[object], str] = by_identity(str)  # the games reuse their actions


def to_json(value: object) -> Any:
    """Turn one of our values into data for `json.dumps`.

    It takes options, a turn, an action, a view, an event, an outcome, a standing or one of our
    errors, or lists and dicts of them. A state holds secrets, and is refused.
    """
    return _WRITERS[type(value)](value)


class _Writers(dict[type, Writer]):
    """The writer for each class, made when first needed. A dict is quicker to ask than a cache."""

    def __missing__(self, kind: type) -> Writer:
        return self.setdefault(kind, _writer(kind))


_WRITERS = _Writers()


def _writer(kind: type) -> Writer:
    """Choose or build the function that writes values of this class."""
    if issubclass(kind, tuple | list):
        return _array
    if issubclass(kind, dict):
        return _object
    if issubclass(kind, PlayerAction):
        return _action_text
    if issubclass(kind, Action):
        return str
    if issubclass(kind, CardRulesError):
        return _error
    if issubclass(kind, Event) and kind is not Event:
        write_fields = _converter().get_unstructure_hook(kind)
        tag = kind.type
        return lambda event: {"type": tag, **write_fields(event)}
    if issubclass(kind, Options | Turn | View | Outcome | Standing) and is_attrs_class(kind):
        return _converter().get_unstructure_hook(kind)
    if issubclass(kind, int | float | str | NoneType):
        return attrgetter("value") if issubclass(kind, Enum) else lambda value: value
    return _number


def _array(items: tuple[object, ...] | list[object]) -> list[object]:
    """Write a tuple or a list. The texts of a tuple of actions come from a cache."""
    are_actions = type(items) is tuple and items and isinstance(items[0], PlayerAction)
    if are_actions and (texts := _action_texts(items)):
        return list(texts)  # a copy, since the caller may change it
    return [_WRITERS[type(item)](item) for item in items]


@by_identity
def _action_texts(items: Sequence[object]) -> list[str] | None:
    """Write a tuple of actions, or give `None` if it holds anything else.

    The games hand out the same tuples of legal actions again and again.
    """
    if not all(isinstance(item, Action) for item in items):
        return None
    return list(map(_action_text, items))


def _object(items: dict[object, object]) -> dict[object, object]:
    return {_key(key): _WRITERS[type(item)](item) for key, item in items.items()}


def _key(key: object) -> object:
    """Write a dict's key, which must not come out as an array or an object."""
    written = to_json(key)
    if isinstance(written, list | dict):
        raise UsageError(f"A key in JSON is text or a number, not {quoted(key)}.")
    return written


def _error(error: CardRulesError) -> dict[str, object]:
    public_class = UsageError if type(error) is BadValue else type(error)
    return {
        "error": str(message_of(error)),
        "type": public_class.__name__,
        "clause": getattr(error, "clause", None),
    }


def _number(value: object) -> int:
    """Write a value of an unknown class, which must be a whole number such as NumPy's."""
    if (number := as_whole_number(value)) is None:
        raise UsageError(f"There is no JSON for {quoted(value)}. Send a view or events.")
    return number


@cache
def _converter() -> "Converter":
    """Make the cattrs converter, on first use: cattrs takes as long to import as a game does."""
    from cattrs import Converter
    from cattrs.fns import identity

    converter = Converter()

    def for_tuple(hint: object) -> Writer:
        """Make a writer for a tuple. Items that are JSON already are only copied."""
        write_item = converter.get_unstructure_hook(get_args(hint)[0])
        return list if write_item is identity else lambda items: [*map(write_item, items)]

    def for_enum(hint: object) -> Writer:
        """Make a writer for `E` or `E | None`: a look-up that gives a member's value, or `None`."""
        return {member: member.value for member in _enum_in(hint) or ()}.get

    converter.register_unstructure_hook(StrEnum, str)
    register = converter.register_unstructure_hook_factory
    register(is_array, for_tuple)
    register(lambda hint: _enum_in(hint) is not None, for_enum)
    register(_is_plain_or_none, lambda hint: identity)
    return converter


def is_array(hint: object) -> bool:
    """Say whether a type hint is a tuple's, which JSON holds as an array."""
    return get_origin(hint) is tuple


def _without_none(hint: object) -> object:
    """Give `X` for the hint `X | None`, and any other hint as it is."""
    kinds = get_args(hint)
    return kinds[0] if kinds[1:] == (NoneType,) else hint


def _enum_in(hint: object) -> type[Enum] | None:
    """Give the enum in the hint `E` or `E | None`, if it has one."""
    kind = _without_none(hint)
    return kind if isinstance(kind, type) and issubclass(kind, Enum) else None


def _is_plain_or_none(hint: object) -> bool:
    """Say whether values with this hint are JSON already."""
    kind = _without_none(hint)
    return kind in (int, float, bool, str, AsksT) or get_origin(kind) is Literal
