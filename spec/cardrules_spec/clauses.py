"""What a clause is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from inspect import isgeneratorfunction
from types import ModuleType
from typing import ParamSpec, TypeVar, cast

from cardrules_spec.asking import Play
from cardrules_spec.at_work import RUNNING, runs, takes_effect
from cardrules_spec.examples import Example

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Ruling:
    """A gap in the published rules, and how we fill it."""

    gap: str  #: What the published rules leave open.
    choice: str  #: How we play it.
    others: str  #: The other ways in which it could be read.
    reason: str  #: Why we chose ours.
    option: str | None = None  #: The option that chooses another reading, if there is one.


@dataclass(frozen=True)
class Clause:
    """One rule: its text, its worked examples, and the code that carries it out."""

    id: str  #: Such as `call.no-second-umashi`. A refusal names it.
    title: str  #: A few words to head it.
    statement: str  #: The rule itself, in English with Markdown.
    #: The heading of the section of the designer's rulebook that it comes from, or fills out.
    heading: str | None
    ours: bool  #: Whether it states something that the designer's text does not.
    rulings: tuple[Ruling, ...]  #: How we fill the gaps that the designer's text leaves here.
    examples: tuple[Example, ...]  #: Its worked examples.
    code: Callable[..., object]  #: The function that carries it out.


_WRITTEN: list[Clause] = []


def clause(
    clause_id: str,
    title: str,
    statement: str,
    *notes: Ruling | Example,
    heading: str | None = None,
    ours: bool = False,
    sometimes: bool = False,
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Tie a clause's text to the function that carries it out. `at_work` explains `sometimes`."""

    def tie(code: Callable[P, R]) -> Callable[P, R]:
        rulings = tuple(note for note in notes if isinstance(note, Ruling))
        examples = tuple(note for note in notes if isinstance(note, Example))
        _WRITTEN.append(Clause(clause_id, title, statement, heading, ours, rulings, examples, code))
        pauses = isgeneratorfunction(code)

        @wraps(code)
        def run(*args: P.args, **kwargs: P.kwargs) -> R:
            if not (pauses or sometimes):
                takes_effect(clause_id)
            result = _running(clause_id, lambda: code(*args, **kwargs))
            return cast(R, _resuming(clause_id, cast(Play[object], result))) if pauses else result

        return run

    return tie


def _running(clause_id: str, code: Callable[[], R]) -> R:
    """Call some code with this clause marked as running."""
    runs(clause_id)
    RUNNING.append(clause_id)
    try:
        return code()
    finally:
        RUNNING.pop()


def _resuming(clause_id: str, play: Play[R]) -> Play[R]:
    """Drive a clause that pauses, marking it as running each time that it goes on."""
    try:
        question = _running(clause_id, play.__next__)
        while True:
            question.clause = question.clause or clause_id
            question = _running(clause_id, partial(play.send, (yield question)))
    except StopIteration as end:
        return cast(R, end.value)


def heading(section: ModuleType) -> tuple[str, str]:
    """Read a section's title and introduction from its module's docstring."""
    title, _, introduction = (section.__doc__ or "").partition("\n\n")
    return title, " ".join(introduction.split())


def clauses_in(section: ModuleType) -> list[Clause]:
    """List a section's clauses, from top to bottom."""
    return [each for each in _WRITTEN if each.code.__module__ == section.__name__]
