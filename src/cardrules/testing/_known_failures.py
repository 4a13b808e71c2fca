"""The `--known-failures` file, which lists the clauses that an unfinished engine may fail."""

from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path

from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules.testing._verdicts import NOT_TESTED, OK
from cardrules_spec import RULEBOOKS


def read(path: Path) -> list[str]:
    """Read the file's entries, one to a line: a clause's id, or a game and an id.

    `*` is a wildcard.
    """
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError:
        raise UsageError(f"{path} is not text in UTF-8.") from None
    entries = [" ".join(line.partition("#")[0].lower().split()) for line in lines]
    for number, entry in enumerate(entries, 1):
        if entry and not any(listed([entry]).values()):
            hint = suggestion(entry.split()[-1], sorted(chain(*listed(["*"]).values())))
            raise UsageError(f"{path}:{number}: No clause matches {quoted(entry)}.{hint}")
    return [*dict.fromkeys(filter(None, entries))]


def _matches(entry: str, game: str, clause: str) -> bool:
    return fnmatchcase(clause, entry) or fnmatchcase(f"{game} {clause}", entry)


def listed(entries: list[str]) -> dict[str, set[str]]:
    """Give, by game, the ids of the clauses and laws that these entries name."""
    found = {}
    for game, book in RULEBOOKS.items():
        ids = (*book.clauses, *(law.id for law in book.laws))
        found[game] = {
            each for each in ids if any(_matches(entry, game, each) for entry in entries)
        }
    return found


def now_passing(entries: list[str], verdicts: dict[str, dict[str, str]]) -> list[str]:
    """List the entries that are needed no longer, given each game's verdicts on its clauses."""
    passing = []
    for entry in entries:
        said = [
            verdict
            for game, by_clause in verdicts.items()
            for clause, verdict in by_clause.items()
            if _matches(entry, game, clause)
        ]
        if OK in said and all(each == OK or each.startswith(NOT_TESTED) for each in said):
            passing.append(entry)
    return passing
