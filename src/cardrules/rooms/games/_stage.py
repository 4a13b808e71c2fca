"""What a game hands over so that it can be played out on a table with fixed places."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.rules import OptionsT
from cardrules._core.values import Event, View

V = TypeVar("V", bound=View, contravariant=True)


class Slots(NamedTuple):
    """A run of places, from the left. A place that is named again is its card's other side."""

    title: str
    places: Sequence[str]
    #: How many of them need space on the table, from the first.
    in_use: int
    spotlight: tuple[str, str] | None = None  # one of them, and a word for it
    labels: Sequence[str] = ()  # one for each, if players have names for them


@frozen
class Beat:
    """One picture of a step. Most steps have only one."""

    view: View
    events: Sequence[Event]
    seconds: float = 0  # for which people will want to look at it
    callouts: Sequence[tuple[int, str]] = ()  # a few words at some seats
    aside: str = ""  # a sentence more than the events give
    tags: Sequence[tuple[str, str]] = ()  # a word on some places, to show what has just moved


class Line(NamedTuple):
    """A sentence as a player would say it."""

    text: str
    cards: Sequence[str] = ()  # the faces that it names
    clause: str | None = None  # for a reader who wonders why
    opens: bool = False  # a call, or a day
    minor: bool = False  # it should not crowd out what has just been said


class Term(NamedTuple):
    """Something on the table that a newcomer will ask about."""

    name: Message
    meaning: Message
    clause: str


@frozen
class Stage(Generic[OptionsT, V]):
    #: Of a seat, or of the table's middle for `None`, and whether the view is the all-seeing one.
    slots: Callable[[V, int | None, bool, Voice], Sequence[Slots]]
    #: The verbs that are played by clicking on the table. Any other has a button.
    on_the_table: Collection[str]
    #: Each verb and word that a click on a place may stand for. `seat.N` is a whole seat.
    picks: Callable[[V, str], Iterable[tuple[str, str]]]
    #: The places that a legal move is about, one for each of its words.
    about: Callable[[V, Action], Sequence[str]]
    #: From the view before a step, its events, and the view after it.
    beats: Callable[[V, Sequence[Event], V, Voice], Iterable[Beat]]
    #: The seconds of all the beats that these events make.
    pause: Callable[[Iterable[Event]], float]
    #: One step's events, or some of them, with no position or slot.
    tell: Callable[[Sequence[Event], Voice], Iterable[Line]]
    #: A legal move, likewise.
    label: Callable[[V, Action, Voice], str]
    terms: Sequence[Term]
    #: By clause, why a press is refused, where the clause's own reason speaks of positions.
    refusals: Mapping[str, Message]
    #: What to do, given the verbs on offer, where a game's prompt does not say how.
    coaching: Callable[[V, Collection[str], Voice], str | None]
    #: What each option means for the players.
    explanations: Mapping[str, Message]
    #: A label that warns, for a legal move that is a trap.
    warning: Callable[[V, Action, Voice], str | None] = lambda view, action, say: None
    #: What the last game has given to whom.
    rewards: Callable[[OptionsT, Voice], Sequence[str]] = lambda options, say: ()
    is_out: Callable[[V], bool] = lambda view: False
    #: Whether a race may be on or about to begin, so that no place may move.
    is_steady: Callable[[V], bool] = lambda view: False
    #: The option for play in real time, if the game has races.
    real_time: str | None = None
    #: Whether every card is turned up at the end.
    ends_open: bool = False
