"""What a game hands over so that a view can be drawn: as text, as SVG or as a web page."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from cardrules._core.language import Voice
from cardrules._core.values import Event, View
from cardrules._drawing.scene import Art, Scene
from cardrules._drawing.svg import as_svg
from cardrules._drawing.text import as_text

V = TypeVar("V", bound=View, contravariant=True)


class Movement(NamedTuple):
    """A card goes from one place to another. A name that ends in a dot, such as
    `hands.0.inward.`, stands for whichever of those places have changed."""

    source: str
    target: str


def turning_over(place: str) -> Movement:
    return Movement(place, place)


@frozen
class Layout(Generic[V]):
    scene: Callable[[V, Voice], Scene]
    art: Art
    movements: Callable[[Event], Sequence[Movement]]
    #: The word under a face's picture.
    caption: Callable[[str, Voice], str]

    def text(self, view: V, say: Voice | None = None) -> str:
        return as_text(self.scene(view, say or Voice()))

    def svg(self, view: V, say: Voice | None = None) -> str:
        return as_svg(self.scene(view, say or Voice()), self.art)
