"""Rules for two Japanese card games in which you cannot see all of your own hand.

The games are Bakabakashika, for 2 to 8 players, and Babakobuta, for 2. A `Table` plays either. It
rolls chance for you, and each move gives a new table:

    >>> from cardrules import Table
    >>> table = Table("babakobuta", chance=["* first 0"])
    >>> [str(action) for action in table.legal_actions(0)]
    ['0 draw 0', '0 draw 1', '0 draw 2', '0 draw 3', '0 draw blind']
    >>> table = table.play("0 draw 2")
    >>> table.turn.seats
    (1,)

`print(table)` shows what an onlooker sees, and `print(table.view(0))` what seat 0 does. To read the
rules, run `cardrules rules babakobuta`. To test an engine of your own, run `cardrules conform`.

These parts load when they are first used:

    babakobuta, bakabakashika   each game's rules, as pure functions over frozen states
    records                     games as text files
    bots                        computer players, and the odds of hidden cards
    simulation                  many games between bots
    rooms, web                  play over a network
    adapters                    PettingZoo and OpenSpiel
    testing                     the conformance suite, for pytest
"""

import typing as _typing

from cardrules._core.actions import Action, ChanceAction, PlayerAction, Position, RefereeAction
from cardrules._core.chance import Chance
from cardrules._core.errors import (
    BadValue,
    CardRulesError,
    IllegalAction,
    MissingExtra,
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
    "BadValue",
    "CardRulesError",
    "Chance",
    "ChanceAction",
    "Event",
    "Game",
    "IllegalAction",
    "MissingExtra",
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
    "rooms",
    "simulation",
    "to_json",
]

if _typing.TYPE_CHECKING:
    from cardrules import babakobuta, bakabakashika, bots, records, rooms, simulation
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
            case "adapters" | "bots" | "records" | "rooms" | "simulation" | "testing" | "web":
                from importlib import import_module

                found = import_module(f"cardrules.{name}")
            case _ if name in list(GAMES):
                GAMES[name]  # importing a package binds its name here
                found = globals()[name]
            case _:
                raise AttributeError(f"module 'cardrules' has no attribute {name!r}")
        return found

    def __dir__() -> list[str]:
        return list(__all__)
