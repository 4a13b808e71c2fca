"""A scene as lines of text."""

import re
from collections.abc import Iterable
from unicodedata import east_asian_width

from cardrules._core.scene import Group, Row, Scene, Tile

COLUMNS = 79


def width(text: str) -> int:
    """In a terminal's columns."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def fill(pieces: Iterable[str], first: str = "", later: str = "") -> str:
    """Run pieces together in lines that fit."""
    lines, fresh = [first], True
    for piece in pieces:
        if not fresh and width(lines[-1] + piece.rstrip()) > COLUMNS:
            lines.append(later)
        lines[-1] += piece
        fresh = False
    return "\n".join(line.rstrip() for line in lines)


def paragraph(text: str, first: str = "", later: str | None = None) -> str:
    # Japanese may break after any character, except before closing punctuation.
    pieces = re.findall(r"[「（]*(?:[!-~]+|\S)[、。」）！？～・ー]*\s*", text)
    return fill(pieces, first, first if later is None else later)


def as_text(scene: Scene) -> str:
    lines = [scene.headline]
    for row in scene.rows:
        notes = [*(_tokens(group) for group in row.groups if group.tokens), *row.notes]
        lines.append(f"{row.title} - {', '.join(notes)}" if notes else row.title)
        lines += _cards(row)
    return "\n".join(lines)


def _tokens(group: Group) -> str:
    return f"{group.title}: {sum(bool(tile.word) for tile in group.tiles)}"


def _cards(row: Row) -> list[str]:
    groups = [group for group in row.groups if not group.tokens]
    margin = max((width(group.title) + 4 if group.title else 2 for group in groups), default=0)
    return [
        fill(map(_tile, group.tiles), pad(f"  {group.title}", margin), " " * margin)
        for group in groups
    ]


def _tile(tile: Tile) -> str:
    inside = " ".join(filter(None, (tile.label, tile.word, tile.note)))
    return f"[{inside}]{'*' * tile.marked} "
