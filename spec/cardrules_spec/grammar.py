"""How a step is written. Each game's `notation.py` states its forms, and this reads them.

A form is words with single spaces between. A word in capitals stands for any of a kind. `×5` after
it means just so many, and `…` one or more. A form starts with `0` if a seat plays it, and with `*`
if chance or the referee does. A part in square brackets may be left out.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from cardrules_spec.asking import Action

NUMBER = "[0-9]{1,9}"


class Malformed(ValueError):
    """Text that is no step. It breaks no clause, since no clause can be asked about it."""


class Step(NamedTuple):
    """One kind of step: how it is written, in which kind of turn, and what it means."""

    forms: tuple[str, ...]
    turn: str
    meaning: str
    any_order: bool = False  # of its words


class Kind(NamedTuple):
    """What a word in capitals stands for: some words, and perhaps any number.

    A game has no use for a number from `numbers_below` up.
    """

    words: tuple[str, ...] = ()
    numbers_below: int = 0

    @property
    def pattern(self) -> str:
        """A regular expression for one word of this kind."""
        choices = [*self.words, NUMBER] if self.numbers_below else self.words
        return f"({'|'.join(choices)})"

    @property
    def useful(self) -> list[str]:
        """Every word of this kind that a game has a use for."""
        return [*self.words, *map(str, range(self.numbers_below))]


@dataclass(frozen=True, eq=False)
class Grammar:
    """How one game's steps are written. It says what is well formed, and never what is legal."""

    kinds: dict[str, Kind]  #: What each word in capitals stands for, such as `CARD`.
    steps: tuple[Step, ...]  #: Each kind of step, with its `forms`, `turn` and `meaning`.
    #: What `PARTS` stands for, with a comma after each but the last.
    parts: tuple[str, ...]

    @cached_property
    def pattern(self) -> str:
        """A regular expression for all well-formed steps."""
        forms = (self._step_pattern(form) for step in self.steps for form in step.forms)
        return f"^({'|'.join(forms)})$"

    def _step_pattern(self, form: str) -> str:
        who, words = form.split(" ", 1)
        return (r"\*" if who == "*" else NUMBER) + self._words_pattern(words)

    def _words_pattern(self, words: str) -> str:
        pattern = ""
        for word in words.split():
            name, _, count = word.removesuffix("…").partition("×")
            if name == "PARTS":
                pattern += self._parts_pattern()
            elif name not in self.kinds:
                pattern += f" {name}"
            else:
                times = "+" if word.endswith("…") else f"{{{count or 1}}}"
                pattern += f"( {self.kinds[name].pattern}){times}"
        return pattern

    def _parts_pattern(self) -> str:
        pattern = ""
        for part in self.parts:
            pattern += f"({self._words_pattern(part.strip('[]'))}(,(?= )|$))"
            if part.startswith("["):
                pattern += "?"
        return pattern

    @lru_cache(2**12)  # noqa: B019 (there are two grammars, and they last)
    def read(self, text: str) -> Action:
        """Read a step's text, or raise `Malformed`. Words that may come in any order are sorted."""
        if not re.fullmatch(self.pattern, text):
            raise Malformed(text)
        action = Action.read(text)
        for step in self.steps:
            _, verb, *kinds = step.forms[0].split()
            if step.any_order and verb == action.verb:
                names = self.kinds[kinds[0]].words
                named = sorted((word for word in action.words if word in names), key=names.index)
                numbers = sorted(word for word in action.words if word not in names)
                return Action(action.seat, verb, (*named, *numbers))
        return action

    @cached_property
    def answers(self) -> dict[str, list[str]]:
        """By verb, all that a seat might usefully say, in the order of the legal actions."""
        answers: dict[str, list[str]] = {}
        for step in self.steps:
            for who, verb, *words in map(str.split, step.forms):
                if who == "*":
                    continue
                choices = [self.kinds[w].useful if w in self.kinds else [w] for w in words]
                if step.any_order and words:
                    said = list(combinations_with_replacement(choices[0], len(words)))
                else:
                    said = list(product(*choices))
                answers.setdefault(verb, []).extend(" ".join((verb, *each)) for each in said)
        return answers
