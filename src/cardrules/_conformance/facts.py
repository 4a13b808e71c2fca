"""Putting a worked example's facts to an observation."""

import json
from typing import Any

from cardrules._conformance.observation import PLAY, REFUSALS, SIGHT, Json

LEVEL_OF = {
    "turn": PLAY,
    "legal": PLAY,
    "chance": PLAY,
    "outcome": PLAY,
    "refusal": REFUSALS,
    "view": SIGHT,
    "event": SIGHT,
}


def same(one: object, other: object) -> bool:
    """Equality as JSON has it, where `true` is not `1`."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def unordered(part: str, value: Any) -> Any:
    """Legal actions are a set, and a bag has no order."""
    if part == "legal":
        return sorted(set(value))
    if part == "chance" and isinstance(value, dict) and isinstance(value.get("bag"), list):
        return value | {"bag": sorted(value["bag"], key=json.dumps)}
    return value


def holds(fact: Json, seen: Json) -> tuple[bool, object]:
    """Whether a fact other than a refusal is true, and what was found in its place."""
    kind, wanted = fact["fact"], fact["value"]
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


def _follow(value: Any, path: list[str]) -> Any:
    if not path:
        return value
    key, *rest = path
    if key == "*" and isinstance(value, list):
        return [_follow(item, rest) for item in value]
    try:
        return _follow(value[int(key) if isinstance(value, list) else key], rest)
    except (LookupError, TypeError, ValueError):
        return "(missing)"
