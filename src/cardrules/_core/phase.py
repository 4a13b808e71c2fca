"""The inside of a state, where each phase is a small type of its own; and a step between two."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from attrs import field, frozen

from cardrules._core.actions import Action, question
from cardrules._core.checks import SEAT, within
from cardrules._core.language import Message
from cardrules._core.values import Ended, Event, Outcome, State, Turn, TurnKind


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


S_co = TypeVar("S_co", bound=State, covariant=True)


@frozen
class Step(Generic[S_co]):
    """The state that a step led to, and what each seat made of it."""

    _before: State
    _action: Action
    state: S_co
    _perceive: Callable[..., Iterable[Event]] = field(repr=False)

    def events(self, seat: int | None) -> tuple[Event, ...]:
        """What that seat perceived, with all that followed by itself. `None` is an onlooker."""
        after = self.state
        assert isinstance(after, Phase)
        # Every game has seats 0 and 1, so those are spared the slower check.
        if seat is not None and not (type(seat) is int and 0 <= seat < 2):
            seat = within(SEAT, seat, 0, after.options.players - 1)
        events = tuple(self._perceive(self._before, self._action, after, seat))
        return events if after.outcome is None else (*events, Ended(after.outcome))
