"""Many games between bots, for designers and researchers.

`simulate` plays them here or on any executor, and adds each `GameResult` to a `Report`. A game
follows from the seed and its number alone, so the results are the same for any number of workers,
and any game's record can be had by playing it again.
"""

from cardrules.simulation._one_game import BotError, GameResult
from cardrules.simulation._report import Estimate, Report
from cardrules.simulation._running import simulate

__all__ = ["BotError", "Estimate", "GameResult", "Report", "simulate"]
