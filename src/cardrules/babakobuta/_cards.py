"""The cards, and a hand of them."""

from enum import StrEnum
from typing import NamedTuple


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

JAPANESE = {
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


class Hand(NamedTuple):
    inward: Cards  # in card order
    outward: Cards  # by position


def in_card_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))
