"""The base classes of actions: the steps that a seat, chance or the referee plays."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self

from attrs import field, frozen

from cardrules._core.checks import number
from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message


class _NoSeat(Enum):
    """The type of `CHANCE`, which is written `*` where a seat's number would stand."""

    CHANCE = "*"

    def __str__(self) -> str:
        return "*"


#: The `seat` of a step that chance or the referee plays.
CHANCE: Final = _NoSeat.CHANCE
#: The words of a referee's step, split at its commas.
Parts = list[list[int | str]]


class Action:
    """One step of a game. `str` gives its notation, which may hold secrets."""

    __slots__ = ()
    verb: ClassVar[str]  #: The word after the seat.

    if TYPE_CHECKING:

        @property
        def seat(self) -> int | _NoSeat: ...

    def __str__(self) -> str:
        return " ".join(map(str, (self.seat, self.verb, *words_in(self))))


@frozen
class PlayerAction(Action):
    """A step that a seat plays."""

    seat: int = field(converter=number)


@frozen
class ChanceAction(Action):
    """A step that chance plays. Its `seat` is no `int`."""

    items: tuple[Any, ...]  #: What was drawn, in order.

    seat: ClassVar[_NoSeat] = CHANCE
    _item: ClassVar[Callable[..., object]]  # checks one item, and converts it
    _count: ClassVar[int | None] = None  # how many items it takes, if that is fixed

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.items, tuple | list):
            raise UsageError(f"Expected a tuple or list of items, not {quoted(self.items)}.")
        if self._count is not None and len(self.items) != self._count:
            raise UsageError(
                Message(
                    "'{verb}' takes {_count} item(s), not {count}.",
                    verb=self.verb,
                    _count=self._count,
                    count=len(self.items),
                )
            )
        if not self.items:
            raise UsageError(Message("'{verb}' takes at least one item.", verb=self.verb))
        object.__setattr__(self, "items", tuple(map(type(self)._item, self.items)))


@frozen
class HandChance(ChanceAction):
    """A chance step for one hand, which it names before its items."""

    holder: int = field(converter=number)


@frozen
class RefereeAction(Action):
    """A step from whoever runs the game. It is written like chance's, but is never drawn."""

    seat: ClassVar[_NoSeat] = CHANCE

    @classmethod
    def _read(cls, parts: Parts) -> Self:
        """Build the step from the words after its verb."""
        raise NotImplementedError

    def _parts(self) -> Iterable[tuple[object, ...]]:
        """Give the words after its verb, grouped as they stand between commas."""
        raise NotImplementedError

    def __str__(self) -> str:
        parts = (" ".join(map(str, part)) for part in self._parts())
        return f"* {self.verb} {', '.join(parts)}"


@frozen
class Position(RefereeAction):
    """The base of each game's position."""

    verb = "position"

    @property
    def players(self) -> int:
        """How many seats it is for."""
        raise NotImplementedError


@frozen
class Forfeit(RefereeAction):
    """End the game at once, with this seat last."""

    verb = "forfeit"
    loser: int = field(converter=number)

    @classmethod
    def _read(cls, parts: Parts) -> Self:
        match parts:
            case [[int(seat)]]:
                return cls(seat)
        message = Message("'forfeit' takes one seat.")
        raise UsageError(message)

    def _parts(self) -> Iterable[tuple[object, ...]]:
        return [(self.loser,)]


def words_in(action: Action) -> tuple[object, ...]:
    """Give the words that follow the verb in a seat's or chance's step."""
    if isinstance(action, ChanceAction):
        return (action.holder, *action.items) if isinstance(action, HandChance) else action.items
    assert isinstance(action, PlayerAction)
    names: tuple[str, ...] = action.__match_args__  # its fields, of which the seat is the first
    return tuple([getattr(action, name) for name in names[1:]])


def question(action: Action) -> str:
    """Name the question that an action answers. `no-point` answers the same one as `point`."""
    return action.verb.removeprefix("no-")


def declines(action: Action) -> bool:
    """Say whether an action turns down what was offered, as `no-point` does."""
    return action.verb.startswith("no-")


def put_in_order(action: PlayerAction, key: Callable[..., int] = int) -> None:
    """Sort a new action's `one` and `other`, so that `peek 4 1` equals `peek 1 4`."""
    one, other = sorted(words_in(action), key=key)
    object.__setattr__(action, "one", one)
    object.__setattr__(action, "other", other)
