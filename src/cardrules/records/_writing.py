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
from cardrules.records._record import FORMAT, Comment, Record, remarks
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
    # An iterator is spent by now. Anything else goes as it came, to be quoted if it is refused.
    for record in as_match(match if isinstance(records, Iterable) else records):
        if last:
            check_follows(*last, record)
        state = record.last_state()
        last = record, state
        games.append(_text(record, {}, record.game.outcome(state), [*map(str, record.steps)]))
    return "\n".join(games)


def _seat_record_text(seen: SeatRecord) -> str:
    """Write one game as one seat saw it."""
    syntax = syntax_of(find_game(seen.header.game))
    whole = playable(seen)
    lines = list(syntax.writer(seen.options, seen.seat).write(seen.log))
    forfeits = bool(whole.steps) and isinstance(whole.steps[-1], Forfeit)
    played = evolve(whole, steps=whole.steps[:-1]) if forfeits else whole
    # If the next step is one that the seat cannot see, a reader would assume that it had happened.
    # So a `* before` line says that it has not. That goes last, or just above a forfeit.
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
    head = "".join(f"{key}: {value}\n" for key, value in header.items())
    return f"{head}\n{_body(steps, record.comments)}".rstrip("\n") + "\n"


def _body(steps: list[str], comments: Iterable[Comment]) -> str:
    """Join the steps' lines, with each comment beside or below the step that it follows."""
    lines = ["", *steps]  # the first takes the comments above every step
    for step, text, inline in comments:
        at = min(step, len(steps))
        comment = "# " + "\t".join(map(escaped, text.split("\t")))  # tabs are not escaped
        fits_beside = inline and lines[at] and "#" not in lines[at]
        lines[at] += ("  " if fits_beside else "\n") + comment.rstrip()
    return "\n".join(line.lstrip("\n") for line in lines if line)


def _remark(text: str) -> str:
    """Write a remark as it is if that reads back the same, and otherwise as a JSON string."""
    as_it_is = text == text.strip() != "" and text[0] != '"' and not any(map(is_active, text))
    return text if as_it_is else _json_string(text)


def _name(name: str) -> str:
    """Write a name as it is if that reads back the same, and otherwise as a JSON string."""
    has_special = any(c in HASHES + COMMAS + OPENING_QUOTES or is_active(c) for c in name)
    return _json_string(name) if has_special or name != name.strip() else name


def _json_string(text: str) -> str:
    """Write text as a JSON string, with every hash and control character escaped."""
    text = json.dumps(text, ensure_ascii=False)
    return "".join(f"\\u{ord(c):04x}" if c in HASHES or is_active(c) else c for c in text)
