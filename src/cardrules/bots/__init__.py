"""Computer players, and what a seat can work out from its log.

A bot is given one seat's view, log and legal actions, and chooses a move. `create` makes one by
name, and `let_play` has bots play their seats at a table. `Beliefs` turns a log into the odds of
the hidden cards. From those odds, `GreedyBot` follows rules of thumb, and `SearchBot` looks one
move ahead with a small neural network, whose estimates `move_scores` and `review` also give.
"""

from cardrules._core.knowledge import ImpossibleLog
from cardrules.bots._beliefs import Beliefs
from cardrules.bots._bots import Bot, GreedyBot, RandomBot, SearchBot
from cardrules.bots._driver import let_play
from cardrules.bots._names import create
from cardrules.bots._scores import move_scores, review
from cardrules.bots.games._tactics import Choice, Failings

__all__ = [
    "Beliefs",
    "Bot",
    "Choice",
    "Failings",
    "GreedyBot",
    "ImpossibleLog",
    "RandomBot",
    "SearchBot",
    "create",
    "let_play",
    "move_scores",
    "review",
]
