"""Bakabakashika as one value, which `cardrules.GAMES` holds."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from cardrules._core.card_game import CardGame
from cardrules._core.game import GameTypes
from cardrules._core.language import Message
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import views
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika.actions import AnyAction, Asks
from cardrules.bakabakashika.events import AnyEvent

if TYPE_CHECKING:
    from cardrules._core.knowledge import Knowledge
    from cardrules._drawing.layout import Layout


class View(views.View):
    """A Bakabakashika table, as one seat sees it."""

    def __str__(self) -> str:
        return GAME.layout.text(self)

    def _repr_svg_(self) -> str:
        return GAME.layout.svg(self)


#: For annotations, as in `Table[bakabakashika.Types]`.
Types = GameTypes[Options, View, AnyAction, AnyEvent, Asks]


class Bakabakashika(CardGame[Options, State, View, Asks]):
    """Bakabakashika's rules, with its layout and its beliefs, which load only when used."""

    title = Message("Bakabakashika")
    longest: ClassVar = {
        "inward": (5,),
        "outward": (5,),
        "faces": (8, 5),
        "field": (42,),
        "slots": (42,),
    }

    @cached_property
    def layout(self) -> "Layout[View]":
        """Where the cards lie."""
        from cardrules.bakabakashika._layout import LAYOUT

        return LAYOUT

    def knowledge(self, options: Options, seat: int) -> "Knowledge":
        """Start following what a seat can work out, from before the first step."""
        from cardrules.bakabakashika._beliefs.knowledge import SeatKnowledge

        return SeatKnowledge(options, seat)


GAME = Bakabakashika(RULES, Types, views.view, views.reveal)
