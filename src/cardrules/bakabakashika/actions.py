"""Bakabakashika's steps. `parse` and `legal_actions` make them for you."""

from collections.abc import Iterator
from typing import Any, Literal, Self, TypeVar

from attrs import field, fields_dict, frozen

from cardrules._core import actions
from cardrules._core.actions import (
    ChanceAction,
    Forfeit,
    HandChance,
    Parts,
    PlayerAction,
    put_in_order,
)
from cardrules._core.checks import number, word_of
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK, each_of, named_parts
from cardrules.bakabakashika._cards import DEER, Card, Word

__all__ = [
    "AnyAction",
    "Asks",
    "Call",
    "Deal",
    "Declare",
    "Discard",
    "Draw",
    "First",
    "Flip",
    "Forfeit",
    "NoDeclare",
    "NoPoint",
    "NoRetort",
    "Point",
    "Position",
    "Recall",
    "Retort",
    "Scatter",
    "Shuffle",
    "Take",
]

T = TypeVar("T")
_card = word_of(Card, Message("card"))
_any_word = word_of(Word, Message("call"))


def _word(value: str) -> Word:
    """Check a call. It is a plain function so that a type checker knows what `Call` takes."""
    return _any_word(value)


@frozen
class Deal(ChanceAction):
    """Each seat's cards in seat order, then the field. Rewards are left out."""

    verb = "deal"
    _item = _card


@frozen
class First(ChanceAction):
    """The first caller."""

    verb = "first"
    _item = number
    _count = 1


@frozen
class Shuffle(HandChance):
    """A hand's new order."""

    verb = "shuffle"
    _item = _card
    _count = 5


@frozen
class Scatter(HandChance):
    """A hand, in the order in which it fills free slots."""

    verb = "scatter"
    _item = _card


@frozen
class Draw(HandChance):
    """The slots that a returning seat draws from."""

    verb = "draw"
    _item = number
    _count = 5


@frozen
class Call(PlayerAction):
    """Call umashi or shikashi."""

    verb = "call"
    word: Word = field(converter=_word)


@frozen
class Flip(PlayerAction):
    """Turn a card round."""

    verb = "flip"
    position: int = field(converter=number)


@frozen
class Discard(PlayerAction):
    """Lay a card on the field."""

    verb = "discard"
    position: int = field(converter=number)


@frozen
class Point(PlayerAction):
    """Point at a hand: ば～か."""

    verb = "point"
    target: int = field(converter=number)


@frozen
class NoPoint(PlayerAction):
    """Point at nobody."""

    verb = "no-point"


@frozen
class Retort(PlayerAction):
    """Answer a wrong point, and go out."""

    verb = "retort"


@frozen
class NoRetort(PlayerAction):
    """Let a wrong point go."""

    verb = "no-retort"


@frozen
class Recall(PlayerAction):
    """Name the two seats that a bomb brings back."""

    verb = "recall"
    one: int = field(converter=number)
    other: int = field(converter=number)

    def __attrs_post_init__(self) -> None:
        put_in_order(self)


@frozen
class Take(PlayerAction):
    """Take a card from the field."""

    verb = "take"
    slot: int = field(converter=number)


@frozen
class Declare(PlayerAction):
    """Declare the pattern: ばかばかしかっ！"""

    verb = "declare"


@frozen
class NoDeclare(PlayerAction):
    """Keep quiet."""

    verb = "no-declare"


def _held_card(word: str) -> str:
    """Check a card in a position's hand. A deer is alike both ways round, so it loses `-in`."""
    inward = isinstance(word, str) and word.endswith(INWARD_MARK)
    card = _card(word.removesuffix(INWARD_MARK) if inward else word)
    return card + INWARD_MARK if inward and card is not DEER else card.value


def _card_or_gap(word: str | None) -> Card | None:
    """Check a slot of a position's field. An empty one is written `-`."""
    return None if word is None or word == "-" else _card(word)


def _trimmed(items: tuple[T, ...]) -> tuple[T, ...]:
    """Drop the empty items at the end, so that equal positions are equal values."""
    end = len(items)
    while end and not items[end - 1]:
        end -= 1
    return items[:end]


HAND_PARTS = [f"hand {seat}" for seat in range(8)]
POSITION_PARTS = {**dict.fromkeys([*HAND_PARTS, "field", "out"]), "caller": 1, "last": 1}


@frozen
class Position(actions.Position):
    """A game set out at the moment when a call is asked for. It stands in for the set-up."""

    #: By seat and position. A horse that faces its holder is written as in `blue-in`.
    hands: tuple[tuple[str, ...], ...]
    field: tuple[Card | None, ...]  #: By slot.
    out: tuple[int, ...]  #: The best rank first.
    caller: int  #: The seat that is to call.
    last: Word | None = None  #: The last call.

    def __attrs_post_init__(self) -> None:
        """Check each field's form, and store it in its one spelling. The rules judge the rest."""
        checked = (
            _trimmed(each_of(each_of(_held_card))(self.hands)),
            _trimmed(each_of(_card_or_gap)(self.field)),
            each_of(number)(self.out),
            number(self.caller),
            None if self.last is None else _word(self.last),
        )
        for name, value in zip(fields_dict(Position), checked, strict=True):
            object.__setattr__(self, name, value)

    @property
    def players(self) -> int:
        """How many seats it is for."""
        return max([len(self.hands), *(seat + 1 for seat in self.out)])

    @classmethod
    def _read(cls, parts: Parts) -> Self:
        named: dict[str, list[Any]] = named_parts(parts, POSITION_PARTS, required=["caller"])
        hands = tuple(tuple(named.get(name, ())) for name in HAND_PARTS)
        cards, out = (tuple(named.get(name, ())) for name in ("field", "out"))
        return cls(hands, cards, out, *named["caller"], *named.get("last", ()))

    def _parts(self) -> Iterator[tuple[object, ...]]:
        yield from (("hand", seat, *hand) for seat, hand in enumerate(self.hands) if hand)
        if self.field:
            yield ("field", *(card or "-" for card in self.field))
        if self.out:
            yield ("out", *self.out)
        yield ("caller", self.caller)
        if self.last is not None:
            yield ("last", self.last)


#: Any step that a seat plays.
AnyAction = (
    Call
    | Flip
    | Discard
    | Point
    | NoPoint
    | Retort
    | NoRetort
    | Recall
    | Take
    | Declare
    | NoDeclare
)
#: Whatever a turn can ask for.
Asks = Literal[
    "deal",
    "shuffle",
    "first",
    "call",
    "flip",
    "discard",
    "point",
    "retort",
    "scatter",
    "recall",
    "take",
    "draw",
    "declare",
    "scramble",
]
