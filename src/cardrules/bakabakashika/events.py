"""What a seat perceives in Bakabakashika.

A face is the one that the seat sees: inward in its own hand, and outward in any other. Whatever it
did not see is `None`.
"""

from typing import Literal

from attrs import frozen

from cardrules._core.values import Declined, Ended, Event, Forfeited
from cardrules.bakabakashika._cards import Card, Word

__all__ = [
    "AnyEvent",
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
    "Forfeited",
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

    #: By seat and position, the face that the viewer sees.
    faces: tuple[tuple[Card | None, ...], ...]


@frozen
class Arranged(Event):
    """A referee set out a position."""

    #: By seat and position, the face that the viewer sees.
    faces: tuple[tuple[Card | None, ...], ...]
    slots: tuple[int, ...]  #: The slots that hold a card.
    out: tuple[int, ...]  #: The seats that are out, the best rank first.
    call: Word | None  #: The last call, if there was one.


@frozen
class NewCaller(Event):
    """A seat became the caller."""

    seat: int  #: The seat that is to call.


@frozen
class Called(Event):
    """The caller called."""

    seat: int  #: The caller.
    word: Word  #: What it called.


@frozen
class Sealed(Event):
    """A seat chose a card to flip or to discard."""

    seat: int  #: The seat that chose.
    position: int | None  #: The card's position, if the viewer is that seat.


@frozen
class Flipped(Event):
    """A seat's card turned round, and now shows this face."""

    seat: int  #: The card's holder.
    position: int  #: The card's position.
    face: Card | None  #: The face that the viewer now sees.


@frozen
class NoDeer(Event):
    """A seat had no deer inward to discard."""

    seat: int  #: The seat with five horses inward.


@frozen
class OwesShuffle(Event):
    """A seat must deer-shuffle."""

    seat: int  #: The seat that owes it.


@frozen
class Discarded(Event):
    """A seat's card went to the field."""

    seat: int  #: The seat that discarded.
    position: int  #: Where the card was, before the hand closed up.
    slot: int  #: Where it now lies.


@frozen
class Pointed(Event):
    """A seat pointed at a hand."""

    seat: int  #: The pointer.
    target: int  #: The seat whose hand it pointed at.
    #: Whether the hand had the pattern, or was not judged.
    verdict: Literal["right", "wrong", "late"]


@frozen
class Retorted(Event):
    """A seat answered a wrong point."""

    seat: int  #: The seat that retorted, and so goes out.
    pointer: int  #: The seat that had pointed at it.


@frozen
class Declared(Event):
    """A seat declared the pattern."""

    seat: int  #: The seat that declared.


@frozen
class WentOut(Event):
    """A seat went out."""

    seat: int  #: It takes the next rank.


@frozen
class Scattered(Event):
    """A seat's cards were shuffled into these slots."""

    seat: int  #: The seat that has gone out.
    slots: tuple[int, ...]  #: The slots that its cards filled, rising.


@frozen
class Bombed(Event):
    """The fool's bomb went off by this clause. Some seats came back, and the fool has this rank."""

    seat: int  #: The last game's fool.
    clause: str  #: `bomb.one`, `bomb.two`, `bomb.three` or `bomb.nobody-out`.
    back: tuple[int, ...]  #: The seats that came back, rising.
    rank: int  #: The fool's rank now, from 0.


@frozen
class Took(Event):
    """A seat took a field card."""

    seat: int  #: The seat that took it, to position 4.
    slot: int  #: Where the card lay.
    face: Card | None  #: The face that the viewer now sees.


@frozen
class Drew(Event):
    """A seat that came back drew a new hand from these slots."""

    seat: int  #: The seat that came back.
    slots: tuple[int, ...]  #: By new position, the slot that each card came from.
    faces: tuple[Card | None, ...]  #: By position, the face that the viewer sees.


@frozen
class Shuffled(Event):
    """A seat deer-shuffled."""

    seat: int  #: The seat that shuffled.
    faces: tuple[Card | None, ...]  #: By new position, the face that the viewer sees.


#: Any of these events. A `match` over it can end in `assert_never`.
AnyEvent = (
    Arranged
    | Bombed
    | Called
    | Dealt
    | Declared
    | Declined[Literal["point", "retort", "declare"]]
    | Discarded
    | Drew
    | Ended
    | Forfeited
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
