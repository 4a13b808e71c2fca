"""Saving the game of `cardrules play` to a file, without overwriting anything else."""

import os
import re
from pathlib import Path

from attrs import define, evolve

from cardrules import records
from cardrules._core.language import Message
from cardrules._table import Table
from cardrules.records._files import is_read_only, save_text

# A record is the same for every seat, so our seat and difficulty go in a closing comment.
_SETTINGS = re.compile(rb"# played with --seat (\d) --difficulty ([a-z]+)\s*\Z")
_FORMAT = re.compile(rb"format: \d+")


def unused_path(path: Path) -> Path:
    """This path, or the first like it where no file is."""
    candidate = path
    number = 1
    while candidate.exists() or candidate.is_symlink():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def saved_settings(path: Path) -> tuple[int, str] | None:
    """The seat and difficulty with which we saved this file."""
    found = _SETTINGS.search(path.read_bytes()) if path.is_file() else None
    return (int(found[1]), found[2].decode()) if found else None


def save_path_after_resume(path: Path, match: tuple[records.Record, ...]) -> Path | None:
    """Choose where to save a resumed game, if it came from a file.

    That is the same file, unless it is read-only or saving would lose something, such as its
    layout. Then it is a new file beside it. `match` is what was read from `path`.
    """
    if not path.is_file():
        return None
    old_lines = set(_SETTINGS.sub(b"", path.read_bytes()).splitlines())
    new_lines = set(records.dumps(match).encode().split(b"\n"))
    # The line that gives the format's version is no loss.
    would_lose = any(not _FORMAT.fullmatch(line) for line in old_lines - new_lines)
    if is_read_only(path) or would_lose:
        return unused_path(path)
    return path


@define
class SaveFile:
    """The file that a game is saved to, if it has one yet, and the settings to save with it."""

    path: Path | None
    seat: int
    difficulty: str

    def autosave(self, table: Table) -> None:
        """Save the game, if it has a file."""
        if self.path:
            self._write(table, self.path)

    def save(self, table: Table, name: str) -> Path:
        """Save the game, and give the path, which autosaves use from now on.

        `name` is the file that was asked for. If it is empty, use the present file or a new one.
        """
        path = self.path or unused_path(Path(f"{table.game.name}.txt"))
        if name and Path(os.path.expanduser(name)) != self.path:
            path = Path(os.path.expanduser(name))
            if os.path.lexists(path):
                problem = Message("That file exists already. Choose another.")
                raise records.RecordError(name, None, problem)
        self._write(table, path)
        self.path = path
        return path

    def _write(self, table: Table, path: Path) -> None:
        played = f"# played with --seat {self.seat} --difficulty {self.difficulty}\n"
        match = [_without_settings(record) for record in table.records]
        save_text(records.dumps(match) + played, path)


def _without_settings(record: records.Record) -> records.Record:
    """Drop our closing line, which comes back as a comment when a saved game is read."""
    comments = [each for each in record.comments if not _SETTINGS.match(f"# {each.text}".encode())]
    return evolve(record, comments=tuple(comments))
