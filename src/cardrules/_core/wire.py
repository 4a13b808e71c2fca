"""Values as plain JSON."""

from collections.abc import Callable
from enum import Enum
from operator import attrgetter
from types import NoneType
from typing import Any

from attrs import asdict, has

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.caching import by_identity
from cardrules._core.checks import whole
from cardrules._core.errors import UsageError, quoted
from cardrules._core.values import Event, Options, Outcome, Standing, Turn, View


class _Writers(dict[type, Callable[[Any], object]]):
    """By class, each made when it is first needed."""

    def __missing__(self, kind: type) -> Callable[[Any], object]:
        from cardrules._core.shapes import shape_of, writer

        write: Callable[[Any], object]
        if issubclass(kind, tuple | list):
            write = _row if kind is tuple else _items
        elif issubclass(kind, dict):
            write = _values
        elif issubclass(kind, Action):
            write = str
        elif issubclass(kind, Options | Turn | View | Event | Outcome) and has(kind):
            write = writer(shape_of(kind))
        elif kind is Standing:
            write = asdict
        elif issubclass(kind, int | float | str | NoneType):
            write = attrgetter("value") if issubclass(kind, Enum) else _itself
        else:
            write = _number
        return self.setdefault(kind, write)


_WRITERS = _Writers()


def to_json(value: object) -> Any:
    """Options, a turn, an action, a view, an event, an outcome or a standing, or lists and dicts
    of them, as data for `json.dumps`. A state is refused, since it holds secrets.
    """
    return _WRITERS[type(value)](value)


def _row(items: tuple[object, ...]) -> object:
    texts = _texts(items) if items and isinstance(items[0], PlayerAction) else None
    return [*texts] if texts else [_WRITERS[type(item)](item) for item in items]


@by_identity
def _texts(items: tuple[object, ...]) -> list[str] | None:
    """The games hand out the same tuples of legal actions again and again."""
    return [*map(str, items)] if all(isinstance(item, Action) for item in items) else None


def _items(items: list[object]) -> object:
    return [_WRITERS[type(item)](item) for item in items]


def _values(items: dict[object, object]) -> object:
    return {key: _WRITERS[type(item)](item) for key, item in items.items()}


def _itself(value: object) -> object:
    return value


def _number(value: object) -> object:
    if (number := whole(value)) is None:
        raise UsageError(f"There is no JSON for {quoted(value)}. Send a view or events.")
    return number
