"""Records on disk."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message
from cardrules.records._reading import loads, loads_seen
from cardrules.records._record import MAX_BYTES, Record, RecordError, too_big
from cardrules.records._seat_record import SeatRecord
from cardrules.records._writing import AnyRecords, dumps

_WRITE_BITS = 0o222  # of a file's mode: its owner's, its group's and everyone's
_WHY: dict[int | None, Message] = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOSPC: Message("No space left on device"),
}


def load(path: str | os.PathLike[str], *, encoding: str | None = None) -> tuple[Record, ...]:
    """Read the games in this file. Any trouble, a missing file too, raises `RecordError`.

    It is read as UTF-8, unless you name another `encoding`, as in `"shift_jis"`.
    """
    return loads(bytes_of(path), _name(path), encoding=encoding)


def load_seen(
    path: str | os.PathLike[str], *, encoding: str | None = None
) -> tuple[SeatRecord, ...]:
    """Read a record from one seat, which has the header `seat:`. Otherwise it is like `load`."""
    return loads_seen(bytes_of(path), _name(path), encoding=encoding)


def bytes_of(path: str | os.PathLike[str]) -> bytes:
    """Read a record's file, but never much more of it than `MAX_BYTES`."""
    name = _name(path)
    try:
        with open(name, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise too_big(name)
            return file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise RecordError(name, None, Message("Cannot read it: {why}.", why=_why(error))) from error


def save(records: AnyRecords, path: str | os.PathLike[str]) -> None:
    """Write a game or a match in UTF-8. The file is replaced whole, or left as it was."""
    save_text(dumps(records), path)


def save_text(text: str, path: str | os.PathLike[str]) -> None:
    """Write a record's text to a file, which is replaced whole or left as it was."""
    name = _name(path)
    data = text.encode()
    if len(data) > MAX_BYTES:
        raise too_big(name)
    try:
        _replace(Path(os.path.realpath(name)), data)
    except OSError as error:
        raise RecordError(name, None, Message("Cannot save it: {why}.", why=_why(error))) from error


def _why(error: OSError) -> object:
    """Say why a file could not be used, in words that can be translated if we have them."""
    return _WHY.get(error.errno) or error.strerror or error.args[0]


def _name(path: object) -> str:
    """Give a path as text, and refuse anything that is no path."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise UsageError(f"Expected a file's path, not {quoted(path)}.")
    return os.fsdecode(path)


def is_read_only(path: Path) -> bool:
    """Say whether this file exists and is not meant to be written."""
    # Root has access to every file, so the file's own permissions are looked at too.
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & _WRITE_BITS)


def _replace(target: Path, data: bytes) -> None:
    """Write to a new file beside the target and rename it, so that none is left half written."""
    if target.exists() and not target.is_file():
        raise OSError(Message("it is not an ordinary file"))
    if is_read_only(target):  # a rename would replace it regardless
        raise OSError(Message("it is read-only"))
    draft = target.with_name(f".cardrules-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
