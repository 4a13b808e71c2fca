"""What each game needs so that the table element can play it out."""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.rooms.games._stage import Stage


@cache
def stage_of(game: Game) -> Stage[Any, Any]:
    """Give a game's pictures and controls. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.rooms.games.babakobuta.stage import STAGE as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.rooms.games.bakabakashika.stage import STAGE as BAKABAKASHIKA

    return BAKABAKASHIKA
