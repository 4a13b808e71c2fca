"""What a game hands over so that it can be written down at a real table, from one seat.

A reader plays along on a *shadow*: a state in which all that the seat sees is true, and all else is
a stand-in. Before each step, the game changes the stand-ins to what the line says was seen. The
rules then give the seat's events, or the clause that is broken.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from attrs import frozen

from cardrules._core.actions import Action, Parts
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.language import Message
from cardrules._core.phase import Phase
from cardrules._core.rules import OptionsT, StateT
from cardrules._core.values import Event

T = TypeVar("T")
PASS = "pass"  # declines whatever is asked
UNKNOWN = "?"


class Jot(NamedTuple):
    """One line, ready to be played."""

    shadow: Phase
    action: Action
    #: Each hidden place, as `odds` names it, and the card that was seen there.
    sightings: Sequence[tuple[str, str]] = ()
    #: What the line should have said. That may wait until a sealed turn is over.
    lacking: Message | None = None
    #: What the line says was seen only after a silence that follows this step.
    later: Parts | None = None


class Jotter(Protocol):
    """It follows one game, as one seat sees it."""

    def read(self, shadow: Any, parts: Parts, /) -> Jot: ...
    def note(self, events: Sequence[Event], /) -> None: ...
    def unseen_step(self, shadow: Any, /) -> Action | None:
        """A stand-in for chance's next step, if the seat sees nothing of it."""

    def write(self, log: Log, /) -> Iterable[str]:
        """A line for each entry, which is empty where nothing was seen."""


@frozen
class Jotting(Generic[OptionsT, StateT]):
    jotter: Callable[[OptionsT, int], Jotter]
    #: From the first line of a seat's record.
    players_in: Callable[[Parts], int]
    #: Whether a seat can come after these first words of a line. The flag says whether the record
    #: is from one seat.
    is_seat_next: Callable[[Parts, bool], bool]
    #: A step that the rules refuse, but that people make, and that does nothing.
    is_harmless: Callable[[StateT, Action], bool] = lambda state, action: False
    #: How many cards of each kind the game has, where a seat's odds cover them all.
    deck: Callable[[OptionsT], Iterable[str]] = lambda options: ()


def one_too_many(card: object, most: int) -> Message:
    return Message(
        "That makes {more} of '{card}', and the game has only {most}.",
        more=most + 1,
        card=card,
        most=most,
    )


def unseen_rest(deck: Iterable[T], seen: Iterable[T]) -> list[T]:
    whole, shown = Counter(deck), Counter(seen)
    for card in shown - whole:
        raise UsageError(one_too_many(card, whole[card]))
    return list((whole - shown).elements())


def spaced(*words: object) -> str:
    return " ".join(str(word) for word in words if word is not None)
