"""One game's specification, gathered up."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from spec.asking import Json, Play, Question, Viewer
from spec.grammar import Grammar
from spec.laws import Law


@dataclass(frozen=True)
class Rulebook:
    name: str
    sections: tuple[ModuleType, ...]
    grammar: Grammar
    #: Takes the options and gives a bare table.
    table: Callable[..., Any]
    play: Callable[[Any], Play[None]]
    #: Lays out a position's parts on a bare table, or refuses them; and plays on from there.
    arrange: Callable[[Any, dict[str, list[Any]]], None]
    play_from_position: Callable[[Any], Play[None]]
    view: Callable[[Any, Question, Viewer], Json]
    #: The view of someone who may look at every card.
    reveal: Callable[[Any, Question], Json]
    laws: tuple[Law, ...]
