"""Checking that a value is one of a game's events, with each field of its annotated type.

An event's class checks nothing, since the rules make a great many. But a log may come from anyone.
"""

from collections.abc import Callable
from enum import StrEnum
from types import UnionType
from typing import Literal, TypeVar, Union, get_args, get_origin

from attrs import fields, has

from cardrules._core.caching import by_identity
from cardrules._core.checks import as_whole_number

Predicate = Callable[[object], bool]


@by_identity  # a union is slow to hash
def event_predicate(any_event: object) -> Predicate:
    """Make a function that says whether a value is a well-typed member of this union of events."""
    kinds = [get_origin(hint) or hint for hint in get_args(any_event)]
    by_class = {kind: _predicate(kind) for kind in kinds}
    return lambda value: type(value) in by_class and by_class[type(value)](value)


def _predicate(hint: object) -> Predicate:
    """Make a function that says whether a value fits this annotation of a field."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is int:
        return _is_number
    if origin is tuple:
        item_fits = _predicate(arguments[0])
        return lambda value: isinstance(value, tuple) and all(map(item_fits, value))
    if origin in (Union, UnionType):  # always `X | None`
        fits = _predicate(arguments[0])
        return lambda value: value is None or fits(value)
    if origin is Literal:
        return _is_one_of(frozenset(arguments))
    if isinstance(hint, TypeVar):
        return _predicate(hint.__bound__)
    assert isinstance(hint, type)
    if issubclass(hint, StrEnum):
        return _is_one_of(frozenset(hint))
    if has(hint):  # an attrs class
        return _is_instance_with_fields(hint, {f.name: _predicate(f.type) for f in fields(hint)})
    kind = hint  # a type checker forgets inside a lambda that `hint` is a class
    return lambda value: isinstance(value, kind)


def _is_number(value: object) -> bool:
    """Say whether this is a whole number from 0, as every number in an event is."""
    number = value if type(value) is int else as_whole_number(value)
    return number is not None and number >= 0


def _is_one_of(words: frozenset[str]) -> Predicate:
    return lambda value: isinstance(value, str) and value in words


def _is_instance_with_fields(kind: type, by_field: dict[str, Predicate]) -> Predicate:
    """Make a test for a value of exactly this class, each of whose fields passes its own test."""

    def fits(value: object) -> bool:
        if type(value) is not kind:
            return False
        for name, field_fits in by_field.items():  # noqa: SIM110 (a loop is twice as quick)
            if not field_fits(getattr(value, name)):
                return False
        return True

    return fits
