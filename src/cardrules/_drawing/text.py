"""Drawing a scene as lines of text."""

from cardrules._core.text import fill, pad, paragraph, width
from cardrules._drawing.scene import Row, Scene, Tile

_INDENT = 4  # columns that the command line puts before a picture


def as_text(scene: Scene) -> str:
    """Draw a scene with a line for each row's title, and one for each group of cards."""
    lines = [paragraph(scene.headline, later="  ", spare=_INDENT)]
    for row in scene.rows:
        notes = [*(group.tally() for group in row.token_groups), *row.notes]
        title = f"{row.title} - {', '.join(notes)}" if notes else row.title
        lines.append(paragraph(title, later="    ", spare=_INDENT))
        lines += _cards(row)
    return "\n".join(lines)


def _cards(row: Row) -> list[str]:
    """Write a row's groups one below another, with their first cards lined up."""
    groups = row.card_groups
    # Leave two spaces before the widest title, and two after it.
    margin = max((width(group.title) + 4 if group.title else 2 for group in groups), default=0)
    return [
        fill(map(_tile, group.tiles), pad(f"  {group.title}", margin), " " * margin, _INDENT)
        for group in groups
    ]


def _tile(tile: Tile) -> str:
    inside = " ".join(filter(None, (tile.label, tile.word, tile.note)))
    return f"[{inside}]* " if tile.marked else f"[{inside}] "
