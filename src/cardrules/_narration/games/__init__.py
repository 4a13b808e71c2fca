"""Each game's sentences."""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules._narration.games._words import Words


@cache
def words_of(game: Game) -> Words[Any]:
    """Give a game's sentences and labels. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules._narration.games.babakobuta import WORDS as BABAKOBUTA

        return BABAKOBUTA
    from cardrules._narration.games.bakabakashika import WORDS as BAKABAKASHIKA

    return BAKABAKASHIKA
