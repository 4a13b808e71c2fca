"""The base class of each game's animation and help, which only the table element shows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.rules import OptionsT
from cardrules._core.values import Event, View

V = TypeVar("V", bound=View, contravariant=True)


@frozen
class Frame:
    """One picture of a step's animation. Most steps have only one."""

    view: View
    events: Sequence[Event]  #: Those that have led to it from the frame before.
    seconds: float = 0  #: For which people will want to look at it.
    callouts: Sequence[tuple[int, str]] = ()  #: Speech bubbles: a seat, and a few words.
    aside: str = ""  #: One more sentence for the log than the events give.
    tags: Sequence[tuple[str, str]] = ()  #: A place and a word, to show what has just moved.


class Term(NamedTuple):
    """An entry in the glossary: something on the table that a newcomer will ask about."""

    name: Message
    meaning: Message
    clause: str


class Stage(ABC, Generic[OptionsT, V]):
    """How the table element animates one game, and helps people to play it.

    Where the cards lie is in the game's `Layout`, and its sentences are in its `Words`.
    """

    #: By an event's class, for how long people will want to look at it. Any other takes no time.
    seconds: ClassVar[Mapping[type[Event], float]]
    #: The events that say how a game was decided, among those of its last two steps.
    deciding: ClassVar[tuple[type[Event], ...]]
    terms: ClassVar[Sequence[Term]]
    #: By clause, why a press is refused, where the clause's own reason speaks of positions.
    refusals: ClassVar[Mapping[str, Message]]
    #: The options that the menu offers, each with what it means for the players.
    explanations: ClassVar[Mapping[str, Message]]
    #: The option for play in real time, if the game has races.
    real_time: ClassVar[str | None] = None
    #: Whether every card is turned up at the end.
    ends_open: ClassVar[bool] = False

    @abstractmethod
    def frames(
        self, before: Callable[[], V], step: Sequence[Event], after: V, say: Voice
    ) -> list[Frame]:
        """Animate a step, given its events and the views on either side of it.

        The view `before` is seldom needed, so it is made only on demand.
        """

    @abstractmethod
    def coaching(self, view: V, verbs: Collection[str], say: Voice) -> str | None:
        """Say how to play one of these legal verbs, or give `None` if the usual prompt will do."""

    def duration(self, step: Iterable[Event]) -> float:
        """Give the seconds that a step takes to show. Its events are shown all at once."""
        return max((self.seconds.get(type(event), 0) for event in step), default=0)

    def warning(self, view: V, action: Action, say: Voice) -> str | None:
        """Give a label that warns, if this legal move is a trap."""
        return None

    def rewards(self, options: OptionsT, say: Voice) -> list[str]:
        """Say what each seat starts a game with, for how it did in the last."""
        return []

    def is_out(self, view: V) -> bool:
        """Say whether the viewer has gone out, and can only watch."""
        return False

    def is_steady(self, view: V) -> bool:
        """Say whether a race may be on or about to begin, so that no place may move."""
        return False
