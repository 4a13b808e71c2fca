"""What a game hands over so that a fault in an engine can be put down to a clause.

The spec says when a clause takes effect, and the state machines hold all of this to what it says.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.language import Message
from cardrules._core.rules import OptionsT, StateT
from cardrules._core.values import Event


@frozen
class Blame(Generic[OptionsT, StateT]):
    #: The clauses that take effect before the first step.
    at_start: Callable[[OptionsT], Sequence[str]]
    #: Those that took effect in a step, the most telling first.
    in_step: Callable[[StateT, Action, StateT], Sequence[str]]
    #: Those behind one event, given the state before its step.
    behind: Callable[[Event, StateT], Iterable[str]]
    #: For each field of a view, those that bear on it. The first is the one that defines it.
    fields: Mapping[str, Sequence[str]]
    #: By an event's type, the field whose contents it shows.
    reads: Mapping[str, str]
    #: Those that decide what is asked next and of whom, beside the one that puts the question.
    ordering: Callable[[StateT], Iterable[str]]
    #: The event with which a round begins, and what the game calls its rounds.
    round_event_type: type[Event]
    rounds: str
    #: Why any of these options can do nothing in one game, which may start from a position.
    idle_options: Callable[[OptionsT, bool], Iterable[Message]] = lambda options, arranged: ()
