"""Records to text."""

import json
from collections.abc import Iterable

from cardrules._core.actions import RefereeAction
from cardrules._core.errors import UsageError, quoted
from cardrules._core.text import is_active
from cardrules._core.values import later_options
from cardrules._core.wire import to_json
from cardrules.records._record import Record, check_follows

HASHES, COMMAS = "#＃", ",，、"


def as_match(records: Record | Iterable[Record]) -> tuple[Record, ...]:
    match = tuple(records) if isinstance(records, Iterable) else (records,)
    if not match or not all(isinstance(record, Record) for record in match):
        raise UsageError(f"Expected one Record or more, not {quoted(records)}.")
    return match


def dumps(records: Record | Iterable[Record]) -> str:
    """The text of a game or a match. It is checked, so that it can always be read again."""
    games, state = [], None
    for record in as_match(records):
        if state is not None:
            check_follows(state, record.options)
        state, defaults = record.last_state(), to_json(record.game.options())
        header = {"game": record.game.name, "format": str(_format(record))}
        for key, value in to_json(record.options).items():
            if value != defaults.get(key) or type(value) is int:
                header[key] = json.dumps(value)
        if record.names:
            header["names"] = ", ".join(map(_name, record.names))
        if outcome := record.game.outcome(state):
            header["result"] = " ".join(map(str, outcome.ranks))
        lines = [*(f"{key}: {value}" for key, value in header.items()), "", *map(str, record.steps)]
        games.append("\n".join(lines).rstrip("\n") + "\n")
    return "\n".join(games)


def _format(record: Record) -> int:
    """The oldest that can hold it, so that older releases read whatever they can."""
    refereed = any(isinstance(step, RefereeAction) for step in record.steps)
    return 2 if refereed or any(later_options(record.options).values()) else 1


def _name(name: str) -> str:
    """As it is if that reads back the same, and otherwise as a JSON string with no hash in it."""
    if name == name.strip() and not any(c in f'{HASHES}{COMMAS}"' or is_active(c) for c in name):
        return name
    text = json.dumps(name, ensure_ascii=False)
    return "".join(f"\\u{ord(c):04x}" if c in HASHES or is_active(c) else c for c in text)
