"""What a clause is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

from spec.examples import Example

P = ParamSpec("P")
R = TypeVar("R")

#: The clauses whose code has run, so that tests can tell when one was never reached.
EXERCISED: set[Callable[..., Any]] = set()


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
    statement: str
    ours: bool
    rulings: tuple[Ruling, ...]
    examples: tuple[Example, ...]
    code: Callable[..., Any]


_WRITTEN: list[Clause] = []


def clause(
    clause_id: str, statement: str, *notes: Ruling | Example, ours: bool = False
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Tie a clause's text to the function that carries it out."""

    def tie(code: Callable[P, R]) -> Callable[P, R]:
        rulings = tuple(note for note in notes if isinstance(note, Ruling))
        examples = tuple(note for note in notes if isinstance(note, Example))
        _WRITTEN.append(Clause(clause_id, statement, ours, rulings, examples, code))

        @wraps(code)
        def run(*args: P.args, **kwargs: P.kwargs) -> R:
            EXERCISED.add(code)
            return code(*args, **kwargs)

        return run

    return tie


def clauses_in(section: ModuleType) -> list[Clause]:
    """A section's clauses, from top to bottom."""
    return [each for each in _WRITTEN if each.code.__module__ == section.__name__]
