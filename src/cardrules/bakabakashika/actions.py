"""Bakabakashika's steps. `parse` and `legal_actions` make them for you."""

from attrs import field, frozen

from cardrules._core.actions import ChanceAction, HandChance, PlayerAction, put_in_order
from cardrules._core.checks import number, word_of
from cardrules.bakabakashika._cards import Card, Word

__all__ = [
    "Call",
    "Deal",
    "Declare",
    "Discard",
    "Draw",
    "First",
    "Flip",
    "NoDeclare",
    "NoPoint",
    "NoRetort",
    "Point",
    "Recall",
    "Retort",
    "Scatter",
    "Shuffle",
    "Take",
]

_card = word_of(Card, "card")
_any_word = word_of(Word, "call")


def _word(value: str) -> Word:
    return _any_word(value)


@frozen
class Deal(ChanceAction):
    """Each seat's cards in seat order, then the field. Rewards are left out."""

    verb, _item = "deal", _card


@frozen
class First(ChanceAction):
    """The first caller."""

    verb, _item, _count = "first", number, 1


@frozen
class Shuffle(HandChance):
    """A hand's new order."""

    verb, _item, _count = "shuffle", _card, 5


@frozen
class Scatter(HandChance):
    """A hand, in the order in which it fills free slots."""

    verb, _item = "scatter", _card


@frozen
class Draw(HandChance):
    """The slots that a returning seat draws from."""

    verb, _item, _count = "draw", number, 5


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
