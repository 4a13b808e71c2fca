"""How bots choose and score moves in each game."""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.bots.games._tactics import Tactics


@cache
def tactics_of(game: Game) -> Tactics[Any, Any]:
    """Give a game's tactics. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.bots.games.babakobuta.tactics import TACTICS as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.bots.games.bakabakashika.tactics import TACTICS as BAKABAKASHIKA

    return BAKABAKASHIKA
