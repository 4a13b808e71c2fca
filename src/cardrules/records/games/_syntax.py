"""What each game provides so that it can be written down at a real table, from one seat.

A reader plays along on a *stand-in state*: one in which all that the seat sees is true, and all
else is a stand-in. Before each step, the reader changes the stand-ins to what the line says was
seen. The rules then give the seat's events, or the clause that is broken.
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
StateT_contra = TypeVar("StateT_contra", bound=Phase, contravariant=True)

# The words that a record has in both games, beyond those of the steps themselves.
PASS = "pass"  # declines whatever is asked
UNKNOWN = "?"  # stands for what the seat could not see
BEFORE = "before"  # as in `* before scatter`: that unseen step has not happened yet

#: Words as they were typed. Each may be anything, until the action that it goes into checks it.
Words = Sequence[Any]
#: A hidden place, as `odds` names it, and the card that was seen there.
CardSeen = tuple[str, str]


class ParsedStep(NamedTuple):
    """One step that has been read, and is ready to be played."""

    #: The state to play it in. In a seat's record, its stand-ins now fit what the line says.
    state: Phase
    action: Action
    cards_seen: Sequence[CardSeen] = ()
    #: What the line should have said. That may wait until a sealed turn is over.
    missing: Message | None = None
    #: What the line says was seen only after a pass that follows this step, and is left out.
    after_pass: Parts | None = None


class SeatRecordReader(Protocol[StateT_contra]):
    """Reads the lines of one game, in order, as one seat wrote them."""

    def read(self, state: StateT_contra, parts: Parts, /) -> ParsedStep:
        """Read one line in a stand-in state. It may be tried in several, so nothing is kept."""

    def note(self, events: Sequence[Event], /) -> None:
        """Take in the seat's events of a step that has been played."""


class SeatRecordWriter(Protocol):
    """Writes the lines of one game, as one seat saw it."""

    def write(self, log: Log, /) -> Iterable[str]:
        """Give a line for each entry, which is empty where nothing was seen."""


@frozen(kw_only=True)
class RecordSyntax(Generic[OptionsT, StateT]):
    """All that reading and writing records needs to know of one game."""

    #: Makes a reader for a game with these options, from this seat.
    reader: Callable[[OptionsT, int], SeatRecordReader[StateT]]
    #: Makes a writer for this seat.
    writer: Callable[[OptionsT, int], SeatRecordWriter]
    #: Gives a stand-in for chance's next step, if this seat sees nothing of it.
    unseen_step: Callable[[StateT, int], Action | None]
    #: Counts the players from the first line of a seat's record.
    players_in: Callable[[Parts], int]
    #: Says whether a seat can come after these first words of a line. The flag says whether the
    #: record is from one seat.
    is_seat_next: Callable[[Parts, bool], bool]
    #: Says whether a step that the rules refuse is one that people make, and that does nothing.
    is_harmless: Callable[[StateT, Action], bool] = lambda state, action: False
    #: Lists every card of the game, if a seat's odds cover them all.
    deck: Callable[[OptionsT], Iterable[str]] = lambda options: ()


def one_too_many(card: object, most: int) -> Message:
    """Say that a record shows more of this card than the game has."""
    return Message(
        "That makes {more} of '{card}', and the game has only {most}.",
        more=most + 1,
        card=card,
        most=most,
    )


def check_in_deck(deck: Iterable[T], seen: Iterable[T]) -> None:
    """Refuse cards of which more were seen than the deck has."""
    whole = Counter(deck)
    for card, count in Counter(seen).items():
        if count > whole[card]:
            raise UsageError(one_too_many(card, whole[card]))


def unseen_rest(deck: Sequence[T], seen: Sequence[T]) -> list[T]:
    """List what is left of the deck without the cards that were seen, which it must have."""
    check_in_deck(deck, seen)
    return list((Counter(deck) - Counter(seen)).elements())


def spaced(*words: object) -> str:
    """Join the words of a line that is being written, leaving out any `None`."""
    return " ".join(str(word) for word in words if word is not None)
