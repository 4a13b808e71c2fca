"""The inside of a state: each phase of a game is a small type of its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from cardrules._core.actions import Action, question
from cardrules._core.language import Message
from cardrules._core.values import Outcome, State, Turn, TurnKind


class _Turns(dict[tuple[int, ...], Turn[Any]]):
    """A phase's turns by their seats, each built once."""

    def __init__(self, phase: type["Phase"]) -> None:
        self.phase = phase

    def __missing__(self, seats: tuple[int, ...]) -> Turn[Any]:
        turn = self[seats] = Turn(self.phase.kind, seats, self.phase.asks)
        return turn


class Phase(State):
    """The base of each game's states. A subclass is one phase, which asks one question.

    Its class says what is asked and in which kind of turn, and an instance says which `seats` may
    answer. With none, it is chance's turn or the game is over.
    """

    __slots__ = ()
    kind: ClassVar[TurnKind] = TurnKind.CHANCE
    asks: ClassVar[str | None] = None
    turns: ClassVar[_Turns]
    #: By verb: why a step that a player may well expect to work here does not.
    advice: ClassVar[Mapping[str, Message]] = {}

    if TYPE_CHECKING:

        @property
        def seats(self) -> tuple[int, ...]: ...
        @property
        def race(self) -> "Phase | None": ...
        @property
        def outcome(self) -> Outcome | None: ...

    else:
        # A phase that has one of these makes it a field.
        seats = ()
        race = None  # the race that this phase has stopped
        outcome = None

    def is_answered_by(self, action: Action) -> bool:
        """Say whether an action is of the kind that this phase asks for."""
        return question(action) == self.asks

    def __init_subclass__(cls) -> None:
        cls.turns = _Turns(cls)
