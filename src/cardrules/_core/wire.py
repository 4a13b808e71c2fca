"""Values as plain JSON."""

from enum import Enum
from typing import Any

from attrs import fields, has

from cardrules._core.actions import Action
from cardrules._core.errors import UsageError, quoted
from cardrules._core.values import Event, Options, Outcome, Turn, View, later_options

_SENDABLE = (Options, Turn, Action, View, Event, Outcome, int, float, str, type(None))


def to_json(value: object) -> Any:
    """Options, a turn, an action, a view, an event or an outcome, or lists and dicts of them,
    as data for `json.dumps`. A state is refused, since it holds secrets.
    """
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    if not isinstance(value, _SENDABLE):
        raise UsageError(f"There is no JSON for {quoted(value)}. Send a view or events.")
    return _plain(value)


def _plain(value: object) -> object:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Action):
        return str(value)
    kind = type(value)
    assert has(kind)
    data = {"type": value.type} if isinstance(value, Event) else {}
    off = (
        [k for k, on in later_options(value).items() if not on]
        if isinstance(value, Options)
        else ()
    )
    return data | {
        f.name: _plain(getattr(value, f.name)) for f in fields(kind) if f.name not in off
    }
