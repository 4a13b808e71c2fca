"""Reading one step, as a program writes it or a person types it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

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
    """Give the text in lower case, with ordinary widths and hyphens, and no invisible marks."""
    if text.isascii():
        return text.lower()
    # Normalising a long run of combining marks at once would take quadratic time.
    pieces = (
        unicodedata.normalize("NFKC", each) for each in _PIECE.findall(text.translate(UNSEEN))
    )
    return _DASH.sub("-", "".join(pieces).casefold())


def word_or_number(word: str) -> int | str:
    """Turn a word into an `int` if it is a number of a sensible size."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS else word


def written(parts: Parts) -> str:
    """Join a step's words into its text. It is the inverse of `Notation.parts`."""
    return ", ".join(" ".join(map(str, part)) for part in parts)


def check_length(text: str) -> None:
    """Refuse a step that is longer than any real one."""
    if len(text) > MAX_LENGTH:
        raise NotationError(
            Message(
                "This step is too long. The limit is {max_length} characters.",
                max_length=MAX_LENGTH,
            )
        )


def _too_short(text: str) -> NotationError:
    return NotationError(
        Message(
            "A step is a seat or '*', a verb, and that verb's words; not {text}.", text=quoted(text)
        )
    )


def _words_with_commas(parts: Parts) -> list[int | str]:
    """Flatten a step's parts into one list of words, with each comma on the word before it.

    Only a referee's step has commas. In any other, that word is then refused as unknown.
    """
    words: list[int | str] = []
    for part in parts[:-1]:
        *others, last = part or [""]
        words += [*others, f"{last},"]
    return words + parts[-1]


class Notation:
    """One game's steps by their verbs, and the Japanese spellings of its words."""

    def __init__(
        self, steps: Iterable[type[Action]], spellings: Mapping[str, Sequence[str]]
    ) -> None:
        self.steps = tuple(steps)
        self.players = {step.verb: step for step in self.steps if issubclass(step, PlayerAction)}
        self.chances = {step.verb: step for step in self.steps if issubclass(step, ChanceAction)}
        self.referees = {step.verb: step for step in self.steps if issubclass(step, RefereeAction)}
        self.japanese = {plain(word): ours for ours, words in spellings.items() for word in words}
        self._word = lru_cache(2**10)(self._in_english)

    def parse(self, text: str) -> Action:
        """Make the action of a step's text, or raise `NotationError`."""
        if not isinstance(text, str):
            raise UsageError(f"Expected the text of a step, not {quoted(text)}.")
        check_length(text)
        typed = plain(text)
        words = [self._word(word) for word in typed.split()]
        if len(words) < 2:
            raise _too_short(text)
        who, verb = words[:2]
        has_parts = who == "*" and verb in self.referees  # no other step has commas
        return self.action(self.parts(typed) if has_parts else [words])

    def action(self, parts: Parts) -> Action:
        """Make the action of a step that has been split into `parts` already."""
        words = _words_with_commas(parts)
        if len(words) < 2:
            raise _too_short(written(parts))
        who, verb, *rest = words
        try:
            if verb in self.referees:
                after_verb = [parts[0][2:], *parts[1:]]
                return self._referee(who, str(verb), after_verb)
            return self._chance(verb, rest) if who == "*" else self._player(who, verb, rest)
        except UsageError as error:
            raise NotationError(message_of(error)) from None

    def parts(self, text: str) -> Parts:
        """Split a step at its commas, and each part into words, as they are spelt in English."""
        return [[*map(self._word, part.split())] for part in re.split("[,、]", plain(text))]

    def _in_english(self, word: str) -> int | str:
        """Give a word's English spelling, or the number that it is."""
        if word.endswith(INWARD_MARK):
            card = word.removesuffix(INWARD_MARK)
            return self.japanese.get(card, card) + INWARD_MARK
        # A call may be written as it is shouted, as in うまし～！, so drop those marks.
        return self.japanese.get(word.rstrip("~〜ー!")) or word_or_number(word)

    def _referee(self, who: int | str, verb: str, parts: Parts) -> Action:
        """Make a referee's step from the parts after its verb."""
        if who != "*":
            raise NotationError(
                Message("Only a referee plays '{verb}': write '*' in place of the seat.", verb=verb)
            )
        return self.referees[verb]._read(parts)

    def _player(self, seat: int | str, verb: int | str, words: list[int | str]) -> Action:
        """Make a seat's step from the words after its verb."""
        if isinstance(seat, str):
            raise NotationError(
                Message("A step starts with a seat's number or '*', not {seat}.", seat=quoted(seat))
            )
        if verb in self.chances and verb not in self.players:
            raise NotationError(
                Message("Only chance plays '{verb}': write '*' in place of the seat.", verb=verb)
            )
        step = self.players[one_of(Message("verb"), verb, self.players)]
        wanted = len(fields(step)) - 1  # a word for each field but the seat
        if len(words) != wanted:
            raise NotationError(
                Message(
                    "'{verb}' takes {wanted} more word(s), not {count}.",
                    verb=verb,
                    wanted=wanted,
                    count=len(words),
                )
            )
        make: Callable[..., Action] = step  # each class takes its own arguments
        return make(seat, *words)

    def _chance(self, verb: int | str, words: list[int | str]) -> Action:
        """Make chance's step from the words after its verb."""
        if verb in self.players and verb not in self.chances:
            raise NotationError(
                Message("Only a seat plays '{verb}': write its number in place of '*'.", verb=verb)
            )
        # A referee's verb never comes here. They are listed so that a misspelt one is suggested.
        step = self.chances[one_of(Message("chance step"), verb, [*self.chances, *self.referees])]
        if not issubclass(step, HandChance):
            return step(tuple(words))
        if not words or isinstance(words[0], str):
            raise NotationError(
                Message("'{verb}' takes a seat's number before its items.", verb=verb)
            )
        return step(items=tuple(words[1:]), holder=words[0])
