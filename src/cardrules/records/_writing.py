"""Records to text."""

import json
from collections.abc import Iterable

from cardrules._core.errors import UsageError, quoted
from cardrules._core.text import is_active
from cardrules._core.values import option_values
from cardrules.records._matches import check_follows
from cardrules.records._record import FORMAT, Record, remarks

HASHES = "#＃"
COMMAS = ",，、"


def as_match(records: Record | Iterable[Record]) -> tuple[Record, ...]:
    match = tuple(records) if isinstance(records, Iterable) else (records,)
    if not match or not all(isinstance(record, Record) for record in match):
        raise UsageError(f"Expected one Record or more, not {quoted(records)}.")
    return match


def dumps(records: Record | Iterable[Record]) -> str:
    """The text of a game or a match. It is checked, so that it can always be read again."""
    games: list[str] = []
    last = None
    for record in as_match(records):
        if last:
            check_follows(*last, record)
        state = record.last_state()
        last = record, state
        header = {"game": record.game.name, "format": str(FORMAT)}
        header |= {key: _remark(text) for key, text in remarks(record).items()}
        header |= {key: str(value).lower() for key, value in option_values(record.options).items()}
        if record.names:
            header["names"] = ", ".join(map(_name, record.names))
        if outcome := record.game.outcome(state):
            header["result"] = " ".join(map(str, outcome.ranks))
        lines = [*(f"{key}: {value}" for key, value in header.items()), "", *map(str, record.steps)]
        games.append("\n".join(lines).rstrip("\n") + "\n")
    return "\n".join(games)


def _remark(text: str) -> str:
    as_it_is = text == text.strip() != "" and text[0] != '"' and not any(map(is_active, text))
    return text if as_it_is else _quoted(text)


def _name(name: str) -> str:
    """As it is if that reads back the same, and otherwise as a JSON string with no hash in it."""
    if name == name.strip() and not any(c in f'{HASHES}{COMMAS}"' or is_active(c) for c in name):
        return name
    return _quoted(name)


def _quoted(text: str) -> str:
    text = json.dumps(text, ensure_ascii=False)
    return "".join(f"\\u{ord(c):04x}" if c in HASHES or is_active(c) else c for c in text)
