"""The game's cards and results in words, for its layout and for its sentences."""

from cardrules._core.language import Message, Voice
from cardrules._core.values import Outcome
from cardrules._drawing.scene import UNKNOWN
from cardrules.bakabakashika._cards import BLUE, DEER, RED, UMASHI

NAMES: dict[str, Message] = {
    BLUE: Message("blue"),
    DEER: Message("deer"),
    RED: Message("red"),
}


def name(face: str | None, say: Voice) -> str:
    """Name a face. `None` is one that the viewer cannot see."""
    return UNKNOWN if face is None else say(NAMES[face])


def cry(word: str | None, say: Voice) -> str:
    """Word a call as the caller shouts it."""
    return say("Umashi!") if word is UMASHI else say("Shikashi!")


def ending(outcome: Outcome, say: Voice) -> str:
    """Say who are the genius and the fool."""
    if len(outcome.winners) > 1:
        return say("The game is over, with no genius.")
    genius, fool = (say.who(outcome.ranks.index(rank)) for rank in (0, max(outcome.ranks)))
    return say(
        "The game is over. The genius: {genius}. The fool: {fool}.", genius=genius, fool=fool
    )
