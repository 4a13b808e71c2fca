"""Python's operators and built-ins, as they work on lazy values. `importing` puts them in place.

On plain values each does just what Python does. On lazy ones it gives a lazy answer, where Python
would fork the run at each item or, for `is`, give a wrong one.
"""

import collections
import operator
from functools import partial, reduce

from tests.proofs.lazy.values import Lazy, Results, cases_of, lift, merged

_SEQUENCES = (tuple, list)


def pure(function):
    """Stand for `@cache`, which would need its arguments' values."""
    return merged(function)


def lifted(kind):
    """Stand for a class that checks its arguments, or for a cache of one."""
    return partial(lift, kind)


def _and(one, other):
    return bool(one and other)


def _or(one, other):
    return bool(one or other)


def negated(value):
    return lift(operator.not_, value) if type(value) is Lazy else not value


def identical(one, other):
    if type(one) is Lazy or type(other) is Lazy:
        return lift(operator.is_, one, other)
    return one is other


def equal(one, other):
    kind = type(one)
    if kind in _SEQUENCES and type(other) is kind:
        return len(one) == len(other) and every(map(equal, one, other))
    return one == other


def unequal(one, other):
    return negated(equal(one, other)) if type(one) in _SEQUENCES else one != other


def within(item, items):
    if type(items) in _SEQUENCES:
        return some(each is item or equal(item, each) for each in items)
    if type(item) is Lazy:
        return Results((condition, each in items) for each, condition in item.cases).get()
    return item in items


def every(values):
    so_far = True
    for value in values:
        if type(value) is Lazy:
            so_far = lift(_and, so_far, value)
        elif not value:
            return False
    return so_far


def some(values):
    so_far = False
    for value in values:
        if type(value) is Lazy:
            so_far = lift(_or, so_far, value)
        elif value:
            return True
    return so_far


def either(test, if_true, if_false):
    """Stand for `a if test else b`. The two are given as functions, and have no side effects."""
    if type(test) is not Lazy:
        return if_true() if test else if_false()
    try:
        one, other = if_true(), if_false()
    except (AttributeError, LookupError, TypeError):  # the test guards one of them
        return if_true() if test else if_false()
    if _is_scalar(one) and _is_scalar(other):
        return lift(_pick, test, one, other)
    return one if test else other


def _pick(test, one, other):
    return one if test else other


def _is_scalar(value):
    return value is None or isinstance(value, Lazy | str | int)


def both(one, other):
    """Stand for `one and other()`, where the second has no side effects."""
    return either(one, other, lambda: one)


def implies(test, then):
    """Stand for one item of `all(then() for ... if test)`."""
    if type(test) is not Lazy:
        return then() if test else True
    return some([negated(test), then()])


def item(items, key):
    if type(key) is Lazy and type(items) is dict:
        found = ((condition, items.get(each, KeyError(each))) for each, condition in key.cases)
        return Results(found).get()
    return items[key]


def get(items, key, *default):
    if type(key) is Lazy:
        return Results((when, items.get(each, *default)) for each, when in key.cases).get()
    return items.get(key, *default)


def count(items, value):
    if type(items) in _SEQUENCES:
        return sum(equal(each, value) for each in items)
    return items.count(value)


def isdisjoint(keys, items):
    return negated(some(within(each, keys) for each in items))


def _folded(function):
    """Stand for `min` or `max`, two items at a time."""

    def call(*values, **keywords):
        items = list(values[0]) if len(values) == 1 else values
        if keywords or not any(type(each) is Lazy for each in items):
            return function(items, **keywords)
        return reduce(partial(lift, function), items)

    return call


def subset(items, others):
    return every(within(each, others) for each in items)


def counter(items=()):
    """Stand for `Counter`. With lazy items it has a key for all that each could be."""
    items = list(items)
    if not any(type(each) is Lazy for each in items):
        return collections.Counter(items)
    # The order is fixed, so that the same cards in other places are not counted afresh.
    items.sort(key=lambda each: each.number if type(each) is Lazy else -1)
    kinds = {value for each in items for value, _ in cases_of(each)}
    return {kind: count(items, kind) for kind in sorted(kinds)}


BUILT_INS = {
    "all": every,
    "any": some,
    "min": _folded(min),
    "max": _folded(max),
    "Counter": counter,
}
METHODS = {"get": get, "count": count, "isdisjoint": isdisjoint}
