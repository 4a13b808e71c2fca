"""Comparing JSON values, and checking a worked example's facts against an observation."""

import json
import marshal
from typing import Any

from cardrules._core.json_writing import Json
from cardrules.testing._observation import PLAY, REFUSALS, SIGHT
from cardrules_spec import Clause

#: Stands for a value that an observation lacks.
ABSENT = "(missing)"
#: By kind of fact, the level of conformance at which it can be checked.
LEVEL_OF = {
    "turn": PLAY,
    "legal": PLAY,
    "chance": PLAY,
    "outcome": PLAY,
    "refusal": REFUSALS,
    "view": SIGHT,
    "event": SIGHT,
}


def lowest_level(clause: Clause) -> int:
    """Give the lowest level at which one of a clause's examples states a fact."""
    facts = (fact for example in clause.examples for fact in example.facts)
    return min((LEVEL_OF[fact["fact"]] for fact in facts), default=REFUSALS)


def same(one: object, other: object) -> bool:
    """Say whether two values are equal as JSON, where `true` is not `1`."""
    return one == other and (_same_bytes(one, other) or _as_text(one) == _as_text(other))


def _same_bytes(one: Any, other: Any) -> bool:
    """Say whether two values are stored alike.

    It is far quicker than `_as_text`, and enough where keys stand in the same order.
    """
    try:
        # Version 2 is the last whose bytes do not depend on which objects are shared.
        return marshal.dumps(one, 2) == marshal.dumps(other, 2)
    except ValueError:  # an engine in Python may give its own kinds of text and list
        return False


def _as_text(value: object) -> str:
    """Write a value so that `True` differs from 1, and 1.0 does not."""
    return json.dumps(value, sort_keys=True).replace(".0", "")


def unordered(part: str, value: Any) -> Any:
    """Sort a part of an observation whose order means nothing: the legal steps, or a bag."""
    if part == "legal" and isinstance(value, list):
        return sorted(set(value))
    if part == "chance" and isinstance(value, dict) and isinstance(value.get("bag"), list):
        return value | {"bag": sorted(value["bag"], key=json.dumps)}
    return value


def holds(fact: Json, seen: Json) -> tuple[bool, object]:
    """Say whether a fact is true of the observation `seen`, and give the value found there.

    The fact may be of any kind but a refusal.
    """
    kind, wanted = fact["fact"], fact["value"]
    # As a step of a path. The onlooker's view and events are the last in their lists.
    viewer = "-1" if fact.get("seat") is None else str(fact["seat"])
    if kind == "event":
        events = _follow(seen, ["events", viewer])
        return isinstance(events, list) and any(same(each, wanted) for each in events), events
    if kind == "view":
        found = _follow(seen, ["views", viewer, *fact["path"].split(".")])
    elif kind == "legal":
        found = [step for step in seen["legal"] if step.startswith(f"{viewer} ")]
    else:
        found = seen[kind]
    return same(unordered(kind, found), unordered(kind, wanted)), found


def _follow(value: object, path: list[str]) -> object:
    """Follow keys and indexes into JSON data. `*` takes every item of an array."""
    if not path:
        return value
    key, *rest = path
    if key == "*" and isinstance(value, list):
        return [_follow(item, rest) for item in value]
    if isinstance(value, dict) and key in value:
        return _follow(value[key], rest)
    if isinstance(value, list) and key.removeprefix("-").isdigit():
        index = int(key)
        if -len(value) <= index < len(value):
            return _follow(value[index], rest)
    return ABSENT
