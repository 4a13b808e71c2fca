"""What the conformance suite needs of each game: ways into its rare clauses, and its tours."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from cardrules._core.game import Game
from cardrules._core.json_writing import Json
from cardrules.testing.games._scenarios import Scenarios


@cache
def scenarios_of(game: Game) -> Scenarios[Any, Any]:
    """Give a game's scenarios. Each game's are loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.testing.games.babakobuta.scenarios import SCENARIOS as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.testing.games.bakabakashika.scenarios import SCENARIOS as BAKABAKASHIKA

    return BAKABAKASHIKA


def tours_of(game: Game) -> Json:
    """Read a game's `tours.json`, which `python -m tests.tools.tours` writes."""
    tours: Json = json.loads((files(__name__) / game.name / "tours.json").read_text("utf-8"))
    return tours
