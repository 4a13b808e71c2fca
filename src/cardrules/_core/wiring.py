"""The rows of a game's tables. These functions let a type checker see that each row's parts fit."""

from collections.abc import Callable
from typing import TypeVar

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.chance import Chance
from cardrules._core.phase import Phase

A = TypeVar("A", bound=Action)
P = TypeVar("P", bound=Phase)
S = TypeVar("S", bound=Phase)

Transition = tuple[tuple[type, type[Action]], Callable[..., S]]
Choices = tuple[type, Callable[..., tuple[PlayerAction, ...]]]
Bag = tuple[type, Callable[..., Chance]]


def on(phase: type[P], action: type[A], transition: Callable[[P, A], S]) -> Transition[S]:
    return (phase, action), transition


def choose(phase: type[P], legal: Callable[[P, int], tuple[PlayerAction, ...]]) -> Choices:
    return phase, legal


def roll(phase: type[P], bag: Callable[[P], Chance]) -> Bag:
    return phase, bag
