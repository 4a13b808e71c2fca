"""Rules for two Japanese card games in which you cannot see all of your own hand.

`Table` plays a match of either game. Under it, each game's package has pure functions over
immutable states, which `Game` describes, and `GAMES` has both games by name. The larger parts, such
as `bots` and `records`, load when they are first used.
"""

import typing as _typing

from cardrules._core.actions import Action, ChanceAction, PlayerAction, Position, RefereeAction
from cardrules._core.chance import Chance
from cardrules._core.errors import (
    CardRulesError,
    IllegalAction,
    NotationError,
    SnapshotError,
    UsageError,
)
from cardrules._core.game import Game
from cardrules._core.json_writing import to_json
from cardrules._core.phase import Step
from cardrules._core.values import Event, Options, Outcome, Standing, State, Turn, TurnKind, View
from cardrules._core.version import __version__
from cardrules._games import GAMES

__all__ = [
    "GAMES",
    "Action",
    "CardRulesError",
    "Chance",
    "ChanceAction",
    "Event",
    "Game",
    "IllegalAction",
    "Narrator",
    "NotationError",
    "Options",
    "Outcome",
    "PlayerAction",
    "Position",
    "RecordError",
    "RefereeAction",
    "SnapshotError",
    "Standing",
    "State",
    "Step",
    "Table",
    "Turn",
    "TurnKind",
    "UsageError",
    "View",
    "__version__",
    "babakobuta",
    "bakabakashika",
    "bots",
    "from_json",
    "json_schema",
    "records",
    "simulation",
    "to_json",
]

if _typing.TYPE_CHECKING:
    from cardrules import babakobuta, bakabakashika, bots, records, simulation
    from cardrules._json.reading import from_json
    from cardrules._json.schemas import json_schema
    from cardrules._narration.narrator import Narrator
    from cardrules._table import Table
    from cardrules.records import RecordError
else:

    def __getattr__(name: str) -> object:
        """Load one of the larger parts when it is first used, to keep the import quick."""
        match name:
            case "Narrator":
                from cardrules._narration.narrator import Narrator as found
            case "RecordError":
                from cardrules.records import RecordError as found
            case "Table":
                from cardrules._table import Table as found
            case "json_schema":
                from cardrules._json.schemas import json_schema as found
            case "from_json":
                from cardrules._json.reading import from_json as found
            case "bots":
                import cardrules.bots as found
            case "records":
                import cardrules.records as found
            case "simulation":
                import cardrules.simulation as found
            case _ if name in list(GAMES):
                GAMES[name]  # importing a package binds its name here
                found = globals()[name]
            case _:
                raise AttributeError(f"module 'cardrules' has no attribute {name!r}")
        return found

    def __dir__() -> list[str]:
        return list(__all__)
