"""The base class of each game's layout."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import ClassVar, Generic, NamedTuple, TypeVar

from cardrules._core.actions import Action, words_in
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event, View
from cardrules._drawing.scene import Art, Scene, Tile
from cardrules._drawing.svg import as_svg
from cardrules._drawing.text import as_text

V = TypeVar("V", bound=View, contravariant=True)


class Pick(NamedTuple):
    """A place that stands for one word of a move, as `field.3` does for the 3 of `take 3`."""

    place: str  #: A card's, or `seat.N` for a whole seat.
    word: str
    pressable: bool = True  #: Whether the table element takes a press on the place to mean this.


class Movement(NamedTuple):
    """A card goes from one place to another.

    A name that ends in a dot, such as `hands.0.inward.`, stands for whichever of those places have
    changed.
    """

    source: str
    target: str


def turning_over(place: str) -> Movement:
    """Make the movement of a card that is turned over where it lies."""
    return Movement(place, place)


@cache
def numbered(prefix: str, count: int) -> tuple[str, ...]:
    """Name a run of places: `PREFIX.0`, `PREFIX.1` and so on."""
    return tuple(f"{prefix}.{at}" for at in range(count))


class Layout(ABC, Generic[V]):
    """Where one game's cards lie, what each place stands for, and how events move the cards.

    A move leaves most groups of cards as they were, so a layout caches them.
    """

    art: ClassVar[Art]
    #: What each card is called, by its face.
    names: ClassVar[Mapping[str, Message]]

    @abstractmethod
    def scene(
        self, view: V, say: Voice, *, for_element: bool = False, all_seeing: bool = False
    ) -> Scene:
        """Lay out a view, for text and SVG or else for the table element.

        `all_seeing` keeps places for all that a replay will show, even before it is dealt.
        """

    @abstractmethod
    def picks(self, view: V, verb: str) -> Iterable[Pick]:
        """List the places that stand for words of the viewer's moves with a verb, legal or not.

        A verb that has none is played with a button.
        """

    @abstractmethod
    def movements(self, event: Event) -> Sequence[Movement]:
        """List how an event moves the cards, for animation."""

    def unseen_side(self, tile: Tile, kinds: Mapping[str, float]) -> Mapping[str, float]:
        """Turn the odds of which card a tile is into those of what its unseen side shows."""
        return kinds

    def places_of(self, view: V, moves: Sequence[Action]) -> list[list[str]]:
        """Find the places that each legal move is about: one for each word, or none for a button.

        Each word takes the first of its places that the move has not used, so `set wood wood` is
        about two different cards.
        """
        if not moves:
            return []
        places_by_word: dict[tuple[str, str], list[str]] = {}
        for verb in {move.verb for move in moves}:
            for pick in self.picks(view, verb):
                places_by_word.setdefault((verb, pick.word), []).append(pick.place)
        found = []
        for move in moves:
            places: list[str] = []
            for word in words_in(move):
                for place in places_by_word.get((move.verb, str(word)), ()):
                    if place not in places:
                        places.append(place)
                        break
            found.append(places)
        return found

    def text(self, view: V, say: Voice | None = None) -> str:
        """Draw a view as lines of text."""
        return as_text(self.scene(view, say or Voice()))

    def svg(self, view: V, say: Voice | None = None) -> str:
        """Draw a view as an SVG picture."""
        return as_svg(self.scene(view, say or Voice()), self.art)
