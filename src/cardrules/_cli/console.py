"""Writing to whatever terminal, pipe or file we have been given."""

import codecs
import io
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from cardrules._core.text import COLUMNS, escaped, is_active, paragraph

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 10  # between updates of a progress bar, when it goes to a log
#: What to print for a character that the console's encoding lacks.
_STAND_INS = {"↑": "^", "↓": "v", "“": '"', "”": '"', "…": "...", "～": "~", "×": "x"}


def _replace_unprintable(error: UnicodeError) -> tuple[str, int]:
    """Handle an encoding error, by giving ASCII in place of what the console cannot show.

    As `codecs` requires, give the replacement and the index at which to go on.
    """
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    loses_text = any(char not in _STAND_INS and not is_active(char) for char in lacking)
    if loses_text:
        _explain_once()
    return "".join(_STAND_INS.get(char, "?") for char in lacking), error.end


@cache
def _explain_once() -> None:
    """Tell the user why they see question marks, and what to do about it."""
    # Write straight to standard error's descriptor, since a stream is in the middle of a write.
    with suppress(OSError):
        os.write(
            2,
            b"cardrules: This console cannot show Japanese, so you will see '?'. Use --lang en, or "
            b"switch it to UTF-8: set PYTHONIOENCODING=utf-8, and on Windows run chcp 65001.\n",
        )


def prepare_streams() -> None:
    """Set up the standard streams, and fit the text's width to the terminal.

    A character that the terminal lacks, or a stream that is closed, must not end the game.
    """
    COLUMNS.set(min(COLUMNS.get(), shutil.get_terminal_size().columns - 1))
    codecs.register_error("cardrules", _replace_unprintable)
    for name, errors in (("stdin", "replace"), ("stdout", "cardrules"), ("stderr", "cardrules")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


@contextmanager
def output_diverted() -> Iterator[None]:
    """Send whatever a user's bot prints, or a program that it starts, to standard error."""
    sys.stdout.flush()
    # Programs write to descriptor 1 and Python to `sys.stdout`, so both must be redirected.
    real_stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(real_stdout, 1)
        os.close(real_stdout)


def complain(problem: object) -> None:
    """Print a problem on standard error, with any control characters made harmless."""
    lines = map(escaped, str(problem).split("\n"))
    print("cardrules:", "\n".join(lines), file=sys.stderr)


def progress(total: int, unit: str) -> "tqdm[NoReturn]":
    """Make a progress bar. When it goes to a log, it is written only now and then."""
    from tqdm import tqdm

    # tqdm's default lock is a semaphore, which draws a warning of a leak if a signal stops us.
    tqdm.set_lock(threading.RLock())
    if sys.stderr.isatty():
        return tqdm(total=total, unit=unit, leave=False)
    return tqdm(total=total, unit=unit, delay=_QUIET_SECONDS, mininterval=_QUIET_SECONDS)


def prepare_output(path: Path | None, *, folder: bool = False) -> None:
    """Make an output's folder, and fail now if the output could not be written after the work.

    `path` is a file, or with `folder` the folder itself. It is `None` if no output was asked for.
    """
    if path is None:
        return
    directory = path if folder else path.parent
    directory.mkdir(parents=True, exist_ok=True)
    if folder or not path.exists():
        tempfile.TemporaryFile(dir=directory).close()  # can a file be made there?
    elif path.is_file() or path.is_dir():  # not a pipe, which would wait for its reader
        path.open("ab").close()  # can it be written? Appending nothing leaves it as it is.


def print_record(text: str) -> None:
    """Print a record. Into a file or a pipe it goes as UTF-8, which is how records are read."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")


def heading(title: str) -> None:
    print(paragraph(f"== {title} =="))


def show(picture: str) -> None:
    """Print a picture of the table, set off from the story by a margin."""
    print("", *(f"  | {line}" for line in picture.split("\n")), "", sep="\n")
