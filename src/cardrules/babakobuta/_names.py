"""The game's cards and results in words, for its layout and for its sentences."""

from cardrules._core.language import Voice
from cardrules._core.values import Outcome
from cardrules._drawing.scene import UNKNOWN
from cardrules.babakobuta._cards import NAMES


def name(card: str | None, say: Voice) -> str:
    """Name a house card or a wolf. `None` is one that the viewer cannot see."""
    return UNKNOWN if card is None else say(NAMES[card])


def ending(outcome: Outcome, say: Voice) -> str:
    """Say who won, and why."""
    if not outcome.winners:
        return say("The game is over: a draw.")
    winner = say.who(outcome.winners[0])
    if outcome.reason == "end.forfeit":
        return say("The game is over: {winner} won.", winner=winner)
    by = say("more pigs") if outcome.reason == "end.pigs" else say("more straw")
    return say("The game is over: {winner} won, with {by}.", winner=winner, by=by)
