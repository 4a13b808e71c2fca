"""Babakobuta's options."""

from itertools import product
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
    dream_always_costs: bool = False  #: A dreamer who declines to peek pays all the same.

    def __attrs_post_init__(self) -> None:
        for name in ("swap_steals_dream", "secret_switch", "dream_always_costs"):
            flag(name, getattr(self, name))


def every_option() -> list[Options]:
    """List every combination of the options, the simplest first."""
    return [Options(*reversed(flags)) for flags in product((False, True), repeat=3)]
