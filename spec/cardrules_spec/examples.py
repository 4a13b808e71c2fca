"""Worked examples: a short record, and facts that must then be true.

Facts are plain JSON, so that they can be put to any engine. Each expected value is worked out
from the clause, never by running code.
"""

from dataclasses import dataclass, replace
from typing import Any

Fact = dict[str, Any]
ONLOOKER = None


@dataclass(frozen=True)
class RunUp:
    """A game's options and steps. `run_up + "a step; another"` plays on."""

    game: str
    options: dict[str, Any]
    steps: tuple[str, ...] = ()
    #: If the first step is a position: how an engine that has no positions gets there.
    long_way: tuple[str, ...] = ()

    def __add__(self, more: str) -> "RunUp":
        steps = tuple(" ".join(step.split()) for step in more.split(";"))
        return replace(self, steps=self.steps + steps)

    def using(self, **options: Any) -> "RunUp":
        return replace(self, options=self.options | options)

    def in_short(self, position: str) -> "RunUp":
        """The position that these steps come to, in their place."""
        return RunUp(self.game, self.options, (f"* position {position}",), self.steps)


@dataclass(frozen=True)
class Example:
    story: str
    run_up: RunUp
    facts: tuple[Fact, ...]


def example(story: str, run_up: RunUp, *facts: Fact) -> Example:
    return Example(story, run_up, facts)


def row(cards: str) -> list[str | None]:
    """Cards in a row; `?` is one that cannot be seen."""
    return [None if card == "?" else card for card in cards.split()]


def asked(kind: str, asks: str | None, *seats: int) -> Fact:
    return {"fact": "turn", "value": {"kind": kind, "seats": list(seats), "asks": asks}}


def legal(seat: int, *steps: str) -> Fact:
    """These are all that the seat may do."""
    return {"fact": "legal", "seat": seat, "value": [f"{seat} {step}" for step in steps]}


def bag(count: int, replace: bool = False, **items: int) -> Fact:
    """Chance draws `count` cards from a bag with so many of each."""
    cards = [name for name, copies in items.items() for _ in range(copies)]
    return {"fact": "chance", "value": {"bag": cards, "count": count, "replace": replace}}


def bag_of_numbers(count: int, numbers: range, replace: bool = False) -> Fact:
    return {"fact": "chance", "value": {"bag": list(numbers), "count": count, "replace": replace}}


def refused(step: str, clause_id: str) -> Fact:
    return {"fact": "refusal", "step": step, "value": clause_id}


def sees(seat: int | None, path: str, value: object) -> Fact:
    """Part of a view. A path is keys and indexes joined by dots; `*` takes every item."""
    return {"fact": "view", "seat": seat, "path": path, "value": value}


def told(viewer: int | None, kind: str, /, **details: object) -> Fact:
    """One of the last step's events."""
    return {"fact": "event", "seat": viewer, "value": {"type": kind, **details}}


def ends(ranks: list[int], winners: list[int], reason: str) -> Fact:
    return {"fact": "outcome", "value": {"ranks": ranks, "winners": winners, "reason": reason}}
