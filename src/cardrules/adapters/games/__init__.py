"""Each game's actions, views and beliefs as numbers.

Each game's package here fills in a `Tensors`, which is all that `Encoding` knows of that game.
"""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.adapters.games._tensors import Tensors


@cache
def tensors_of(game: Game) -> Tensors[Any, Any]:
    """Give a game's tensors. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.adapters.games.babakobuta import TENSORS as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.adapters.games.bakabakashika import TENSORS as BAKABAKASHIKA

    return BAKABAKASHIKA
