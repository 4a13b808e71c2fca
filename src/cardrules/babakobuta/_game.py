"""All that Babakobuta hands over."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from cardrules._core.game import GameTypes
from cardrules._interfaces.whole_game import WholeGame
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import views
from cardrules.babakobuta._rules.states import State
from cardrules.babakobuta._rules.transitions import RULES
from cardrules.babakobuta.actions import AnyAction, Asks
from cardrules.babakobuta.events import AnyEvent

if TYPE_CHECKING:
    from cardrules._interfaces.blame import Blame
    from cardrules._interfaces.jotting import Jotting
    from cardrules._interfaces.pictures import Pictures
    from cardrules._interfaces.stage import Stage
    from cardrules._interfaces.steering import Steering
    from cardrules._interfaces.tactics import Tactics
    from cardrules._interfaces.tensors import Tensors
    from cardrules._interfaces.words import Words


class View(views.View):
    """A Babakobuta table, as one seat sees it."""

    def __str__(self) -> str:
        return GAME.pictures.text(self)

    def _repr_svg_(self) -> str:
        return GAME.pictures.svg(self)


#: For annotations, as in `Table[babakobuta.Types]`.
Types = GameTypes[Options, View, AnyAction, AnyEvent, Asks]


class Babakobuta(WholeGame[Options, State, View, Asks]):
    longest: ClassVar = {
        "inward": (7,),
        "outward": (7,),
        "wolves": (7,),
        "arrows": (7,),
        "cards": (6, 2),
    }

    @cached_property
    def words(self) -> "Words":
        from cardrules.babakobuta._display.words import WORDS

        return WORDS

    @cached_property
    def pictures(self) -> "Pictures[View]":
        from cardrules.babakobuta._display.pictures import PICTURES

        return PICTURES

    @cached_property
    def stage(self) -> "Stage[Options, View]":
        from cardrules.babakobuta._display.stage import STAGE

        return STAGE

    @cached_property
    def tactics(self) -> "Tactics[Options, View, Any]":
        from cardrules.babakobuta._bots.tactics import TACTICS

        return TACTICS

    @cached_property
    def tensors(self) -> "Tensors[Options, View]":
        from cardrules.babakobuta._tensors import TENSORS

        return TENSORS

    @cached_property
    def steering(self) -> "Steering[Options, State]":
        from cardrules.babakobuta._steering import STEERING

        return STEERING

    @cached_property
    def blame(self) -> "Blame[Options, State]":
        from cardrules.babakobuta._blame import BLAME

        return BLAME

    @cached_property
    def jotting(self) -> "Jotting[Options, State]":
        from cardrules.babakobuta._jotting import JOTTING

        return JOTTING


GAME = Babakobuta(RULES, Types, views.view, views.reveal)
