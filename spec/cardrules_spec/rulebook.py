"""One game's specification, gathered up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType
from typing import Any

from cardrules_spec.asking import Json, Play, Question, Viewer
from cardrules_spec.clauses import Clause, clauses_in, heading
from cardrules_spec.grammar import Grammar
from cardrules_spec.laws import Law


@dataclass(frozen=True)
class Section:
    """One chapter of a game's rules."""

    title: str  #: Its heading.
    introduction: str  #: The text before its first clause, which may be empty.
    clauses: tuple[Clause, ...]  #: Its clauses, in reading order.


@dataclass(frozen=True, repr=False)
class Rulebook:
    """One game's clauses, laws and grammar. Give it to a `Referee` to play the game."""

    name: str  #: The game's name, which is its key in `RULEBOOKS`.
    #: The game's own sections, as the modules in which they are written.
    modules: tuple[ModuleType, ...]
    grammar: Grammar  #: How its steps are written.
    #: Takes the options and gives a bare table.
    table: Callable[..., Any]
    #: Plays a whole game on a bare table, as a generator that pauses at each question.
    play: Callable[[Any], Play[None]]
    #: Lays out a position's parts on a bare table, or refuses them.
    arrange: Callable[[Any, dict[str, list[Any]]], None]
    #: Plays on from a table that `arrange` has laid out.
    play_from_position: Callable[[Any], Play[None]]
    #: Gives what a viewer has before it at a table.
    view: Callable[[Any, Question, Viewer], Json]
    #: Gives the view of someone who may look at every card.
    reveal: Callable[[Any, Question], Json]
    laws: tuple[Law, ...]  #: What is always true of the game.
    options: dict[str, tuple[object, ...]]  #: Each option's name, and the values that it can have.

    def __repr__(self) -> str:
        return f"cardrules_spec.RULEBOOKS[{self.name!r}]"

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The rules in reading order, with those that both games share at the end."""
        from cardrules_spec import general, refereeing  # their examples need both games first

        return tuple(
            Section(*heading(module), tuple(map(self._with_our_examples, clauses_in(module))))
            for module in (*self.modules, general, refereeing)
        )

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        """Every clause by its id, in reading order."""
        return {clause.id: clause for section in self.sections for clause in section.clauses}

    def _with_our_examples(self, clause: Clause) -> Clause:
        ours = tuple(each for each in clause.examples if each.run_up.game == self.name)
        return replace(clause, examples=ours)
