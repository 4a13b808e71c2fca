"""Drawing a scene as SVG. It has its own background, so it suits light and dark pages alike."""

from collections.abc import Iterator
from html import escape

from cardrules._core.text import width
from cardrules._drawing.scene import HIDDEN, Art, Group, Row, Scene, Tile
from cardrules._drawing.text import as_text

CARD_WIDTH, CARD_HEIGHT = 48, 66
_PITCH = 53  # from one card's left edge to the next one's
_GAP = 14  # between groups
_MARGIN = 14
_TOKEN = 22  # the width of one
_FELT, _CHALK, _FAINT, _GOLD = "#1f5a43", "#ffffff", "#cfe6d9", "#ffd84a"


def face(tile: Tile, art: Art) -> str:
    """Draw one card, with its corner at the origin."""
    shape = f'<rect x="1" y="1" width="{CARD_WIDTH - 2}" height="{CARD_HEIGHT - 2}" rx="5"'
    if tile.face == HIDDEN:
        back = f'{shape} fill="#33415c" stroke="#aab6cf" stroke-width="2"/>'
        return back + _text("?", 24, 42, 26, "#dfe6f5", middle=True)
    border, shapes = art[tile.face]
    return (
        f'{shape} fill="#fffaf0" stroke="{border}" stroke-width="2"/>'
        f'<g transform="translate(4 6) scale(.4)">{shapes}</g>'
        + _text(tile.word, 24, 59, 11 if width(tile.word) < 7 else 9.5, "#2a211c", middle=True)
    )


def as_svg(scene: Scene, art: Art) -> str:
    """Draw a scene as a whole SVG document, with the same scene in text as its description."""
    room = scene.columns * _PITCH + 2 * _GAP - 5
    parts = [_text(scene.headline, _MARGIN, 26, 15, _GOLD, room=room)]
    top = 38
    for row in scene.rows:
        drawn, height = _row(row, art, room)
        parts.append(f'<g transform="translate({_MARGIN} {top})">{drawn}</g>')
        top += height + 4
    return _document("".join(parts), room + 2 * _MARGIN, top + 2, scene.headline, as_text(scene))


def _document(drawn: str, wide: int, high: int, title: str, description: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
        f'height="{high}" role="img" font-family="system-ui, sans-serif">'
        f"<title>{escape(title)}</title><desc>{escape(description)}</desc>"
        f'<rect width="{wide}" height="{high}" rx="12" fill="{_FELT}"/>{drawn}</svg>'
    )


def _row(row: Row, art: Art, room: int) -> tuple[str, int]:
    """Draw a row within a width of `room`. Give its shapes, and the height that they take."""
    tokens = [tile for group in row.token_groups for tile in group.tiles]
    title = "  ·  ".join((row.title, *row.notes))
    parts = [_text(title, 0, 16, 13, _CHALK, room=room - _TOKEN * len(tokens))]
    for left, tile in enumerate(tokens, -len(tokens)):
        place = f"translate({room + left * _TOKEN} 1) scale(.2)"
        parts.append(f'<g transform="{place}">{art[tile.face][1]}</g>')
    groups = row.card_groups
    heading = 15 if any(group.title for group in groups) else 0
    line = heading + CARD_HEIGHT + 18
    x, y = 0, 24
    for group in groups:
        for title, tiles in _wrapped(group, room // _PITCH):
            if x and x + _PITCH * len(tiles) > room + 5:
                x = 0
                y = y + line
            parts.append(_text(title, x + 1, y + 9, 11, _FAINT))
            for tile in tiles:
                parts.append(_card(tile, x, y + heading, art))
                x += _PITCH
            x += _GAP
    return "".join(parts), y + (line if groups else 0)


def _wrapped(group: Group, most: int) -> Iterator[tuple[str, tuple[Tile, ...]]]:
    """Break a group into lines of at most so many cards. Only the first has the title."""
    for at in range(0, len(group.tiles), most):
        yield group.title if at == 0 else "", group.tiles[at : at + most]


def _card(tile: Tile, x: int, y: int, art: Art) -> str:
    """Draw a card at a point, with its label below it and a ring if it is marked."""
    ring = (
        f'<rect x="-2" y="-2" width="{CARD_WIDTH + 4}" height="{CARD_HEIGHT + 4}" rx="7" '
        f'fill="none" stroke="{_GOLD}" stroke-width="2.5" stroke-dasharray="6 3"/>'
    )
    label = " ".join(filter(None, (tile.label, tile.note)))
    return (
        f'<g transform="translate({x} {y})">{face(tile, art)}{ring if tile.marked else ""}'
        f"{_text(label, 24, CARD_HEIGHT + 13, 11, _FAINT, middle=True)}</g>"
    )


def _text(
    words: str, x: int, y: int, size: float, fill: str, *, middle: bool = False, room: int = 0
) -> str:
    """Write some words. Given the `room` that they have, shrink them to fit it."""
    if not words:
        return ""
    if room:
        size = max(7, min(size, round(room / (0.53 * width(words)), 1)))
    anchor = ' text-anchor="middle"' if middle else ""
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}>{escape(words)}</text>'
