"""What the table element needs of each game, beyond its layout and its sentences."""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.rooms.games._stage import Stage


@cache
def stage_of(game: Game) -> Stage[Any, Any]:
    """Give a game's animation and help. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.rooms.games.babakobuta import STAGE as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.rooms.games.bakabakashika import STAGE as BAKABAKASHIKA

    return BAKABAKASHIKA
