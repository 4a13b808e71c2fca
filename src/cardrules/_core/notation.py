"""Reading one step, as a program writes it or a person types it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import fields

from cardrules._core.actions import (
    Action,
    ChanceAction,
    HandChance,
    Parts,
    PlayerAction,
    RefereeAction,
)
from cardrules._core.checks import MAX_DIGITS, one_of
from cardrules._core.errors import NotationError, UsageError, message_of, quoted
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK

MAX_LENGTH = 2000  # the longest deal, generously spaced, is about 300 characters

# Input methods type a hyphen as any of these, and copying brings zero-width marks along.
_DASH = re.compile(
    "(?<=[a-z])[\u2010-\u2015\u2212\u30fc](?=[a-z])|(?<= )[\u2010-\u2015\u2212\u30fc](?= )"
)
_PIECE = re.compile(r"\s+|\S{1,100}")
UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def plain(text: str) -> str:
    """Text with letter case and character width ironed out."""
    if text.isascii():
        return text.lower()
    # Normalising a long run of combining marks at once would take quadratic time.
    pieces = (
        unicodedata.normalize("NFKC", each) for each in _PIECE.findall(text.translate(UNSEEN))
    )
    return _DASH.sub("-", "".join(pieces).casefold())


def word_or_number(word: str) -> int | str:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS else word


class Notation:
    def __init__(
        self, steps: Iterable[type[Action]], spellings: Mapping[str, Sequence[str]]
    ) -> None:
        self.steps = tuple(steps)
        self.players = {step.verb: step for step in self.steps if issubclass(step, PlayerAction)}
        self.chances = {step.verb: step for step in self.steps if issubclass(step, ChanceAction)}
        self.referees = {step.verb: step for step in self.steps if issubclass(step, RefereeAction)}
        self.japanese = {plain(word): ours for ours, words in spellings.items() for word in words}

    def parse(self, text: str) -> Action:
        if not isinstance(text, str):
            raise UsageError(f"Expected the text of a step, not {quoted(text)}.")
        if len(text) > MAX_LENGTH:
            raise NotationError(
                Message(
                    "This step is too long. The limit is {max_length} characters.",
                    max_length=MAX_LENGTH,
                )
            )
        words = [self._word(word) for word in plain(text).split()]
        if len(words) < 2:
            raise NotationError(
                Message(
                    "A step is a seat or '*', a verb, and that verb's words; not {text}.",
                    text=quoted(text),
                )
            )
        who, verb, *rest = words
        try:
            if verb in self.referees:
                return self._referee(who, str(verb), plain(text))
            return self._chance(verb, rest) if who == "*" else self._player(who, verb, rest)
        except UsageError as error:
            raise NotationError(message_of(error)) from None

    def parts(self, text: str) -> Parts:
        """The words between its commas, as they are spelt in English."""
        return [[*map(self._word, part.split())] for part in re.split("[,、]", plain(text))]

    def _word(self, word: str) -> int | str:
        if word.endswith(INWARD_MARK):
            card = word.removesuffix(INWARD_MARK)
            return self.japanese.get(card, card) + INWARD_MARK
        # Calls are cried out: うまし～！
        return self.japanese.get(word.rstrip("~〜ー!")) or word_or_number(word)

    def _referee(self, who: int | str, verb: str, text: str) -> Action:
        if who != "*":
            raise NotationError(
                Message("Only a referee plays '{verb}': write '*' in place of the seat.", verb=verb)
            )
        return self.referees[verb]._read(self.parts(text.partition(verb)[2]))

    def _player(self, seat: int | str, verb: int | str, words: list[int | str]) -> Action:
        if isinstance(seat, str):
            raise NotationError(
                Message("A step starts with a seat's number or '*', not {seat}.", seat=quoted(seat))
            )
        if verb in self.chances and verb not in self.players:
            raise NotationError(
                Message("Only chance plays '{verb}': write '*' in place of the seat.", verb=verb)
            )
        step = self.players[one_of(Message("verb"), verb, self.players)]
        wanted = len(fields(step)) - 1
        if len(words) != wanted:
            raise NotationError(
                Message(
                    "'{verb}' takes {wanted} more word(s), not {count}.",
                    verb=verb,
                    wanted=wanted,
                    count=len(words),
                )
            )
        make: Callable[..., Action] = step
        return make(seat, *words)

    def _chance(self, verb: int | str, words: list[int | str]) -> Action:
        if verb in self.players and verb not in self.chances:
            raise NotationError(
                Message("Only a seat plays '{verb}': write its number in place of '*'.", verb=verb)
            )
        step = self.chances[one_of(Message("chance step"), verb, [*self.chances, *self.referees])]
        if not issubclass(step, HandChance):
            return step(tuple(words))
        if not words or isinstance(words[0], str):
            raise NotationError(
                Message("'{verb}' takes a seat's number before its items.", verb=verb)
            )
        return step(tuple(words[1:]), words[0])
