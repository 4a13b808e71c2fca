"""A scene as lines of text."""

from cardrules._core.text import fill, pad, paragraph, width
from cardrules._drawing.scene import Group, Row, Scene, Tile

_FRAME = 4  # columns that the command line puts before a picture


def as_text(scene: Scene) -> str:
    lines = [paragraph(scene.headline, "", "  ", _FRAME)]
    for row in scene.rows:
        notes = [*(_tokens(group) for group in row.groups if group.tokens), *row.notes]
        title = f"{row.title} - {', '.join(notes)}" if notes else row.title
        lines.append(paragraph(title, "", "    ", _FRAME))
        lines += _cards(row)
    return "\n".join(lines)


def _tokens(group: Group) -> str:
    return f"{group.title}: {sum(bool(tile.word) for tile in group.tiles)}"


def _cards(row: Row) -> list[str]:
    groups = [group for group in row.groups if not group.tokens]
    margin = max((width(group.title) + 4 if group.title else 2 for group in groups), default=0)
    return [
        fill(map(_tile, group.tiles), pad(f"  {group.title}", margin), " " * margin, _FRAME)
        for group in groups
    ]


def _tile(tile: Tile) -> str:
    inside = " ".join(filter(None, (tile.label, tile.word, tile.note)))
    return f"[{inside}]* " if tile.marked else f"[{inside}] "
