"""What a game hands over so that a view can be drawn: as text, as SVG or as a web page."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from attrs import frozen

from cardrules._core.language import Voice
from cardrules._core.values import Event, View
from cardrules._drawing.scene import Art, Scene
from cardrules._drawing.svg import as_svg
from cardrules._drawing.text import as_text

V = TypeVar("V", bound=View, contravariant=True)


@frozen
class Pictures(Generic[V]):
    scene: Callable[[V, Voice], Scene]
    art: Art
    #: The cards that an event moves, from place to place. One that only turns stays in its place,
    #: and the start of a place's name stands for whichever such places have changed.
    movements: Callable[[Event], Sequence[tuple[str, str]]]

    def text(self, view: V, say: Voice | None = None) -> str:
        return as_text(self.scene(view, say or Voice()))

    def svg(self, view: V, say: Voice | None = None) -> str:
        return as_svg(self.scene(view, say or Voice()), self.art)
