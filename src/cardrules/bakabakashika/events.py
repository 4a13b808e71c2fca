"""What a seat perceives in Bakabakashika.

A face is the one that the seat sees: inward in its own hand, and outward in any other. Whatever it
did not see is `None`.
"""

from typing import Literal

from attrs import frozen

from cardrules._core.values import Declined, Ended, Event
from cardrules.bakabakashika._cards import Card, Word

__all__ = [
    "Arranged",
    "Bombed",
    "Called",
    "Dealt",
    "Declared",
    "Declined",
    "Discarded",
    "Drew",
    "Ended",
    "Flipped",
    "NewCaller",
    "NoDeer",
    "OwesShuffle",
    "Pointed",
    "Retorted",
    "Scattered",
    "Sealed",
    "Shuffled",
    "Took",
    "WentOut",
]


@frozen
class Dealt(Event):
    """Every hand was dealt."""

    faces: tuple[tuple[Card | None, ...], ...]


@frozen
class Arranged(Event):
    """A referee set out a position."""

    faces: tuple[tuple[Card | None, ...], ...]
    slots: tuple[int, ...]
    out: tuple[int, ...]
    call: Word | None


@frozen
class NewCaller(Event):
    """A seat became the caller."""

    seat: int


@frozen
class Called(Event):
    """The caller called."""

    seat: int
    word: Word


@frozen
class Sealed(Event):
    """A seat chose a card to flip or to discard."""

    seat: int
    position: int | None


@frozen
class Flipped(Event):
    """A seat's card turned round, and now shows this face."""

    seat: int
    position: int
    face: Card | None


@frozen
class NoDeer(Event):
    """A seat had no deer inward to discard."""

    seat: int


@frozen
class OwesShuffle(Event):
    """A seat must deer-shuffle."""

    seat: int


@frozen
class Discarded(Event):
    """A seat's card went to the field."""

    seat: int
    position: int
    slot: int


@frozen
class Pointed(Event):
    """A seat pointed at a hand."""

    seat: int
    target: int
    verdict: Literal["right", "wrong", "late"]


@frozen
class Retorted(Event):
    """A seat answered a wrong point."""

    seat: int
    pointer: int


@frozen
class Declared(Event):
    """A seat declared the pattern."""

    seat: int


@frozen
class WentOut(Event):
    """A seat went out."""

    seat: int


@frozen
class Scattered(Event):
    """A seat's cards were shuffled into these slots."""

    seat: int
    slots: tuple[int, ...]


@frozen
class Bombed(Event):
    """The fool's bomb went off by this clause. Some seats came back, and the fool has this rank."""

    seat: int
    clause: str
    back: tuple[int, ...]
    rank: int


@frozen
class Took(Event):
    """A seat took a field card."""

    seat: int
    slot: int
    face: Card | None


@frozen
class Drew(Event):
    """A seat that came back drew a new hand from these slots."""

    seat: int
    slots: tuple[int, ...]
    faces: tuple[Card | None, ...]


@frozen
class Shuffled(Event):
    """A seat deer-shuffled."""

    seat: int
    faces: tuple[Card | None, ...]


AnyEvent = (
    Arranged
    | Bombed
    | Called
    | Dealt
    | Declared
    | Declined
    | Discarded
    | Drew
    | Ended
    | Flipped
    | NewCaller
    | NoDeer
    | OwesShuffle
    | Pointed
    | Retorted
    | Scattered
    | Sealed
    | Shuffled
    | Took
    | WentOut
)
