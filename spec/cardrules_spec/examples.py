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
        """Give the same steps under other options."""
        return replace(self, options=self.options | options)

    def in_short(self, position: str) -> "RunUp":
        """Replace these steps with the position that they come to."""
        return RunUp(self.game, self.options, (f"* position {position}",), self.steps)


@dataclass(frozen=True)
class Example:
    """A worked example of a clause: a short game, and facts that must be true at its end."""

    story: str  #: What happens, in a sentence or two.
    run_up: RunUp  #: The game so far: the name of its `game`, its `options` and its `steps`.
    #: What must then be true, as JSON. Each has its kind in `fact`, and the expected `value`.
    facts: tuple[Fact, ...]


def example(story: str, run_up: RunUp, *facts: Fact) -> Example:
    """Make a worked example."""
    return Example(story, run_up, facts)


def row(cards: str) -> list[str | None]:
    """Read a row of cards. `?` is one that cannot be seen."""
    return [None if card == "?" else card for card in cards.split()]


def asked(kind: str, asks: str | None, *seats: int) -> Fact:
    """State the turn: its kind, what is asked, and of whom."""
    return {"fact": "turn", "value": {"kind": kind, "seats": list(seats), "asks": asks}}


def legal(seat: int, *steps: str) -> Fact:
    """State all that a seat may do."""
    return {"fact": "legal", "seat": seat, "value": [f"{seat} {step}" for step in steps]}


def bag(count: int, replace: bool = False, **items: int) -> Fact:
    """State that chance draws `count` cards from a bag with so many of each."""
    cards = [name for name, copies in items.items() for _ in range(copies)]
    return {"fact": "chance", "value": {"bag": cards, "count": count, "replace": replace}}


def bag_of_numbers(count: int, numbers: range, replace: bool = False) -> Fact:
    """State that chance draws `count` of these numbers."""
    return {"fact": "chance", "value": {"bag": list(numbers), "count": count, "replace": replace}}


def refused(step: str, clause_id: str) -> Fact:
    """State that a step is refused under this clause."""
    return {"fact": "refusal", "step": step, "value": clause_id}


def sees(seat: int | None, path: str, value: object) -> Fact:
    """State part of a view. A path is keys and indexes joined by dots; `*` takes every item."""
    return {"fact": "view", "seat": seat, "path": path, "value": value}


def told(viewer: int | None, kind: str, /, **details: object) -> Fact:
    """State one of the last step's events, as this viewer perceives it."""
    return {"fact": "event", "seat": viewer, "value": {"type": kind, **details}}


def ends(ranks: list[int], winners: list[int], reason: str) -> Fact:
    """State the outcome."""
    return {"fact": "outcome", "value": {"ranks": ranks, "winners": winners, "reason": reason}}
