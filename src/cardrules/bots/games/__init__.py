"""How bots choose and score moves in each game.

Each game's package here fills in a `Tactics`, which is all that the bots know of that game.
"""

from functools import cache

from cardrules._core.game import Game
from cardrules.bots.games._tactics import AnyTactics


@cache
def tactics_of(game: Game) -> AnyTactics:
    """Give a game's tactics. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.bots.games.babakobuta.tactics import TACTICS as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.bots.games.bakabakashika.tactics import TACTICS as BAKABAKASHIKA

    return BAKABAKASHIKA
