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
    "NotationError",
    "Options",
    "Outcome",
    "PlayerAction",
    "State",
    "Step",
    "Turn",
    "TurnKind",
    "UsageError",
    "View",
    "babakobuta",
    "bakabakashika",
    "to_json",
]

if _TYPE_CHECKING:
    from cardrules import babakobuta, bakabakashika
else:

    def __getattr__(name: str) -> object:
        """Load the larger parts only when they are used, to keep the import quick."""
        if name in GAMES:
            return _import(f"cardrules.{name}")
        raise AttributeError(f"module 'cardrules' has no attribute {name!r}")
