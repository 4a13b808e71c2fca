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
    spotlight: tuple[str, str] | None = None  # one of them, and a word for it


@frozen
class Beat:
    """One picture of a step. Most steps have only one."""

    view: View
    events: Sequence[Event]
    seconds: float = 0  # for which nothing else may happen
    callouts: Sequence[tuple[int, str]] = ()  # a few words at some seats
    aside: str = ""  # a sentence more than the events give


@frozen
class Stage(Generic[OptionsT, V]):
    #: Of a seat, or of the table's middle for `None`. They never change within a game.
    slots: Callable[[V, int | None, Voice], Sequence[Slots]]
    #: The verbs that are played by clicking on the table. Any other has a button.
    on_the_table: Collection[str]
    #: Each verb and word that a click on a place may stand for. `seat.N` is a whole seat.
    picks: Callable[[V, str], Iterable[tuple[str, str]]]
    #: The places that a legal move is about, one for each of its words.
    about: Callable[[V, Action], Sequence[str]]
    #: From the view before a step, its events, and the view after it.
    beats: Callable[[V, Sequence[Event], V, Voice], Iterable[Beat]]
    #: What to do, given the verbs on offer, where a game's prompt does not say how.
    coaching: Callable[[V, Collection[str], Voice], str | None]
    #: What each option means for the players.
    explanations: Mapping[str, Message]
    #: A label that warns, for a legal move that is a trap.
    warning: Callable[[V, Action, Voice], str | None] = lambda view, action, say: None
    #: What the last game has given to whom.
    rewards: Callable[[OptionsT, Voice], Sequence[str]] = lambda options, say: ()
    is_out: Callable[[V], bool] = lambda view: False
    #: The option for play in real time, if the game has races.
    real_time: str | None = None
    #: Whether every card is turned up at the end.
    ends_open: bool = False
