"""Computer players, and what a seat can work out from its log."""

from cardrules.bots._beliefs import Beliefs
from cardrules.bots._bots import Bot, GreedyBot, RandomBot, SearchBot
from cardrules.bots._names import create
from cardrules.bots._scores import move_scores, review
from cardrules.bots._seats import let_play
from cardrules.bots.games._tactics import Choice, Failings

__all__ = [
    "Beliefs",
    "Bot",
    "Choice",
    "Failings",
    "GreedyBot",
    "RandomBot",
    "SearchBot",
    "create",
    "let_play",
    "move_scores",
    "review",
]
