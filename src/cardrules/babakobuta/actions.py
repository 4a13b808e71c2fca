"""Babakobuta's steps. `parse` and `legal_actions` make them for you."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from attrs import field, fields_dict, frozen

from cardrules._core import actions
from cardrules._core.actions import ChanceAction, Forfeit, Parts, PlayerAction, put_in_order
from cardrules._core.checks import number, one_of, word_of
from cardrules._core.errors import UsageError
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK, each_of, named_parts
from cardrules.babakobuta._cards import ORDER, Card, Wolf

__all__ = [
    "AnyAction",
    "Arrows",
    "Asks",
    "Blind",
    "Deal",
    "Draw",
    "First",
    "Forfeit",
    "NoPeek",
    "NoSwap",
    "NoSwitch",
    "Peek",
    "Position",
    "Set",
    "Swap",
    "Switch",
    "Wolves",
]

_card = word_of(Card, Message("card"))


def _position_or_blind(value: int | Literal["blind"]) -> int | Literal["blind"]:
    if isinstance(value, str):
        one_of(Message("position"), value, ["blind"])
        return "blind"
    return number(value)


def _card_or_position(value: int | str) -> Card | int:
    return _card(value) if isinstance(value, str) else number(value)


@frozen
class Wolves(ChanceAction):
    """The row of wolves, from position 0."""

    verb = "wolves"
    _item = word_of(Wolf, Message("wolf"))
    _count = 7


@frozen
class Arrows(ChanceAction):
    """The seat that each wolf's arrow points at."""

    verb = "arrows"
    _item = number
    _count = 7


@frozen
class Deal(ChanceAction):
    """Seat 0's four outward cards and two inward ones, then seat 1's."""

    verb = "deal"
    _item = _card
    _count = 12


@frozen
class First(ChanceAction):
    """The first player of day 1."""

    verb = "first"
    _item = number
    _count = 1


@frozen
class Blind(ChanceAction):
    """The card that a blind draw gets."""

    verb = "blind"
    _item = _card
    _count = 1


@frozen
class Draw(PlayerAction):
    """Draw the opponent's outward card at a position, or an inward one blind."""

    verb = "draw"
    position: int | Literal["blind"] = field(converter=_position_or_blind)


@frozen
class Set(PlayerAction):
    """Set two cards: an inward one by its name, an outward one by its position."""

    verb = "set"
    one: Card | int = field(converter=_card_or_position)
    other: Card | int = field(converter=_card_or_position)

    def __attrs_post_init__(self) -> None:
        # Cards come first, in card order, and then positions.
        put_in_order(self, lambda pick: ORDER[pick] if pick in ORDER else len(ORDER) + pick)


@frozen
class Swap(PlayerAction):
    """Exchange the set cards."""

    verb = "swap"


@frozen
class NoSwap(PlayerAction):
    """Keep the swap pair."""

    verb = "no-swap"


@frozen
class Peek(PlayerAction):
    """Look at the wolves at two positions."""

    verb = "peek"
    one: int = field(converter=number)
    other: int = field(converter=number)

    def __attrs_post_init__(self) -> None:
        put_in_order(self)


@frozen
class NoPeek(PlayerAction):
    """Decline the dream."""

    verb = "no-peek"


@frozen
class Switch(PlayerAction):
    """Make the two wolves change places."""

    verb = "switch"


@frozen
class NoSwitch(PlayerAction):
    """Leave the two wolves where they are."""

    verb = "no-switch"


def _hand(words: tuple[str, ...]) -> tuple[str, ...]:
    """Check a position's hand, and put its inward cards last, in card order."""
    words = each_of(str)(words)
    inward = [_card(word.removesuffix(INWARD_MARK)) for word in words if word.endswith(INWARD_MARK)]
    outward = (_card(word).value for word in words if not word.endswith(INWARD_MARK))
    return (*outward, *(card + INWARD_MARK for card in sorted(inward, key=ORDER.__getitem__)))


_PARTS = {"hand 0": None, "hand 1": None, "wolves": 7, "arrows": 7, "day": 1, "pigs": 2, "first": 1}


@frozen
class Position(actions.Position):
    """A game set out at the moment of a day's first draw. It stands in for the set-up."""

    #: By seat: the outward cards by position, and then the inward ones, written as in `wood-in`.
    hands: tuple[tuple[str, ...], ...]
    wolves: tuple[Wolf, ...]  #: The whole row. Those of earlier days are face up.
    arrows: tuple[int, ...]  #: The seat that each wolf's arrow points at.
    day: int  #: From 1.
    pigs: tuple[int, ...]  #: By seat.
    first: int  #: The day's first player.

    def __attrs_post_init__(self) -> None:
        """Check each field's form, and store it in its one spelling. The rules judge the rest."""
        checked = (
            each_of(_hand)(self.hands),
            each_of(word_of(Wolf, Message("wolf")))(self.wolves),
            each_of(number)(self.arrows),
            number(self.day),
            each_of(number)(self.pigs),
            number(self.first),
        )
        for name, value in zip(fields_dict(Position), checked, strict=True):
            object.__setattr__(self, name, value)
        if not (
            len(self.hands) == len(self.pigs) == 2 and len(self.wolves) == len(self.arrows) == 7
        ):
            raise UsageError(
                "A position has two hands, seven wolves and arrows, and two counts of pigs."
            )

    @property
    def players(self) -> int:
        """How many seats it is for."""
        return 2

    @classmethod
    def _read(cls, parts: Parts) -> Self:
        named: dict[str, list[Any]] = named_parts(parts, _PARTS, required=_PARTS)
        one, other, wolves, arrows, [day], pigs, [first] = (tuple(named[name]) for name in _PARTS)
        return cls((one, other), wolves, arrows, day, pigs, first)

    def _parts(self) -> Iterator[tuple[object, ...]]:
        words = (*self.hands, self.wolves, self.arrows, [self.day], self.pigs, [self.first])
        return ((name, *each) for name, each in zip(_PARTS, words, strict=True))


#: Any step that a seat plays.
AnyAction = Draw | Set | Swap | NoSwap | Peek | NoPeek | Switch | NoSwitch
#: Whatever a turn can ask for.
Asks = Literal[
    "wolves", "arrows", "deal", "first", "draw", "blind", "set", "swap", "peek", "switch"
]
