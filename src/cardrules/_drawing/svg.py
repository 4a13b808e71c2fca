"""Drawing a scene as SVG. It has its own background, so it suits light and dark pages alike."""

from collections.abc import Iterator
from html import escape

from cardrules._core.text import width
from cardrules._drawing.scene import HIDDEN, Art, Group, Row, Scene, Tile
from cardrules._drawing.text import as_text

CARD_WIDTH, CARD_HEIGHT = 48, 66
_PITCH = 53  # from one card's left edge to the next one's
_SPACE = _PITCH - CARD_WIDTH  # between cards
_GAP = 14  # between groups
_MARGIN = 14
_TOKEN = 22  # the width of one
_SMALLEST_FONT = 7
_LETTER_WIDTH = 0.53  # of an average letter, as a share of the font's size
_FELT, _CHALK, _FAINT, _GOLD = "#1f5a43", "#ffffff", "#cfe6d9", "#ffd84a"


def face(tile: Tile, art: Art) -> str:
    """Draw one card, with its corner at the origin."""
    shape = f'<rect x="1" y="1" width="{CARD_WIDTH - 2}" height="{CARD_HEIGHT - 2}" rx="5"'
    if tile.face == HIDDEN:
        back = f'{shape} fill="#33415c" stroke="#aab6cf" stroke-width="2"/>'
        return back + _text("?", x=24, y=42, size=26, fill="#dfe6f5", middle=True)
    border, shapes = art[tile.face]
    font_size = 11 if width(tile.word) < 7 else 9.5  # a long name must fit the card too
    return (
        f'{shape} fill="#fffaf0" stroke="{border}" stroke-width="2"/>'
        f'<g transform="translate(4 6) scale(.4)">{shapes}</g>'
        + _text(tile.word, x=24, y=59, size=font_size, fill="#2a211c", middle=True)
    )


def as_svg(scene: Scene, art: Art) -> str:
    """Draw a scene as a whole SVG document, with the same scene in text as its description."""
    room = scene.columns * _PITCH + 2 * _GAP - _SPACE  # the width inside the margins
    parts = [_text(scene.headline, x=_MARGIN, y=26, size=15, fill=_GOLD, room=room)]
    top = 38  # of the next row, below the headline
    for row in scene.rows:
        shapes, height = _row(row, art, room)
        parts.append(f'<g transform="translate({_MARGIN} {top})">{shapes}</g>')
        top += height + 4
    return _document("".join(parts), room + 2 * _MARGIN, top + 2, scene.headline, as_text(scene))


def _document(shapes: str, wide: int, high: int, title: str, description: str) -> str:
    """Wrap shapes in an SVG document of this size, on a background of felt."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
        f'height="{high}" role="img" font-family="system-ui, sans-serif">'
        f"<title>{escape(title)}</title><desc>{escape(description)}</desc>"
        f'<rect width="{wide}" height="{high}" rx="12" fill="{_FELT}"/>{shapes}</svg>'
    )


def _row(row: Row, art: Art, room: int) -> tuple[str, int]:
    """Draw a row within a width of `room`. Give its shapes, and the height that they take."""
    tokens = [tile for group in row.token_groups for tile in group.tiles]
    title = "  ·  ".join((row.title, *row.notes))
    tokens_left = room - _TOKEN * len(tokens)  # they share the title's line, at its right
    parts = [_text(title, x=0, y=16, size=13, fill=_CHALK, room=tokens_left)]
    for at, tile in enumerate(tokens):
        place = f"translate({tokens_left + at * _TOKEN} 1) scale(.2)"
        _, shapes = art[tile.face]
        parts.append(f'<g transform="{place}">{shapes}</g>')
    groups = row.card_groups
    heading_height = 15 if any(group.title for group in groups) else 0
    line_height = heading_height + CARD_HEIGHT + 18  # with the labels below the cards
    x, y = 0, 24  # below the title
    for group in groups:
        for title, tiles in _wrapped(group, room // _PITCH):
            if x and x + _PITCH * len(tiles) > room + _SPACE:  # it needs a new line
                x = 0
                y += line_height
            parts.append(_text(title, x=x + 1, y=y + 9, size=11, fill=_FAINT))
            for tile in tiles:
                parts.append(_card(tile, x, y + heading_height, art))
                x += _PITCH
            x += _GAP
    return "".join(parts), y + (line_height if groups else 0)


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
    """Write words at a point, which is their `middle` or else their start.

    Given the width of the `room` that they have, shrink them to fit it.
    """
    if not words:
        return ""
    if room:
        size_that_fits = round(room / (_LETTER_WIDTH * width(words)), 1)
        size = max(_SMALLEST_FONT, min(size, size_that_fits))
    anchor = ' text-anchor="middle"' if middle else ""
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}>{escape(words)}</text>'
