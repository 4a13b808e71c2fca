"""Babakobuta as one value, which `cardrules.GAMES` holds."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from cardrules._core.card_game import CardGame
from cardrules._core.game import GameTypes
from cardrules._core.language import Message
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import views
from cardrules.babakobuta._rules.states import State
from cardrules.babakobuta._rules.transitions import RULES
from cardrules.babakobuta.actions import AnyAction, Asks
from cardrules.babakobuta.events import AnyEvent

if TYPE_CHECKING:
    from cardrules._core.knowledge import Knowledge
    from cardrules._drawing.layout import Layout


class View(views.View):
    """A Babakobuta table, as one seat sees it."""

    def __str__(self) -> str:
        return GAME.layout.text(self)

    def _repr_svg_(self) -> str:
        return GAME.layout.svg(self)


#: For annotations, as in `Table[babakobuta.Types]`.
Types = GameTypes[Options, View, AnyAction, AnyEvent, Asks]


class Babakobuta(CardGame[Options, State, View, Asks]):
    """Babakobuta's rules, with its layout and its beliefs, which load only when used."""

    title = Message("Babakobuta")
    longest: ClassVar = {
        "inward": (7,),
        "outward": (7,),
        "wolves": (7,),
        "arrows": (7,),
        "cards": (6, 2),
    }

    @cached_property
    def layout(self) -> "Layout[View]":
        """Where the cards lie."""
        from cardrules.babakobuta._layout import LAYOUT

        return LAYOUT

    def knowledge(self, options: Options, seat: int) -> "Knowledge":
        """Start following what a seat can work out, from before the first step."""
        from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge

        return SeatKnowledge(options, seat)


GAME = Babakobuta(RULES, Types, views.view, views.reveal)
