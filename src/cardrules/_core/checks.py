"""Checks on arguments. Each gives back the value that it has passed."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from operator import index
from types import UnionType
from typing import SupportsIndex, TypeVar, cast

from cardrules._core.errors import UsageError, both, joined, quoted, suggestion
from cardrules._core.values import Options

W = TypeVar("W", bound=StrEnum)

MAX_NAME = 200
MAX_DIGITS = 9
_TOO_BIG = 10**MAX_DIGITS


#: What a player may get wrong, in Japanese. Options and flags keep their names.
_NOUNS = {
    "bot": "ボット",
    "call": "掛け声",
    "card": "カード",
    "chance step": "抽選",
    "clause": "条項",
    "game": "ゲーム",
    "key": "項目",
    "option": "オプション",
    "part of a position": "局面の部分",
    "position": "位置",
    "seat": "席",
    "verb": "手",
    "wolf": "オオカミカード",
}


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
            both(
                f"Expected a whole number from 0, of at most {MAX_DIGITS} digits, "
                f"not {quoted(value)}.",
                f"{quoted(value)} ではなく、0以上で{MAX_DIGITS}桁までの整数を書いてください。",
            )
        )
    return found


def within(name: str, value: object, low: int, high: int | None = None) -> int:
    found = value if type(value) is int else whole(value)
    if found is None or found < low or (high is not None and found > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        range_ja = f"{low}以上" if high is None else f"{low}から{high}まで"
        given = quoted(value if found is None else found)
        raise UsageError(
            both(
                f"{name} must be a whole number {span}, not {given}.",
                f"{_NOUNS.get(name, name)} は{range_ja}の整数です。{given} は使えません。",
            )
        )
    return found


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError(
            both(
                f"{name} must be true or false, not {quoted(value)}.",
                f"{name} は true か false です。{quoted(value)} は使えません。",
            )
        )
    return value


def one_of(name: str, value: object, known: Iterable[str]) -> str:
    known = list(known)
    if isinstance(value, str) and value in known:
        return value
    listed = ", ".join(known)
    if not isinstance(value, str | int):
        raise UsageError(f"Expected a {name}, not {quoted(value)}. Choose from {listed}.")
    unknown = both(
        f"Unknown {name} {quoted(value)}.",
        f"{quoted(value)} という{_NOUNS.get(name, name)}はありません。",
    )
    hint = suggestion(value, known) or both(
        f" Choose from {listed}.", f"{listed} から選んでください。"
    )
    raise UsageError(joined(unknown, hint))


def expect(value: object, kind: type | UnionType, what: str) -> None:
    if not isinstance(value, kind):
        raise UsageError(f"Expected {what}, not {quoted(value)}.")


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
            raise UsageError(
                both(
                    f"A name is text of 1 to {MAX_NAME} characters, not {quoted(name)}.",
                    f"名前は1文字から{MAX_NAME}文字までです。{quoted(name)} は使えません。",
                )
            )
    if names and players not in (None, len(names)):
        raise UsageError(
            both(
                f"There are {players} seats, but {len(names)} name(s).",
                f"席は{players}つですが、名前が{len(names)}つあります。",
            )
        )
    return tuple(names)
