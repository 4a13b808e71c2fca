"""Text that is safe for a terminal, and fits it."""

import re
import unicodedata
from collections.abc import Iterable
from contextvars import ContextVar

#: The command line narrows it to suit the terminal.
COLUMNS = ContextVar("COLUMNS", default=79)
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_active(char: str) -> bool:
    """Say whether a terminal or a parser might obey this character instead of showing it."""
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING


def escaped(text: str) -> str:
    """Escape whatever in a user's text could act on a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_active(char) else char for char in text)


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
    """Run pieces together in lines that fit the terminal, with so many columns to spare.

    `first` begins the first line, and `later` each of the others.
    """
    lines = [first]
    fresh = True
    for piece in pieces:
        if not fresh and width(lines[-1] + piece.rstrip()) > COLUMNS.get() - spare:
            lines.append(later)
        lines[-1] += piece
        fresh = False
    return "\n".join(line.rstrip() for line in lines)


def paragraph(text: str, first: str = "", later: str | None = None, spare: int = 0) -> str:
    """Wrap English or Japanese text to fit the terminal. The other arguments are `fill`'s."""
    # Japanese may break after any character, except before closing punctuation.
    pieces = re.findall(r"[「（]*(?:[!-~]+|\S)[、。」）！？～・ー]*\s*", text)
    return fill(pieces, first, first if later is None else later, spare)
