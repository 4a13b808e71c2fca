"""A view laid out in rows of cards, ready to be drawn as text, as SVG or by the table element."""

from collections.abc import Mapping, Sequence

from attrs import frozen

#: The face of a card that shows its back, and the word for a card that the viewer cannot name.
HIDDEN, UNKNOWN = "hidden", "?"
#: A game's drawings. By face: the colour of its border, and SVG shapes that fit a square of 100.
Art = Mapping[str, tuple[str, str]]


@frozen
class Tile:
    """A card or a token that is on the table."""

    face: str  #: A key of the game's art, or `HIDDEN`.
    word: str  #: What the face shows, or `UNKNOWN`.
    place: str  #: Where it lies, named as in the odds of `Beliefs`.
    label: str = ""  #: Its position or slot.
    note: str = ""  #: A sign to show with it, such as a wolf's arrow.
    marked: bool = False  #: Whether to ring it.


@frozen
class Group:
    """Cards that lie side by side, such as a hand.

    Text and SVG draw only the `tiles`. The table element draws each at its own place among the
    `places`, and leaves the others empty, so that no card shifts under a player's finger.
    """

    title: str
    tiles: tuple[Tile, ...]  #: From the left.
    places: Sequence[str] = ()  #: Everywhere that a card of this group may lie, from the left.
    in_use: int = 0  #: How many of the places need space for now, from the first.
    spotlight: tuple[str, str] | None = None  #: A place to draw the eye to, and a word for it.
    labels: Sequence[str] = ()  #: One for each place, if players have names for them.
    tokens: bool = False  #: Whether the tiles are small counters, and not cards.

    def tally(self) -> str:
        """Count tokens in words, as in "pigs: 2". A tile with no word is one that was lost."""
        return f"{self.title}: {sum(bool(tile.word) for tile in self.tiles)}"


@frozen
class Row:
    """What lies before one seat or, if `seat` is `None`, in the middle of the table."""

    title: str
    groups: tuple[Group, ...]
    notes: tuple[str, ...] = ()  #: How the seat stands, such as "caller".
    seat: int | None = None

    @property
    def token_groups(self) -> list[Group]:
        return [group for group in self.groups if group.tokens]

    @property
    def card_groups(self) -> list[Group]:
        """The groups that have a card in them."""
        return [group for group in self.groups if group.tiles and not group.tokens]


@frozen
class Scene:
    """The whole table. Its rows run from the far side to the viewer's own."""

    headline: str
    rows: tuple[Row, ...]
    columns: int = 8  #: How many cards a line of the SVG should have room for.
