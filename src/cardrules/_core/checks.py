"""Checks on arguments. Each gives back the value that it has passed."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar

from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules._core.values import Options

W = TypeVar("W", bound=StrEnum)

MAX_NAME = 200
MAX_DIGITS = 9
_TOO_BIG = 10**MAX_DIGITS


def number(value: int) -> int:
    """A seat, position or slot. Whether the game has such a one is for a clause to say."""
    if type(value) is not int or not 0 <= value < _TOO_BIG:
        raise UsageError(
            f"Expected a whole number from 0, of at most {MAX_DIGITS} digits, not {quoted(value)}."
        )
    return value


def within(name: str, value: object, low: int, high: int | None = None) -> int:
    if type(value) is not int or value < low or (high is not None and value > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise UsageError(f"{name} must be a whole number {span}, not {quoted(value)}.")
    return value


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError(f"{name} must be true or false, not {quoted(value)}.")
    return value


def one_of(name: str, value: object, known: Iterable[str]) -> str:
    known = list(known)
    if not isinstance(value, str) or value not in known:
        hint = suggestion(value, known) or f" Choose from {', '.join(known)}."
        raise UsageError(f"Unknown {name} {quoted(value)}.{hint}")
    return value


def word_of(words: type[W], name: str) -> Callable[[str], W]:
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
            raise UsageError(f"A name is text of 1 to {MAX_NAME} characters, not {quoted(name)}.")
    if names and players not in (None, len(names)):
        raise UsageError(f"There are {players} seats, but {len(names)} name(s).")
    return tuple(names)
