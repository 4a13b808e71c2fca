"""Bakabakashika (Oh～！ばかばかしかっ！), a game for two to eight by 徳じろー商店.

The functions are those of `cardrules.Game`. Legal actions come in this order: umashi before
shikashi; positions, slots and seats rising; in a scramble, points and then takes; and the one that
declines last.
"""

from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import Card, Word
from cardrules.bakabakashika._game import GAME as _GAME
from cardrules.bakabakashika._game import Types, View
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.views import FieldCard, HandView

__all__ = [
    "Card",
    "FieldCard",
    "HandView",
    "Options",
    "State",
    "Types",
    "View",
    "Word",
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
