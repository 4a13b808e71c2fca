"""Putting a worked example's facts to an observation."""

import json
import marshal
from typing import Any

from cardrules.testing._observation import PLAY, REFUSALS, SIGHT, Json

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
    return one == other and (_same_bytes(one, other) or _flags(one) == _flags(other))


def _same_bytes(one: Any, other: Any) -> bool:
    """Far quicker than `_flags`, and enough where keys stand in the same order."""
    try:
        return marshal.dumps(one, 2) == marshal.dumps(other, 2)
    except ValueError:  # an engine in Python may give its own kinds of text and list
        return False


def _flags(value: object) -> str:
    """Python holds `True` equal to 1. This tells them apart."""
    return json.dumps(value, sort_keys=True).replace(".0", "")


def unordered(part: str, value: Any) -> Any:
    """Legal actions are a set, and a bag has no order."""
    if part == "legal" and isinstance(value, list):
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
