"""Babakobuta (ババコブタ), a game for two by MouB (ムーブ).

The functions are those of `cardrules.Game`. Legal actions come in this order: draws by position,
then blind; sets by their first pick and then their second, names in card order before positions;
peeks by position; and the one that declines last.
"""

from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import Card, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import RULES as _RULES
from cardrules.babakobuta._states import State
from cardrules.babakobuta._views import HandView, View, WolfView

__all__ = [
    "Card",
    "HandView",
    "Options",
    "State",
    "View",
    "Wolf",
    "WolfView",
    "actions",
    "apply",
    "chance",
    "events",
    "legal_actions",
    "next_game",
    "outcome",
    "parse",
    "resample",
    "reveal",
    "start",
    "step",
    "turn",
    "view",
]

start = _RULES.start
turn = _RULES.turn
legal_actions = _RULES.legal_actions
chance = _RULES.chance
apply = _RULES.apply
step = _RULES.step
view = _RULES.view
reveal = _RULES.reveal
outcome = _RULES.outcome
parse = _RULES.parse
resample = _RULES.resample
next_game = _RULES.next_game
