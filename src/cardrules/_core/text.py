"""Text that is safe for a terminal, and fits it."""

import re
import unicodedata
from collections.abc import Iterable
from contextvars import ContextVar

#: The command line narrows it to suit the terminal.
COLUMNS = ContextVar("COLUMNS", default=79)
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
_SURROGATE = re.compile("[\ud800-\udfff]")
# An ASCII word or one Japanese character, with the punctuation and spaces that cling to it.
_UNBREAKABLE = re.compile(r"[「（]*(?:[!-~]+|\S)[、。」）！？～・ー]*\s*")


def is_active(char: str) -> bool:
    """Say whether a terminal or a parser might obey this character instead of showing it."""
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING


def escaped(text: str) -> str:
    """Escape whatever in a user's text could act on a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char).strip("'") if is_active(char) else char for char in text)


def well_formed(text: str) -> str:
    """Replace each half of a surrogate pair, which UTF-8 cannot hold, with U+FFFD."""
    return _SURROGATE.sub("\ufffd", text)


def width(text: str) -> int:
    """Measure text in a terminal's columns."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # its tables take as long to import as a game does

    return wcswidth(escaped(text))


def pad(text: str, columns: int) -> str:
    """Add spaces after text until it fills so many columns."""
    return text + " " * (columns - width(text))


def fill(pieces: Iterable[str], first: str = "", later: str = "", spare: int = 0) -> str:
    """Run pieces of text together in lines that fit the terminal, never breaking a piece.

    `first` begins the first line, and `later` each of the others. `spare` is how many columns to
    leave free.
    """
    lines = [first]
    for at, piece in enumerate(pieces):
        if at > 0 and width(lines[-1] + piece.rstrip()) > COLUMNS.get() - spare:
            lines.append(later)
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def paragraph(text: str, first: str = "", later: str | None = None, spare: int = 0) -> str:
    """Wrap English or Japanese text to fit the terminal. The other arguments are `fill`'s."""
    return fill(_UNBREAKABLE.findall(text), first, first if later is None else later, spare)
