"""Bakabakashika's options."""

from collections.abc import Mapping
from itertools import permutations, product
from typing import ClassVar

from attrs import frozen

from cardrules._core import values
from cardrules._core.checks import flag, within
from cardrules._core.errors import BadValue
from cardrules._core.language import Message


@frozen
class Options(values.Options):
    """Who plays, what the last game left behind, and which rules are on."""

    game: ClassVar[str] = "bakabakashika"
    _titles: ClassVar[tuple[str, ...]] = ("genius", "fool")
    _old_defaults: ClassVar[Mapping[str, object]] = {"scramble": False}

    players: int = 4  #: From 2 to 8.
    bomb: bool = False  #: The expansion 天才ばかbomb. It works from the second game on.
    genius: int | None = None  #: The seat that won the last game.
    fool: int | None = None  #: The seat that lost it.
    one_winner_per_call: bool = False  #: A right point ends all pointing in its call.
    #: Pointing, taking and declaring all happen at once. Turn it off to play without a clock.
    scramble: bool = True
    caller_may_misdeclare: bool = False  #: The caller may declare without the pattern.

    def __attrs_post_init__(self) -> None:
        """Check each option, and store each number as a plain `int`."""
        object.__setattr__(self, "players", within("players", self.players, 2, 8))
        for name in ("bomb", "one_winner_per_call", "scramble", "caller_may_misdeclare"):
            flag(name, getattr(self, name))
        for title, seat in (("genius", self.genius), ("fool", self.fool)):
            if seat is not None:
                object.__setattr__(self, title, within(title, seat, 0, self.players - 1))
        if (self.genius is None) != (self.fool is None):
            raise BadValue(
                Message("genius and fool go together: give both or neither."),
                "fool" if self.genius is None else "genius",
            )
        if self.genius is not None and self.genius == self.fool:
            raise BadValue(Message("genius and fool must be two different seats."), "fool")


def every_option() -> list[Options]:
    """List every combination of the options, the simplest first."""
    return [
        Options(players, bomb, genius, fool, one_winner, scramble, misdeclare)
        for players in range(2, 9)
        for genius, fool in [(None, None), *permutations(range(players), 2)]
        for scramble in (True, False)
        for misdeclare, one_winner, bomb in product((False, True), repeat=3)
    ]
