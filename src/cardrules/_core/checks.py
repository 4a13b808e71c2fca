"""Checks on arguments. Each gives back the value that it has passed."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from operator import index
from types import UnionType
from typing import SupportsIndex, TypeVar, cast

from cardrules._core.errors import BadValue, UsageError, quoted, suggestion
from cardrules._core.language import Message, joined
from cardrules._core.values import Options

W = TypeVar("W", bound=StrEnum)

SEAT = Message("seat")
MAX_NAME = 200
MAX_DIGITS = 9
_TOO_BIG = 10**MAX_DIGITS


def whole(value: object) -> int | None:
    """Whatever has `__index__`, such as NumPy's integers, as an `int`. A `bool` is no number."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else index(cast(SupportsIndex, value))
    except TypeError:
        return None


def number(value: SupportsIndex) -> int:
    """A seat, position or slot. Whether the game has such a one is for a clause to say."""
    found = value if type(value) is int else whole(value)
    if found is None or not 0 <= found < _TOO_BIG:
        raise UsageError(
            Message(
                "Expected a whole number from 0, of at most {max_digits} digits, not {value}.",
                max_digits=MAX_DIGITS,
                value=quoted(value),
            )
        )
    return found


def within(name: str | Message, value: object, low: int, high: int | None = None) -> int:
    found = value if type(value) is int else whole(value)
    if found is not None and low <= found and (high is None or found <= high):
        return found
    if high is None:
        span = Message("of at least {low}", low=low)
    else:
        span = Message("from {low} to {high}", low=low, high=high)
    raise BadValue(
        Message(
            "{name} must be a whole number {span}, not {value}.",
            name=name,
            span=span,
            value=quoted(value if found is None else found),
        ),
        name,
    )


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadValue(
            Message("{name} must be true or false, not {value}.", name=name, value=quoted(value)),
            name,
        )
    return value


def one_of(name: str | Message, value: object, known: Iterable[str]) -> str:
    known = list(known)
    if isinstance(value, str) and value in known:
        return value
    choices = Message(" Choose from {choices}.", choices=", ".join(known))
    if not isinstance(value, str | int):
        raise UsageError(f"Expected a {name}, not {quoted(value)}.{choices}")
    unknown = Message("Unknown {name} {value}.", name=name, value=quoted(value))
    raise UsageError(joined(unknown, suggestion(value, known) or choices))


def expect(value: object, kind: type | UnionType, what: str) -> None:
    if not isinstance(value, kind):
        raise UsageError(f"Expected {what}, not {quoted(value)}.")


def word_of(words: type[W], name: Message) -> Callable[[str], W]:
    """A check that turns text into one of a game's words."""
    members = {word.value: word for word in words}

    def check(value: str) -> W:
        try:
            return members[value]
        except (KeyError, TypeError):
            pass
        return members[one_of(name, value, members)]

    return check


def game_options(options: object) -> Options:
    if not isinstance(options, Options):
        raise UsageError(f"Expected a game's Options, not {quoted(options)}.")
    return options


def seat_names(names: object, players: int | None = None) -> tuple[str, ...]:
    """No names, or one for each seat. Any text will do."""
    if not isinstance(names, tuple | list):
        raise UsageError(f"names must be a list of text, not {quoted(names)}.")
    for name in names:
        if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME:
            raise UsageError(
                Message(
                    "A name is text of 1 to {max_name} characters, not {name}.",
                    max_name=MAX_NAME,
                    name=quoted(name),
                )
            )
    if names and players not in (None, len(names)):
        raise UsageError(
            Message(
                "There are {players} seats, but {count} name(s).", players=players, count=len(names)
            )
        )
    return tuple(names)
