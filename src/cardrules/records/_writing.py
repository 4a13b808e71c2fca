"""Writing records as text."""

import json
from collections.abc import Iterable

from attrs import evolve

from cardrules._core.actions import Forfeit
from cardrules._core.errors import UsageError, quoted
from cardrules._core.text import escaped, is_active
from cardrules._core.values import Outcome, option_values
from cardrules._games import find_game
from cardrules.records._matches import check_follows
from cardrules.records._record import FORMAT, Record, remarks
from cardrules.records._seat_record import SeatRecord, playable
from cardrules.records.games import syntax_of
from cardrules.records.games._syntax import BEFORE

HASHES = "#＃"
COMMAS = ",，、"
OPENING_QUOTES = '"“„'
AnyRecords = Record | SeatRecord | Iterable[Record] | Iterable[SeatRecord]


def as_match(records: object) -> tuple[Record, ...]:
    """Give one `Record`, or several, as a tuple, and refuse anything else."""
    match = tuple(records) if isinstance(records, Iterable) else (records,)
    if not match or not all(isinstance(record, Record) for record in match):
        raise UsageError(f"Expected one Record or more, not {quoted(records)}.")
    return match


def dumps(records: AnyRecords) -> str:
    """Write a game or a match as text, whole or from one seat.

    It is checked, so that it can always be read again.
    """
    match = tuple(records) if isinstance(records, Iterable) else (records,)
    seen = [each for each in match if isinstance(each, SeatRecord)]
    if seen and len(seen) == len(match):
        return "\n".join(map(_seat_record_text, seen))
    games: list[str] = []
    last = None
    for record in as_match(match if isinstance(records, Iterable) else records):
        if last:
            check_follows(*last, record)
        state = record.last_state()
        last = record, state
        games.append(_text(record, {}, record.game.outcome(state), [*map(str, record.steps)]))
    return "\n".join(games)


def _seat_record_text(seen: SeatRecord) -> str:
    syntax = syntax_of(find_game(seen.header.game))
    whole = playable(seen)
    lines = list(syntax.writer(seen.options, seen.seat).write(seen.log))
    forfeits = bool(whole.steps) and isinstance(whole.steps[-1], Forfeit)
    played = evolve(whole, steps=whole.steps[:-1]) if forfeits else whole
    # A reader takes a step that cannot be seen to have happened, unless told that it has not.
    if step := syntax.unseen_step(played.last_state(), seen.seat):
        waiting = f"* {BEFORE} {step.verb}"
        if forfeits:
            lines[-1] = f"{waiting}\n{lines[-1]}"
        else:
            lines.append(waiting)
    return _text(seen.header, {"seat": str(seen.seat)}, whole.outcome, lines)


def _text(record: Record, more: dict[str, str], outcome: Outcome | None, steps: list[str]) -> str:
    """Write one game: its header with `more` keys, and a line for each step, with the comments."""
    header = {"game": record.game.name, "format": str(FORMAT), **more}
    header |= {key: _remark(text) for key, text in remarks(record).items()}
    header |= {key: str(value).lower() for key, value in option_values(record.options).items()}
    if record.names:
        header["names"] = ", ".join(map(_name, record.names))
    if outcome:
        header["result"] = " ".join(map(str, outcome.ranks))
    lines = ["", *steps]
    for step, text, inline in record.comments:
        at = min(step, len(steps))
        hashed = "# " + "\t".join(map(escaped, text.split("\t")))
        shares = inline and lines[at] and "#" not in lines[at]
        lines[at] += ("  " if shares else "\n") + hashed.rstrip()
    head = "".join(f"{key}: {value}\n" for key, value in header.items())
    body = "\n".join(line.lstrip("\n") for line in lines if line)
    return f"{head}\n{body}".rstrip("\n") + "\n"


def _remark(text: str) -> str:
    """Write a remark as it is if that reads back the same, and otherwise as a JSON string."""
    as_it_is = text == text.strip() != "" and text[0] != '"' and not any(map(is_active, text))
    return text if as_it_is else _json_string(text)


def _name(name: str) -> str:
    """Write a name as it is if that reads back the same, and otherwise as a JSON string."""
    if name == name.strip() and not any(
        c in HASHES + COMMAS + OPENING_QUOTES or is_active(c) for c in name
    ):
        return name
    return _json_string(name)


def _json_string(text: str) -> str:
    """Write text as a JSON string, with every hash and control character escaped."""
    text = json.dumps(text, ensure_ascii=False)
    return "".join(f"\\u{ord(c):04x}" if c in HASHES or is_active(c) else c for c in text)
