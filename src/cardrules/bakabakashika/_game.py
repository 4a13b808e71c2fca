"""All that Bakabakashika hands over."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from cardrules._core.game import GameTypes
from cardrules._interfaces.whole_game import WholeGame
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import views
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika.actions import AnyAction, Asks
from cardrules.bakabakashika.events import AnyEvent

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
    """A Bakabakashika table, as one seat sees it."""

    def __str__(self) -> str:
        return GAME.pictures.text(self)

    def _repr_svg_(self) -> str:
        return GAME.pictures.svg(self)


#: For annotations, as in `Table[bakabakashika.Types]`.
Types = GameTypes[Options, View, AnyAction, AnyEvent, Asks]


class Bakabakashika(WholeGame[Options, State, View, Asks]):
    longest: ClassVar = {
        "inward": (5,),
        "outward": (5,),
        "faces": (8, 5),
        "field": (42,),
        "slots": (42,),
    }

    @cached_property
    def words(self) -> "Words":
        from cardrules.bakabakashika._display.words import WORDS

        return WORDS

    @cached_property
    def pictures(self) -> "Pictures[View]":
        from cardrules.bakabakashika._display.pictures import PICTURES

        return PICTURES

    @cached_property
    def stage(self) -> "Stage[Options, View]":
        from cardrules.bakabakashika._display.stage import STAGE

        return STAGE

    @cached_property
    def tactics(self) -> "Tactics[Options, View, Any]":
        from cardrules.bakabakashika._bots.tactics import TACTICS

        return TACTICS

    @cached_property
    def tensors(self) -> "Tensors[Options, View]":
        from cardrules.bakabakashika._tensors import TENSORS

        return TENSORS

    @cached_property
    def steering(self) -> "Steering[Options, State]":
        from cardrules.bakabakashika._steering import STEERING

        return STEERING

    @cached_property
    def blame(self) -> "Blame[Options, State]":
        from cardrules.bakabakashika._blame import BLAME

        return BLAME

    @cached_property
    def jotting(self) -> "Jotting[Options, State]":
        from cardrules.bakabakashika._jotting import JOTTING

        return JOTTING


GAME = Bakabakashika(RULES, Types, views.view, views.reveal)
