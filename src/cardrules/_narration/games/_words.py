"""The base class of each game's sentences and labels.

Some have two wordings. Text must name positions and slots, as steps do. The table element shows
the cards themselves, so there they are left out, or counted from 1 as a player would count them.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event, View

V = TypeVar("V", bound=View, contravariant=True)


class Sentence(NamedTuple):
    """Something that has happened, in words. Only the table element shows more than the text."""

    text: str
    cards: Sequence[str] = ()  #: The faces that it names.
    clause: str | None = None  #: The rule, for a reader who wonders why.
    opens: bool = False  #: Whether it begins a call or a day.
    minor: bool = False  #: Whether it should give way to what has just been said.


class Words(ABC, Generic[V]):
    """How one game is told. A `Voice` chooses the language, and names the seats."""

    #: Who made the game, and for how many.
    credit: ClassVar[Message]
    #: Enough of the rules to follow a game.
    primer: ClassVar[Message]
    #: Each option's label, by its name.
    options: ClassVar[Mapping[str, Message]]
    #: What a seat is being asked, by the turn's `asks`.
    prompts: ClassVar[Mapping[str, Message]]
    #: The events after which a story does well to show the table.
    pauses_at: ClassVar[tuple[type[Event], ...]]

    @abstractmethod
    def sentence(self, event: Event, say: Voice, *, for_element: bool = False) -> Sentence:
        """Word an event, for text or else for the table element."""

    @abstractmethod
    def action(self, action: Action, say: Voice, shown: V | None = None) -> str:
        """Label a move: for text or, given the view that it has `shown`, for the table element."""

    @abstractmethod
    def is_minor(self, event: Event) -> bool:
        """Say whether a story reads better without this event."""

    def event(self, event: Event, say: Voice) -> str:
        """Word an event as plain text."""
        return self.sentence(event, say).text

    def element_log(self, step: Sequence[Event], say: Voice) -> list[Sentence]:
        """Tell the events of one step, or some of them, for the table element's log."""
        worth_telling = (event for event in step if not self.is_minor(event))
        return [self.sentence(event, say, for_element=True) for event in worth_telling]


def seat_of(event: Event) -> int | None:
    """Give the seat that an event is about, if it is about one."""
    return getattr(event, "seat", None)


def subject_of(event: Event, say: Voice) -> str:
    """Name the seat that an event is about, as the start of a sentence. With none, it is empty."""
    seat = seat_of(event)
    return "" if seat is None else say.subject(seat)
