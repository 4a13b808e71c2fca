"""A scene as a picture. It brings its own background, so it suits light and dark pages alike."""

from collections.abc import Iterator
from html import escape

from cardrules._core.text import width
from cardrules._drawing.scene import HIDDEN, Art, Group, Row, Scene, Tile
from cardrules._drawing.text import as_text

CARD_WIDTH, CARD_HEIGHT = 48, 66
_PITCH = 53
_GAP = 14
_MARGIN = 14
_TOKEN = 22
_FELT, _CHALK, _FAINT, _GOLD = "#1f5a43", "#ffffff", "#cfe6d9", "#ffd84a"


def face(tile: Tile, art: Art) -> str:
    """One card, with its corner at the origin."""
    shape = f'<rect x="1" y="1" width="{CARD_WIDTH - 2}" height="{CARD_HEIGHT - 2}" rx="5"'
    if tile.face == HIDDEN:
        back = f'{shape} fill="#33415c" stroke="#aab6cf" stroke-width="2"/>'
        return back + _text("?", 24, 42, 26, "#dfe6f5", middle=True)
    frame, shapes = art[tile.face]
    return (
        f'{shape} fill="#fffaf0" stroke="{frame}" stroke-width="2"/>'
        f'<g transform="translate(4 6) scale(.4)">{shapes}</g>'
        + _text(tile.word, 24, 59, 11 if width(tile.word) < 7 else 9.5, "#2a211c", middle=True)
    )


def as_svg(scene: Scene, art: Art) -> str:
    room = scene.columns * _PITCH + 2 * _GAP - 5
    parts = [_text(scene.headline, _MARGIN, 26, 15, _GOLD, room=room)]
    top = 38
    for row in scene.rows:
        drawn, height = _row(row, art, room)
        parts.append(f'<g transform="translate({_MARGIN} {top})">{drawn}</g>')
        top += height + 4
    return framed("".join(parts), room + 2 * _MARGIN, top + 2, scene.headline, as_text(scene))


def framed(drawn: str, wide: int, high: int, title: str, description: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
        f'height="{high}" role="img" font-family="system-ui, sans-serif">'
        f"<title>{escape(title)}</title><desc>{escape(description)}</desc>"
        f'<rect width="{wide}" height="{high}" rx="12" fill="{_FELT}"/>{drawn}</svg>'
    )


def _row(row: Row, art: Art, room: int) -> tuple[str, int]:
    tokens = [tile for group in row.groups if group.tokens for tile in group.tiles]
    title = "  ·  ".join((row.title, *row.notes))
    parts = [_text(title, 0, 16, 13, _CHALK, room=room - _TOKEN * len(tokens))]
    for left, tile in enumerate(tokens, -len(tokens)):
        place = f"translate({room + left * _TOKEN} 1) scale(.2)"
        parts.append(f'<g transform="{place}">{art[tile.face][1]}</g>')
    groups = [group for group in row.groups if not group.tokens]
    heading = 15 if any(group.title for group in groups) else 0
    line = heading + CARD_HEIGHT + 18
    x, y = 0, 24
    for group in groups:
        for title, tiles in _runs(group, room // _PITCH):
            if x and x + _PITCH * len(tiles) > room + 5:
                x = 0
                y = y + line
            parts.append(_text(title, x + 1, y + 9, 11, _FAINT))
            for tile in tiles:
                parts.append(_card(tile, x, y + heading, art))
                x += _PITCH
            x += _GAP
    return "".join(parts), y + (line if groups else 0)


def _runs(group: Group, most: int) -> Iterator[tuple[str, tuple[Tile, ...]]]:
    for at in range(0, len(group.tiles), most):
        yield group.title if at == 0 else "", group.tiles[at : at + most]


def _card(tile: Tile, x: int, y: int, art: Art) -> str:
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
    if not words:
        return ""
    if room:
        size = max(7, min(size, round(room / (0.53 * width(words)), 1)))
    anchor = ' text-anchor="middle"' if middle else ""
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}>{escape(words)}</text>'
