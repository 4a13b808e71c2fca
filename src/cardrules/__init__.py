"""Rules for two Japanese card games in which you cannot see all of your own hand."""

from importlib import import_module as _import
from typing import TYPE_CHECKING as _TYPE_CHECKING

from cardrules._core.actions import Action, ChanceAction, PlayerAction
from cardrules._core.chance import Chance
from cardrules._core.errors import CardRulesError, IllegalAction, NotationError, UsageError
from cardrules._core.game import Game
from cardrules._core.registry import GAMES
from cardrules._core.step import Step
from cardrules._core.values import Event, Options, Outcome, State, Turn, TurnKind, View
from cardrules._core.wire import to_json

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
    "RecordError",
    "State",
    "Step",
    "Table",
    "Turn",
    "TurnKind",
    "UsageError",
    "View",
    "babakobuta",
    "bakabakashika",
    "bots",
    "json_schema",
    "records",
    "simulation",
    "to_json",
]

# The larger parts load when they are first used, to keep the import quick.
_MODULES = (*GAMES, "bots", "records", "simulation")
_HOMES = {
    "Narrator": "_render.narrator",
    "RecordError": "records",
    "Table": "_table",
    "json_schema": "_core.schema",
}

if _TYPE_CHECKING:
    from cardrules import babakobuta, bakabakashika, bots, records, simulation
    from cardrules._core.schema import json_schema
    from cardrules._render.narrator import Narrator
    from cardrules._table import Table
    from cardrules.records import RecordError
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _import(f"cardrules.{name}")
        if name in _HOMES:
            return getattr(_import(f"cardrules.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'cardrules' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)


def _paint(view: View, medium: str) -> str:
    from cardrules._render.narrator import paint

    return paint(view, medium)


View._paint = _paint
