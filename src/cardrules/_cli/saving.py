"""Where `cardrules play` keeps a game."""

from itertools import count
from pathlib import Path

from cardrules import records
from cardrules._table import Table


def unused(path: Path) -> Path:
    """This path, or the first like it where no file is."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def safe_to_rewrite(path: Path, match: tuple[records.Record, ...]) -> bool:
    """Whether saving would lose nothing, as it would lose comments typed by hand."""
    return path.is_file() and path.read_bytes() == records.dumps(match).encode()


class Keeper:
    """Saves after every move, once it has a file."""

    def __init__(self, path: Path | None) -> None:
        self.path = path

    def keep(self, table: Table) -> None:
        if self.path:
            records.save(table.records, self.path)

    def save(self, table: Table, name: str) -> Path:
        path = self.path or unused(Path(f"{table.game.name}.txt"))
        if name and Path(name).expanduser() != self.path:
            path = Path(name).expanduser()
            if path.exists():
                raise records.RecordError(name, None, "That file exists already. Choose another.")
        records.save(table.records, path)
        self.path = path
        return path
