"""Babakobuta's steps. `parse` and `legal_actions` make them for you."""

from typing import Literal

from attrs import field, frozen

from cardrules._core.actions import ChanceAction, PlayerAction, put_in_order
from cardrules._core.checks import number, one_of, word_of
from cardrules.babakobuta._cards import ORDER, Card, Wolf

__all__ = [
    "Arrows",
    "Blind",
    "Deal",
    "Draw",
    "First",
    "NoPeek",
    "NoSwap",
    "NoSwitch",
    "Peek",
    "Set",
    "Swap",
    "Switch",
    "Wolves",
]

_card = word_of(Card, "card")


def _position_or_blind(value: int | Literal["blind"]) -> int | Literal["blind"]:
    if isinstance(value, str):
        one_of("position", value, ["blind"])
        return "blind"
    return number(value)


def _card_or_position(value: int | str) -> Card | int:
    return _card(value) if isinstance(value, str) else number(value)


@frozen
class Wolves(ChanceAction):
    """The row of wolves, from position 0."""

    verb, _item, _count = "wolves", word_of(Wolf, "wolf"), 7


@frozen
class Arrows(ChanceAction):
    """The seat that each wolf's arrow points at."""

    verb, _item, _count = "arrows", number, 7


@frozen
class Deal(ChanceAction):
    """Seat 0's four outward cards and two inward ones, then seat 1's."""

    verb, _item, _count = "deal", _card, 12


@frozen
class First(ChanceAction):
    """The first player of day 1."""

    verb, _item, _count = "first", number, 1


@frozen
class Blind(ChanceAction):
    """The card that a blind draw gets."""

    verb, _item, _count = "blind", _card, 1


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
