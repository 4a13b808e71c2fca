"""What a game hands over so that it can be told in English and in Japanese."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from cardrules._core.game import Game
from cardrules._core.registry import part_of

LANGUAGES = ("en", "ja")
Phrase = tuple[str, str]  # in English and in Japanese

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


def is_active(char: str) -> bool:
    """Whether a terminal or a parser might obey this character instead of showing it."""
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING


def inert(text: str) -> str:
    """A user's text, with whatever could act on a terminal spelt out instead."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_active(char) else char for char in text)


@frozen
class Voice:
    """Chooses the language, and names the seats."""

    lang: str = "en"
    names: tuple[str, ...] = ()
    you: int | None = None

    def __call__(self, english: str, japanese: str) -> str:
        return japanese if self.lang == "ja" else english

    def who(self, seat: int, *, opening: bool = False) -> str:
        if seat != self.you and seat < len(self.names):
            return inert(self.names[seat])
        name = self("you", "あなた") if seat == self.you else self(f"seat {seat}", f"席{seat}")
        return name.capitalize() if opening else name

    def subject(self, seat: int) -> str:
        return self.who(seat, opening=True)

    def whose(self, seat: int) -> str:
        return self("your" if seat == self.you else f"{self.who(seat)}'s", f"{self.who(seat)}の")

    def title(self, seat: int) -> str:
        """A name with its seat's number, which steps need."""
        if seat == self.you or seat < len(self.names):
            return self.subject(seat) + self(f" (seat {seat})", f"（席{seat}）")
        return self.subject(seat)

    def join(self, items: Iterable[object]) -> str:
        *others, last = map(str, items)
        if not others:
            return last
        return self(f"{', '.join(others)} and {last}", f"{'、'.join(others)}と{last}")


@frozen
class Words:
    title: Phrase
    credit: Phrase
    #: Enough of the rules to follow a game.
    primer: Phrase
    options: Mapping[str, Phrase]
    #: What a seat is being asked, by the turn's `asks`.
    prompts: Mapping[str, Phrase]
    #: In Japanese, by clause. A refusal carries its own English.
    refusals: Mapping[str, str]
    card: Callable[[Any, Voice], str]
    event: Callable[[Any, Voice], str]
    action: Callable[[Any, Voice], str]
    #: The events after which a story does well to show the table.
    pauses_at: tuple[type, ...]
    #: Whether a story reads better without this event.
    is_minor: Callable[[Any], bool]


def words_of(game: Game) -> Words:
    words: Words = part_of(game, "words")
    return words
