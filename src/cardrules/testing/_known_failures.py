"""The `--known-failures` file, which lists the clauses that an unfinished engine may fail."""

from fnmatch import fnmatchcase
from pathlib import Path

from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules.testing._suite import Suite, Test
from cardrules_spec import RULEBOOKS


def read(path: Path) -> list[str]:
    """Read the file's entries, one to a line: a clause's id, or a game and an id.

    `*` is a wildcard.
    """
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError:
        raise UsageError(f"{path} is not text in UTF-8.") from None
    ids = [
        (name, each)
        for name, book in RULEBOOKS.items()
        for each in (*book.clauses, *(law.id for law in book.laws))
    ]
    entries = [" ".join(line.partition("#")[0].lower().split()) for line in lines]
    for number, entry in enumerate(entries, 1):
        if entry and not any(_matches(entry, *each) for each in ids):
            hint = suggestion(entry.split()[-1], (clause for _, clause in ids))
            raise UsageError(f"{path}:{number}: No clause matches {quoted(entry)}.{hint}")
    return [*dict.fromkeys(filter(None, entries))]


def _matches(entry: str, game: str, clause: str) -> bool:
    return fnmatchcase(clause, entry) or fnmatchcase(f"{game} {clause}", entry)


def mark(suite: Suite, entries: list[str]) -> list[str]:
    """Mark the failures that are listed, and give the entries that now pass."""

    def explains(entry: str, test: Test) -> bool:
        return test.difference is not None and _matches(entry, test.game, test.difference.clause)

    for test in suite.tests:
        test.known = any(explains(entry, test) for entry in entries)
    passed = [(game, clause) for game, tally in suite.tallies.items() for clause in tally.checks]
    return [
        entry
        for entry in entries
        if any(_matches(entry, *each) for each in passed)
        and not any(explains(entry, test) for test in suite.tests)
    ]
