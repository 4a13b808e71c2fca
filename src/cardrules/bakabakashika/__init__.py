"""Bakabakashika (Oh～！ばかばかしかっ！), a game for two to eight by 徳じろー商店.

The functions are those of `cardrules.Game`. Legal actions come in this order: umashi before
shikashi; positions, slots and seats rising; and the one that declines last.
"""

from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import Card, Word
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import RULES as _RULES
from cardrules.bakabakashika._states import State
from cardrules.bakabakashika._views import FieldCard, HandView, View

__all__ = [
    "Card",
    "FieldCard",
    "HandView",
    "Options",
    "State",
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
