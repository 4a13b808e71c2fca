"""What a clause is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from inspect import isgeneratorfunction
from types import ModuleType
from typing import ParamSpec, TypeVar, cast

from cardrules_spec.asking import Play
from cardrules_spec.at_work import RUNNING, takes_effect
from cardrules_spec.examples import Example

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Ruling:
    """A gap in the published rules, and how we fill it."""

    gap: str
    choice: str
    others: str
    reason: str
    option: str | None = None


@dataclass(frozen=True)
class Clause:
    """One rule. `ours` marks a statement that the designer's text does not make."""

    id: str
    title: str
    statement: str
    heading: str | None  # of the rulebook's section that it comes from, or fills out
    ours: bool
    rulings: tuple[Ruling, ...]
    examples: tuple[Example, ...]
    code: Callable[..., object]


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
    RUNNING.append(clause_id)
    try:
        return code()
    finally:
        RUNNING.pop()


def _resuming(clause_id: str, play: Play[R]) -> Play[R]:
    try:
        question = _running(clause_id, play.__next__)
        while True:
            question.clause = question.clause or clause_id
            question = _running(clause_id, partial(play.send, (yield question)))
    except StopIteration as end:
        return cast(R, end.value)


def heading(section: ModuleType) -> tuple[str, str]:
    """A section's title and introduction."""
    title, _, introduction = (section.__doc__ or "").partition("\n\n")
    return title, " ".join(introduction.split())


def clauses_in(section: ModuleType) -> list[Clause]:
    """A section's clauses, from top to bottom."""
    return [each for each in _WRITTEN if each.code.__module__ == section.__name__]
