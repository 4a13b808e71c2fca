"""What a game hands over so that a view can be drawn: as text, as SVG or as a web page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import frozen

from cardrules._core.game import Game
from cardrules._core.registry import part_of
from cardrules._core.values import View
from cardrules._core.words import Voice

HIDDEN = "hidden"


@frozen
class Tile:
    """A card, or a token."""

    face: str  # a key of the game's art
    word: str  # what the face shows
    place: str  # as in the odds of `Beliefs`
    label: str = ""  # its position or slot
    note: str = ""
    marked: bool = False
    pick: str | None = None  # the word that choosing it adds to the step being asked for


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


@frozen
class Pictures:
    scene: Callable[[Any, Voice], Scene]
    #: By face: the colour of its frame, and SVG shapes that fit a square of 100.
    art: Mapping[str, tuple[str, str]]
    #: The cards that an event moves, from place to place. One that only turns stays in its place,
    #: and the start of a place's name stands for whichever such places have changed.
    movements: Callable[[Any], Sequence[tuple[str, str]]]


def asked_of(view: View) -> str | None:
    """The question that the viewer has to answer now, if any."""
    return view.turn.asks if view.seat in view.turn.seats else None


def pictures_of(game: Game) -> Pictures:
    pictures: Pictures = part_of(game, "pictures")
    return pictures
