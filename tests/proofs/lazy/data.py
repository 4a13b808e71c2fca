"""Comparing data that has lazy values in it, without forking the run."""

import operator

from attrs import fields, has

from cardrules._core.values import Event
from tests.proofs.lazy.values import (
    ALWAYS,
    NEVER,
    Lazy,
    any_of,
    build,
    cases_of,
    force,
    lift,
    parts_of,
    paths,
    when,
)


def plain(value):
    """Give a value of the library as the spec's JSON has it, with its lazy parts left lazy."""
    kind = type(value)
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if kind is Lazy or not has(kind):
        return value
    data = {"type": value.type} if isinstance(value, Event) else {}
    for each in fields(kind):
        data[each.name] = plain(getattr(value, each.name))
    return data


def leaves(data, place=()):
    """Yield each plain or lazy value in some data, with the keys and indexes that lead to it.

    A list's length counts as one of its values, so that an empty list is not lost.
    """
    if isinstance(data, dict):
        for key, value in data.items():
            yield from leaves(value, (*place, key))
    elif isinstance(data, list | tuple):
        yield (*place, "length"), len(data)
        for at, value in enumerate(data):
            yield from leaves(value, (*place, at))
    else:
        yield place, data


def differences(one, other, place=()):
    """Yield each place at which two pieces of data may differ, with the condition that they do."""
    if one is other:
        return
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key, value in one.items():
            if value is not other[key]:
                yield from differences(value, other[key], (*place, key))
    elif (
        isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other)
    ):
        for at, value in enumerate(one):
            if value is not other[at]:
                yield from differences(value, other[at], (*place, at))
    elif isinstance(one, dict | list | tuple) or isinstance(other, dict | list | tuple):
        yield place, ALWAYS
    elif type(one) is Lazy or type(other) is Lazy:
        yield place, when(lift(_differ, one, other))
    elif _differ(one, other):
        yield place, ALWAYS


def _differ(one, other):
    return operator.ne(one, other) or isinstance(one, bool) != isinstance(other, bool)


def truth(predicate, within=ALWAYS):
    """Give the condition under which a predicate is true. It may raise only outside `within`."""
    results = list(paths(lambda: bool(predicate())))
    for condition, result in results:
        if isinstance(result, Exception) and (condition & within).satisfiable():
            raise result
    return any_of(condition for condition, result in results if result is True)


def example_of(value, condition):
    """Give what a value is at one start that meets a condition."""

    def forced(value):
        parts = parts_of(value)
        return force(value) if parts is None else build(type(value), [*map(forced, parts)])

    return next(paths(lambda: forced(value), condition))[1]


def beyond(value, general):
    """Give the condition that a value is not one of those that a more general one stands for."""
    if type(general) is Lazy or type(value) is Lazy:
        allowed = {(type(each), each) for each, _ in cases_of(general)}
        return any_of(path for each, path in cases_of(value) if (type(each), each) not in allowed)
    if type(value) is not type(general):
        return ALWAYS
    ours, theirs = parts_of(value), parts_of(general)
    if ours is None:
        return NEVER if value == general else ALWAYS
    return any_of(map(beyond, ours, theirs)) if len(ours) == len(theirs) else ALWAYS
