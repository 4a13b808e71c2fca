"""The one value through which a game hands over all that it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, get_args, get_origin

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.checks import SEAT, within
from cardrules._core.errors import UsageError
from cardrules._core.game import GameTypes, Log
from cardrules._core.rules import OptionsT, Rules, StateT
from cardrules._core.values import AsksT, Event, Options, State, View

if TYPE_CHECKING:
    from random import Random

    from cardrules._interfaces.blame import Blame
    from cardrules._interfaces.jotting import Jotting
    from cardrules._interfaces.pictures import Pictures
    from cardrules._interfaces.stage import Stage
    from cardrules._interfaces.steering import Steering
    from cardrules._interfaces.tactics import Tactics
    from cardrules._interfaces.tensors import Tensors
    from cardrules._interfaces.words import Words

ViewT = TypeVar("ViewT", bound=View)


class WholeGame(ABC, Generic[OptionsT, StateT, ViewT, AsksT]):
    """A `Game`, and the parts that only our own code uses. Those load when first asked for."""

    #: By a field's name, the most items that it can have, and then that each of those can. Any
    #: other field has at most one for each seat.
    longest: ClassVar[Mapping[str, tuple[int, ...]]]

    def __init__(
        self,
        rules: Rules[OptionsT, StateT, AsksT],
        types: type[GameTypes[OptionsT, ViewT, PlayerAction, Event, AsksT]],
        view: Callable[[type[ViewT], StateT, int | None], ViewT],
        reveal: Callable[[type[ViewT], StateT], ViewT],
    ) -> None:
        _, view_type, _, events, self.asks = get_args(types)
        self.rules = rules
        self.view_type: type[ViewT] = view_type
        #: Each class, and its type with any arguments.
        self.event_types: dict[type[Event], object] = {
            get_origin(e) or e: e for e in get_args(events)
        }
        self.name: str = rules.name
        self._view, self._reveal = view, reveal
        self.options = rules.options
        self.start = rules.start
        self.next_game = rules.next_game
        self.turn = rules.turn
        self.legal_actions = rules.legal_actions
        self.chance = rules.chance
        self.apply, self.step = rules.apply, rules.step
        self.outcome = rules.outcome
        self.parse = rules.parse
        self.position = rules.position

    def __repr__(self) -> str:
        return f"cardrules.GAMES[{self.name!r}]"

    def __reduce__(self) -> str:
        return "GAME"

    def view(self, state: State, seat: int | None) -> ViewT:
        """What that seat has before it. `None` is an onlooker."""
        phase = self.rules.phase(state)
        if seat is not None and not (type(seat) is int and 0 <= seat < 2):  # a quick check first
            seat = within(SEAT, seat, 0, phase.options.players - 1)
        return self._view(self.view_type, phase, seat)

    def reveal(self, state: State) -> ViewT:
        """The all-seeing view, for replays and referees. Never show it to a player."""
        return self._reveal(self.view_type, self.rules.phase(state))

    def seen_by(self, state: State, seat: int | None) -> ViewT:
        """In a replay, where `None` sees every card."""
        return self.reveal(state) if seat is None else self.view(state, seat)

    def resample(self, options: Options, seat: int, log: Log, rng: "Random") -> tuple[Action, ...]:
        """A whole history that gives this seat this log, drawn at chance's odds."""
        from cardrules._interfaces.knowledge import CheckedKnowledge

        return CheckedKnowledge(self.rules, self.tactics.knowledge, options, seat, log).history(rng)

    def options_for(self, position: Position | None, /, **values: object) -> OptionsT:
        """A position says how many play, unless the options do."""
        if position and "players" not in values:
            with suppress(UsageError):  # or else the position is refused, with a better reason
                return self.options(players=position.players, **values)
        return self.options(**values)

    def data(self, name: str) -> Any:
        """A generated JSON file of the game's package."""
        import json
        import pkgutil

        return json.loads(pkgutil.get_data(type(self).__module__, name) or b"")

    @property
    @abstractmethod
    def words(self) -> "Words": ...

    @property
    @abstractmethod
    def pictures(self) -> "Pictures[ViewT]": ...

    @property
    @abstractmethod
    def stage(self) -> "Stage[OptionsT, ViewT]": ...

    @property
    @abstractmethod
    def tactics(self) -> "Tactics[OptionsT, ViewT, Any]": ...

    @property
    @abstractmethod
    def tensors(self) -> "Tensors[OptionsT, ViewT]": ...

    @property
    @abstractmethod
    def steering(self) -> "Steering[OptionsT, StateT]": ...

    @property
    @abstractmethod
    def blame(self) -> "Blame[OptionsT, StateT]": ...

    @property
    @abstractmethod
    def jotting(self) -> "Jotting[OptionsT, StateT]": ...


#: Above the games, no code knows whose options, states and views it holds.
AnyGame = WholeGame[Any, Any, Any, Any]
