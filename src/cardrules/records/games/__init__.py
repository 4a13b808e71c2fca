"""How each game is written down from one seat."""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.records.games._jotting import Jotting


@cache
def jotting_of(game: Game) -> Jotting[Any, Any]:
    """Give a game's rules for a seat's record. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.records.games.babakobuta import JOTTING as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.records.games.bakabakashika import JOTTING as BAKABAKASHIKA

    return BAKABAKASHIKA
