"""Reading one step, as a program writes it or a person types it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from attrs import fields

from cardrules._core.actions import Action, ChanceAction, HandChance, PlayerAction, RefereeAction
from cardrules._core.checks import MAX_DIGITS, one_of
from cardrules._core.errors import NotationError, UsageError, both, quoted, reason_of
from cardrules._core.positions import INWARD_MARK

MAX_LENGTH = 2000  # the longest deal, generously spaced, is about 300 characters

# Input methods type a hyphen as any of these, and copying brings zero-width marks along.
_DASH = re.compile(
    "(?<=[a-z])[\u2010-\u2015\u2212\u30fc](?=[a-z])|(?<= )[\u2010-\u2015\u2212\u30fc](?= )"
)
_PIECE = re.compile(r"\s+|\S{1,100}")
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def plain(text: str) -> str:
    """Text with letter case and character width ironed out."""
    if text.isascii():
        return text.lower()
    # Normalising a long run of combining marks at once would take quadratic time.
    pieces = (
        unicodedata.normalize("NFKC", each) for each in _PIECE.findall(text.translate(_UNSEEN))
    )
    return _DASH.sub("-", "".join(pieces).casefold())


def word_or_number(word: str) -> int | str:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS else word


class Notation:
    def __init__(self, steps: Iterable[type[Action]], japanese: Mapping[str, str]) -> None:
        self.steps = tuple(steps)
        self.players = {step.verb: step for step in self.steps if issubclass(step, PlayerAction)}
        self.chances = {step.verb: step for step in self.steps if issubclass(step, ChanceAction)}
        self.referees = {step.verb: step for step in self.steps if issubclass(step, RefereeAction)}
        self.japanese = {plain(word): ours for word, ours in japanese.items()}

    def parse(self, text: str) -> Action:
        if not isinstance(text, str):
            raise UsageError(f"Expected the text of a step, not {quoted(text)}.")
        if len(text) > MAX_LENGTH:
            raise NotationError(
                both(
                    f"No step is longer than {MAX_LENGTH} characters.",
                    f"1つの手は{MAX_LENGTH}文字までです。",
                )
            )
        words = [self._word(word) for word in plain(text).split()]
        if len(words) < 2:
            raise NotationError(
                both(
                    f"A step is a seat or '*', a verb, and that verb's words; not {quoted(text)}.",
                    f"手は、席の番号か '*'、手の名前、その内容の順に書きます。"
                    f"{quoted(text)} は読み取れません。",
                )
            )
        who, verb, *rest = words
        try:
            if verb in self.referees:
                return self._referee(who, str(verb), plain(text))
            return self._chance(verb, rest) if who == "*" else self._player(who, verb, rest)
        except UsageError as error:
            raise NotationError(reason_of(error)) from None

    def _word(self, word: str) -> int | str:
        if word.endswith(INWARD_MARK):
            card = word.removesuffix(INWARD_MARK)
            return self.japanese.get(card, card) + INWARD_MARK
        # Calls are cried out: うまし～！
        return self.japanese.get(word.rstrip("~〜ー!")) or word_or_number(word)

    def _referee(self, who: int | str, verb: str, text: str) -> Action:
        if who != "*":
            raise NotationError(
                both(
                    f"Only a referee plays '{verb}': write '*' in place of the seat.",
                    f"'{verb}' は審判の手です。席の代わりに '*' と書いてください。",
                )
            )
        parts = re.split("[,、]", text.partition(verb)[2])
        return self.referees[verb]._read([[*map(self._word, part.split())] for part in parts])

    def _player(self, seat: int | str, verb: int | str, words: list[int | str]) -> Action:
        if isinstance(seat, str):
            raise NotationError(
                both(
                    f"A step starts with a seat's number or '*', not {quoted(seat)}.",
                    f"手は、席の番号か '*' で始めます。{quoted(seat)} では始められません。",
                )
            )
        if verb in self.chances and verb not in self.players:
            raise NotationError(
                both(
                    f"Only chance plays '{verb}': write '*' in place of the seat.",
                    f"'{verb}' は抽選です。席の代わりに '*' と書いてください。",
                )
            )
        step = self.players[one_of("verb", verb, self.players)]
        wanted = len(fields(step)) - 1
        if len(words) != wanted:
            raise NotationError(
                both(
                    f"'{verb}' takes {wanted} more word(s), not {len(words)}.",
                    f"'{verb}' のあとに書く語は{wanted}つですが、{len(words)}つあります。",
                )
            )
        make: Callable[..., Action] = step
        return make(seat, *words)

    def _chance(self, verb: int | str, words: list[int | str]) -> Action:
        if verb in self.players and verb not in self.chances:
            raise NotationError(
                both(
                    f"Only a seat plays '{verb}': write its number in place of '*'.",
                    f"'{verb}' は席の手です。'*' の代わりに席の番号を書いてください。",
                )
            )
        step = self.chances[one_of("chance step", verb, [*self.chances, *self.referees])]
        if not issubclass(step, HandChance):
            return step(tuple(words))
        if not words or isinstance(words[0], str):
            raise NotationError(
                both(
                    f"'{verb}' takes a seat's number before its items.",
                    f"'{verb}' のあとには、まず席の番号を書きます。",
                )
            )
        return step(tuple(words[1:]), words[0])
