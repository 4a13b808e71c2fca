"""Where `cardrules play` keeps a game."""

import os
import re
from itertools import count
from pathlib import Path

from attrs import define, evolve

from cardrules import records
from cardrules._core.language import Message
from cardrules._table import Table
from cardrules.records._files import is_read_only, save_text

# A record is the same for every seat, so ours goes in a closing comment.
_PLAYED_AS = re.compile(rb"# played with --seat (\d) --difficulty ([a-z]+)\s*\Z")
_FORMAT = re.compile(rb"format: \d+")


def unused(path: Path) -> Path:
    """This path, or the first like it where no file is."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def played_as(path: Path) -> tuple[int, str] | None:
    """The seat and difficulty with which we saved this file."""
    found = _PLAYED_AS.search(path.read_bytes()) if path.is_file() else None
    return (int(found[1]), found[2].decode()) if found else None


def place_to_go_on(path: Path, match: tuple[records.Record, ...]) -> Path | None:
    """The resumed file itself, unless saving would lose something, such as its layout."""
    if not path.is_file():
        return None
    lines = set(_PLAYED_AS.sub(b"", path.read_bytes()).splitlines())
    lost = lines - set(records.dumps(match).encode().split(b"\n"))
    if is_read_only(path) or not all(map(_FORMAT.fullmatch, lost)):
        return unused(path)
    return path


@define
class SaveFile:
    """Saves after every move, once it has a file."""

    path: Path | None
    seat: int
    difficulty: str

    def keep(self, table: Table) -> None:
        if self.path:
            self._write(table, self.path)

    def save(self, table: Table, name: str) -> Path:
        path = self.path or unused(Path(f"{table.game.name}.txt"))
        if name and Path(os.path.expanduser(name)) != self.path:
            path = Path(os.path.expanduser(name))
            if os.path.lexists(path):
                raise records.RecordError(
                    name,
                    None,
                    Message("That file exists already. Choose another."),
                )
        self._write(table, path)
        self.path = path
        return path

    def _write(self, table: Table, path: Path) -> None:
        played = f"# played with --seat {self.seat} --difficulty {self.difficulty}\n"
        # The last such line came back as a comment when the file was read.
        match = [
            evolve(
                record,
                comments=tuple(
                    c for c in record.comments if not _PLAYED_AS.match(f"# {c.text}".encode())
                ),
            )
            for record in table.records
        ]
        save_text(records.dumps(match) + played, path)
