"""The laws on secrets, for every pair of twin games at once.

Each variable has a second copy, for the twin game. That two games show someone the same is then one
condition on both copies, and a law is broken if its premise can hold without its conclusion.
"""

from functools import cache
from typing import NamedTuple

from tests.proofs.lazy.data import leaves
from tests.proofs.lazy.values import CHOICE, NEVER, Lazy, any_of, cases_of, in_twin, key_of


class Seen(NamedTuple):
    """A step as one viewer has it, on one path."""

    known: object  # its view before the step
    sight: dict  # what the clauses put before its eyes
    events: list
    shown: object  # all else that it is given


class Gathered:
    """What some data is across many paths: at each place, each value with its condition."""

    def __init__(self, results):
        """Take pairs of a path's condition and the data on that path."""
        self.everywhere = NEVER
        places = {}
        for condition, data in results:
            self.everywhere |= condition
            for place, value in leaves(data):
                places.setdefault(place, {}).setdefault(key_of(value), (value, []))[1].append(
                    condition
                )
        self._paths = len(results)
        self._values = {place: list(values.values()) for place, values in places.items()}
        # Plain values come first. They tell which step was played, which keeps the rest small.
        self.places = sorted(places, key=lambda place: sum(key[0] is Lazy for key in places[place]))

    def _conditions(self, place):
        """Give each value that can be at a place, with the condition that it is."""
        conditions = {}
        for value, paths in self._values[place]:
            anywhere = any_of(paths)
            for each, inner in cases_of(value):
                conditions[each] = conditions.get(each, NEVER) | (anywhere & inner)
        return conditions

    def same(self, place, twins):
        """Keep those of some twins that have the same at a place, or that both lack it."""
        [(value, paths), *others] = self._values[place]
        if not others and len(paths) == self._paths:
            if type(value) is not Lazy:
                return twins
            return twins & _same_in_twin(tuple(each for _, each in value.cases))
        conditions = self._conditions(place).values()
        return any_of(twins & each & in_twin(each) for each in (*conditions, ~any_of(conditions)))

    def fixed(self):
        """Give the places that have the same plain value on every path, with those values."""
        return {
            place: values[0][0]
            for place, values in self._values.items()
            if len(values) == 1 and len(values[0][1]) == self._paths
            if type(values[0][0]) is not Lazy
        }

    def all_same(self, twins):
        """Keep those of some twins that have the same everywhere."""
        for place in self.places:
            twins = self.same(place, twins)
        return twins

    def names(self):
        """List the keys of the data, which is a sight."""
        return list(dict.fromkeys(place[0] for place in self.places))

    def look_alike(self, name, twins):
        """Keep those of some twins in which `look_different` finds nothing at one key."""
        within = [place for place in self.places if place[0] == name]
        seen = any_of(
            condition
            for place in within
            for value, condition in self._conditions(place).items()
            if value is not None
        )
        alike = twins
        for place in within:
            alike = self.same(place, alike)
        return alike | (twins & ~(seen & in_twin(seen)))


@cache
def _same_in_twin(conditions):
    return any_of(each & in_twin(each) for each in conditions)


def breaches(by_step):
    """Yield each law on twins with a place, and the condition that two games break it there.

    `by_step` has, for each step that can be played, its paths: a condition and a `Seen` for each.
    The condition comes with one of the steps that it is about.
    """
    for steps in _confusable(by_step):
        results = [
            (condition & which, seen)
            for step, (_, which) in zip(steps, CHOICE.cases[: len(steps)], strict=True)
            for condition, seen in by_step[step]
        ]
        for law, place, condition in _breaches(*_gathered(results)):
            if condition.satisfiable():
                for step, (_, which) in zip(steps, CHOICE.cases, strict=False):
                    yield law, place, step, condition & which


def _gathered(results):
    parts = range(len(Seen._fields))
    return [Gathered([(condition, seen[part]) for condition, seen in results]) for part in parts]


def _confusable(by_step):
    """Group steps so that any two of different groups plainly differ, in sight and in events.

    Twins that play two such steps keep both laws, so each group can be checked by itself.
    """
    fixed = {}
    for step, results in by_step.items():
        _, sight, events, _ = _gathered(results)
        in_sight = {place: value for place, value in sight.fixed().items() if value is not None}
        fixed[step] = in_sight, events.fixed()

    def plainly_differ(one, other):
        return all(
            any(ours[place] != theirs[place] for place in ours.keys() & theirs.keys())
            for ours, theirs in zip(fixed[one], fixed[other], strict=True)
        )

    groups = []
    for step in by_step:
        like = [group for group in groups if not all(plainly_differ(step, each) for each in group)]
        groups = [group for group in groups if group not in like]
        groups.append([step, *(each for group in like for each in group)])
    return groups


def _breaches(known, sight, events, shown):
    twins = known.all_same(known.everywhere & in_twin(known.everywhere))
    unaware = twins
    for name in sight.names():
        unaware = sight.look_alike(name, unaware)
    for data in (events, shown):
        for place in data.places:
            yield "law.secrecy", place, unaware & ~data.same(place, unaware)
    same_log = events.all_same(twins)
    for name in sight.names():
        yield "law.nothing-missed", name, same_log & ~sight.look_alike(name, same_log)
