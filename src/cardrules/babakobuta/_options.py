"""The options of a game."""

from typing import ClassVar

from attrs import frozen

from cardrules._core import values
from cardrules._core.checks import flag


@frozen
class Options(values.Options):
    """Each option chooses another reading of the rulebook."""

    game: ClassVar[str] = "babakobuta"
    players: ClassVar[int] = 2

    swap_steals_dream: bool = False  #: A swap takes the dream's effect along with its cards.
    secret_switch: bool = False  #: The opponent does not see whether the wolves were switched.

    def __attrs_post_init__(self) -> None:
        flag("swap_steals_dream", self.swap_steals_dream)
        flag("secret_switch", self.secret_switch)
