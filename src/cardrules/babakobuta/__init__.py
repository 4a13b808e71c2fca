"""Babakobuta (ババコブタ), a game for two by MouB (ムーブ).

The functions are those of `cardrules.Game`. Legal actions come in this order: draws by position,
then blind; sets by their first pick and then their second, names in card order before positions;
peeks by position; and the one that declines last.
"""

from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import Card, HandView, Wolf
from cardrules.babakobuta._game import GAME as _GAME
from cardrules.babakobuta._game import Types, View
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules.states import State
from cardrules.babakobuta._rules.views import WolfView

__all__ = [
    "Card",
    "HandView",
    "Options",
    "State",
    "Types",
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
    "position",
    "resample",
    "reveal",
    "start",
    "step",
    "turn",
    "view",
]

start = _GAME.start
turn = _GAME.turn
legal_actions = _GAME.legal_actions
chance = _GAME.chance
apply = _GAME.apply
step = _GAME.step
view = _GAME.view
reveal = _GAME.reveal
outcome = _GAME.outcome
parse = _GAME.parse
position = _GAME.position
resample = _GAME.resample
next_game = _GAME.next_game
