"""Splitting a step's line into words, as people write it: with names for seats, as in `Ann: …`."""

import re
from collections.abc import Sequence

from cardrules._core.actions import Parts
from cardrules._core.card_game import AnyGame
from cardrules._core.notation import MAX_LENGTH, check_length, plain, written
from cardrules.records._names import seat_called, spelling
from cardrules.records.games import syntax_of

_GAP = "[ ,、:]"
_GAP_OR_WORD = re.compile(f"{_GAP}|[^ ,、:]+")
_STAR_JOINED_TO_VERB = re.compile(r"^\s*\*(?=\w)")
_SEAT_AND_COLON = re.compile(r"^\s*(\S+?)\s*:")


class StepSplitter:
    """Splits the lines of one game, whose players have these names."""

    def __init__(self, game: AnyGame, names: Sequence[str], *, from_one_seat: bool) -> None:
        self._game = game
        self._notation = game.rules.notation
        self._from_one_seat = from_one_seat
        self._spellings = [*map(spelling, names)]
        # A name that could be taken for a seat's number, or for chance's star, is never replaced.
        words = [name for name in self._spellings if name and not name.isdigit() and name != "*"]
        longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        self._any_name = re.compile(f"(?:{longest_first})(?={_GAP}|$)") if words else None

    def parts(self, text: str) -> Parts:
        """Give the words between a line's commas, in English, and with numbers for seats."""
        text = self._with_numbers(_STAR_JOINED_TO_VERB.sub("* ", plain(text)))
        parts = self._notation.parts(_SEAT_AND_COLON.sub(r"\1 ", text))
        if len(text) > MAX_LENGTH:  # measure it again, since extra spacing does not count
            check_length(written(parts))
        return parts

    def _with_numbers(self, text: str) -> str:
        """Put a seat's number for each name that stands where a seat can.

        Elsewhere it is left alone, since a player may be called Red, or Rest. A name may hold
        spaces and commas, so this must come before the line is split.
        """
        if self._any_name is None:
            return text
        text = " ".join(text.split())
        if not self._any_name.search(text):
            return text
        is_seat_next = syntax_of(self._game).is_seat_next
        so_far: Parts = [[]]  # the words up to here, which tell whether a seat can come next
        pieces = []  # of the new text, gaps included
        at = 0
        while piece := _GAP_OR_WORD.match(text, at):
            is_first_word = so_far == [[]]
            may_be_a_seat = is_first_word or is_seat_next(so_far, self._from_one_seat)
            name = self._any_name.match(text, at) if may_be_a_seat else None
            word = str(seat_called(name[0], self._spellings)) if name else piece[0]
            if word in (",", "、"):
                so_far.append([])
            elif word not in (" ", ":"):
                so_far[-1] += self._notation.parts(word)[0]
            pieces.append(word)
            at = (name or piece).end()
        return "".join(pieces)
