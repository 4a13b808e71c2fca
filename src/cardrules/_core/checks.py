"""Checks on arguments. Most give back the value that they have passed, or raise `UsageError`."""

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


def as_whole_number(value: object) -> int | None:
    """Give a whole number as an `int`, or `None` for anything else.

    Whatever has `__index__` counts, such as NumPy's integers, but a `bool` does not.
    """
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else index(cast(SupportsIndex, value))
    except TypeError:
        return None


def number(value: SupportsIndex) -> int:
    """Check a seat, position or slot in a step. Whether the game has it is for a clause to say."""
    found = value if type(value) is int else as_whole_number(value)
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
    """Check that a value is a whole number from `low` to `high`, both included.

    `name` is what the error calls the value. With no `high`, there is no upper limit.
    """
    found = value if type(value) is int else as_whole_number(value)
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
    """Check that a value is `True` or `False`."""
    if not isinstance(value, bool):
        raise BadValue(
            Message("{name} must be true or false, not {value}.", name=name, value=quoted(value)),
            name,
        )
    return value


def one_of(name: str | Message, value: object, known: Iterable[str]) -> str:
    """Check that a value is one of the known words. The error suggests the nearest."""
    known = list(known)
    if isinstance(value, str) and value in known:
        return value
    choices = Message(" Choose from {choices}.", choices=", ".join(known))
    if not isinstance(value, str | int):
        raise UsageError(f"Expected a {name}, not {quoted(value)}.{choices}")
    unknown = Message("Unknown {name} {value}.", name=name, value=quoted(value))
    raise UsageError(joined(unknown, suggestion(value, known) or choices))


def expect(value: object, kind: type | UnionType, what: str) -> None:
    """Check a value's type. `what` names that type in the error."""
    if not isinstance(value, kind):
        raise UsageError(f"Expected {what}, not {quoted(value)}.")


def word_of(words: type[W], name: Message) -> Callable[[str], W]:
    """Make a check that turns text into a member of one of a game's enums."""
    members = {word.value: word for word in words}

    def check(value: str) -> W:
        if isinstance(value, str) and value in members:
            return members[value]
        return members[one_of(name, value, members)]  # `one_of` words the refusal

    return check


def game_options(options: object) -> Options:
    """Check that a value is some game's `Options`."""
    if not isinstance(options, Options):
        raise UsageError(f"Expected a game's Options, not {quoted(options)}.")
    return options


def seat_names(names: object, players: int | None = None) -> tuple[str, ...]:
    """Check the players' names, which may be any text.

    There must be none at all or, if the number of `players` is given, one for each.
    """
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
    if names and players is not None and len(names) != players:
        raise UsageError(
            Message(
                "There are {players} seats, but {count} name(s).", players=players, count=len(names)
            )
        )
    return tuple(names)
