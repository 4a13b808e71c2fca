"""The cards, a hand of them, and the two calls."""

from enum import StrEnum
from typing import NamedTuple


class Card(StrEnum):
    """A card, by its back; and a face, by its picture. Every front is a deer."""

    BLUE = "blue"
    DEER = "deer"
    RED = "red"


class Word(StrEnum):
    """What a caller calls."""

    UMASHI = "umashi"
    SHIKASHI = "shikashi"


BLUE, DEER, RED = Card
UMASHI, SHIKASHI = Word
HAND_SIZE = 5
MAX_SLOTS = 40  # the whole box

#: What a record may write for a word. It is notation, so no translation changes it.
SPELLINGS = {
    "blue": ("青馬", "青"),
    "deer": ("鹿", "鹿鹿"),
    "red": ("赤馬", "赤"),
    "umashi": ("うまし", "ウマシ"),
    "shikashi": ("しかし", "シカシ"),
    "declare": ("ばかばかしかっ", "ばかばかしか"),
    "point": ("ばか", "ば～か", "ば〜か", "ばーか", "指す"),
    "deal": ("配る",),
    "first": ("親",),
    "call": ("コール",),
    "flip": ("裏返す", "うらがえす"),
    "discard": ("出す", "だす", "捨てる"),
    "take": ("取る", "とる"),
    "retort": ("言い返す",),
    "shuffle": ("シャッフル", "鹿シャッフル"),
    "draw": ("引く", "ひく"),
    "recall": ("戻す",),
    "right": ("当たり", "あたり"),
    "wrong": ("外れ", "はずれ"),
    "pass": ("パス",),
}

Cards = tuple[Card, ...]


class Hand(NamedTuple):
    """A hand, as the faces on each side by position. One of a card's two faces is always a deer."""

    inward: Cards
    outward: Cards


NO_HAND = Hand((), ())


def backs(hand: Hand) -> Cards:
    """Give the cards of a hand by their backs, whichever way round they are held."""
    return tuple(out if seen is DEER else seen for seen, out in zip(*hand, strict=True))


def fronts_inward(cards: Cards) -> Hand:
    """cards.deer-alike"""
    return Hand((DEER,) * len(cards), cards)


def horses(faces: Cards) -> tuple[bool, ...]:
    """cards.red-is-a-horse"""
    return tuple(face is not DEER for face in faces)
