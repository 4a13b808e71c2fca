"""The cards, and a hand of them."""

from enum import StrEnum
from functools import cache
from typing import Final

from attrs import frozen

from cardrules._core.language import Message


class Card(StrEnum):
    """A house card. They are listed in card order."""

    STRAW = "straw"
    WOOD = "wood"
    BRICK = "brick"
    SWAP = "swap"
    DREAM = "dream"


class Wolf(StrEnum):
    """A wolf card."""

    YOUNGEST = "youngest"
    MIDDLE = "middle"
    ELDEST = "eldest"
    REST = "rest"
    TYPHOON = "typhoon"


STRAW, WOOD, BRICK, SWAP, DREAM = Card
YOUNGEST, MIDDLE, ELDEST, REST, TYPHOON = Wolf

ORDER = {card: place for place, card in enumerate(Card)}
STRENGTH = {STRAW: 1, WOOD: 2, BRICK: 3}
ATTACK = {YOUNGEST: 1, MIDDLE: 2, ELDEST: 3}

NAMES: dict[str, Message] = {
    STRAW: Message("straw"),
    WOOD: Message("wood"),
    BRICK: Message("brick"),
    SWAP: Message("swap"),
    DREAM: Message("dream"),
    YOUNGEST: Message("youngest"),
    MIDDLE: Message("middle"),
    ELDEST: Message("eldest"),
    REST: Message("rest"),
    TYPHOON: Message("typhoon"),
}
#: What a record may write for a card. It is notation, so no translation changes it.
SPELLINGS = {
    "straw": ("藁", "わら", "ワラ"),
    "wood": ("木",),
    "brick": ("レンガ", "れんが", "煉瓦"),
    "swap": ("交換",),
    "dream": ("予知夢", "よちむ", "夢"),
    "youngest": ("三男",),
    "middle": ("次男",),
    "eldest": ("長男",),
    "rest": ("休み",),
    "typhoon": ("台風",),
    "deal": ("配る",),
    "first": ("先攻",),
    "draw": ("引く", "ひく"),
    "blind": ("内側",),
    "set": ("セット", "出す", "だす"),
    "peek": ("見る", "みる"),
    "switch": ("入れ替え", "入れ替える"),
    "pass": ("パス",),
}

Cards = tuple[Card, ...]

# The inward cards in card order, and the outward ones by position. Nearly every step builds two
# hands, and a named tuple would cost a tenth of the game's speed.
Hand = tuple[Cards, Cards]
INWARD: Final = 0
OUTWARD: Final = 1
MOST_INWARD, MOST_OUTWARD = 7, 6


@cache
def in_card_order(cards: Cards) -> Cards:
    """Sort cards in the order in which `Card` lists them."""
    return tuple(sorted(cards, key=ORDER.__getitem__))


@cache
def without(cards: Cards, card: Card) -> Cards:
    """Give these cards less one copy of that card."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


@frozen(slots=False)
class HandView:
    """A hand. A card that cannot be seen is `None`."""

    inward: tuple[Card | None, ...]  #: The cards that face their holder, in card order.
    outward: tuple[Card | None, ...]  #: The cards that face the opponent, by position.
