"""Many games between bots, for designers and researchers."""

from cardrules.simulation._playing import BotError, GameResult
from cardrules.simulation._report import Estimate, Report
from cardrules.simulation._running import simulate

__all__ = ["BotError", "Estimate", "GameResult", "Report", "simulate"]
