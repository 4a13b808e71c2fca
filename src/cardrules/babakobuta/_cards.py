"""The cards, and a hand of them."""

from enum import StrEnum
from functools import cache
from typing import Final

from attrs import frozen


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

JAPANESE: dict[str, str] = {
    STRAW: "藁",
    WOOD: "木",
    BRICK: "レンガ",
    SWAP: "交換",
    DREAM: "予知夢",
    YOUNGEST: "三男",
    MIDDLE: "次男",
    ELDEST: "長男",
    REST: "休み",
    TYPHOON: "台風",
}
SPELLINGS = {word: str(card) for card, word in JAPANESE.items()} | {
    "わら": "straw",
    "ワラ": "straw",
    "れんが": "brick",
    "煉瓦": "brick",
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
    return tuple(sorted(cards, key=ORDER.__getitem__))


@cache
def without(cards: Cards, card: Card) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


@frozen(slots=False)
class HandView:
    """A hand. A card that cannot be seen is `None`."""

    inward: tuple[Card | None, ...]  #: The cards that face their holder, in card order.
    outward: tuple[Card | None, ...]  #: The cards that face the opponent, by position.
