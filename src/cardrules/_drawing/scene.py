"""A view, laid out in rows of cards."""

from collections.abc import Mapping

from attrs import frozen

HIDDEN = "hidden"
#: By face: the colour of its frame, and SVG shapes that fit a square of 100.
Art = Mapping[str, tuple[str, str]]


@frozen
class Tile:
    """A card, or a token."""

    face: str  # a key of the game's art
    word: str  # what the face shows
    place: str  # as in the odds of `Beliefs`
    label: str = ""  # its position or slot
    note: str = ""
    marked: bool = False


@frozen
class Group:
    title: str
    tiles: tuple[Tile, ...]
    tokens: bool = False  # small, and not cards


@frozen
class Row:
    title: str
    groups: tuple[Group, ...]
    notes: tuple[str, ...] = ()
    seat: int | None = None


@frozen
class Scene:
    """From the far side of the table to the viewer's own."""

    headline: str
    rows: tuple[Row, ...]
    columns: int = 8  # how many cards a line should have room for
