"""The kinds of value that every game has."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Generic, cast

from attrs import AttrsInstance, asdict, frozen

if TYPE_CHECKING:  # with a default, so that a bare `Turn` or `View` still means what it did
    from typing_extensions import TypeVar

    AsksT = TypeVar("AsksT", bound=str, default=str, covariant=True)
else:
    from typing import TypeVar

    AsksT = TypeVar("AsksT", bound=str, covariant=True)


class TurnKind(StrEnum):
    """Who acts, and whether their order matters."""

    CHANCE = "chance"  #: Nobody acts: chance does.
    SINGLE = "single"  #: One seat acts.
    SEALED = "sealed"  #: Each seat acts once, in any order, with the same result.
    RACE = "race"  #: Each seat acts once, and order matters.
    OVER = "over"  #: The game has an outcome.
    SCRAMBLE = "scramble"  #: Each seat acts until it has finished, and order matters.


@frozen
class Turn(Generic[AsksT]):
    """What a game is waiting for."""

    kind: TurnKind  #: Who acts, and whether their order matters.
    seats: tuple[int, ...]  #: The seats that may act now, rising.
    asks: AsksT | None  #: The verb being asked for; `None` once the game is over.


@frozen
class Outcome:
    """How a game ended."""

    ranks: tuple[int, ...]  #: One for each seat. 0 is the best, and a draw has equal ranks.
    winners: tuple[int, ...]  #: The seats that rank first. Empty in a draw.
    reason: str  #: The id of the clause that decided.


class Options:
    """The base of each game's options."""

    __slots__ = ()
    game: ClassVar[str]  #: The game's name.
    _titles: ClassVar[tuple[str, ...]] = ()  # the options that the last game decides
    _old_defaults: ClassVar[Mapping[str, object]] = {}

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...


def option_values(options: Options) -> dict[str, object]:
    """Give every option's value, by its name."""
    return asdict(cast(AttrsInstance, options))


def has_titles(options: Options) -> bool:
    """Say whether any seat holds a title from the last game."""
    return any(seat is not None for seat in titles(options).values())


def old_defaults(options: Options) -> Mapping[str, object]:
    """Give the defaults that old files assume, where they are not today's.

    They are what record formats 1 and 2 and snapshot format 1 meant by leaving an option out.
    """
    return options._old_defaults


def titles(options: Options) -> dict[str, int | None]:
    """Give the options that the last game decides: the seat that holds each title."""
    return {name: getattr(options, name) for name in options._titles}


class State:
    """A moment of a game, secrets and all. Only `options` is public."""

    __slots__ = ()

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        raise NotImplementedError


@frozen(slots=False)  # with this many fields, a dict is much quicker to fill
class View(Generic[AsksT]):
    """What one seat has before it. Each game adds its own fields."""

    seat: int | None  #: The viewer, or `None` for an onlooker.
    turn: Turn[AsksT]  #: What the game is waiting for.
    outcome: Outcome | None  #: How the game ended, or `None` while it goes on.
    options: Options  #: The game's options.

    _by_seat: ClassVar[tuple[str, ...]] = ()  # the fields that have an item for each seat
    _seats: ClassVar[tuple[str, ...]] = ()  # those that hold a seat, or some


def sized_fields(view: type[View]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Name the fields of a view that depend on the number of players.

    First come those that have an item for each seat, and then those that hold a seat, or some.
    """
    return view._by_seat, ("seat", *view._seats)


def unsuitable_field(view: View) -> str | None:
    """Name a field of a view that does not suit its number of players, if any.

    Such a field names a seat that does not exist, or lacks exactly one item for each seat.
    """
    players = view.options.players
    by_seat, of_seats = sized_fields(type(view))
    one_per_seat = {name: getattr(view, name) for name in by_seat}
    seat_numbers = {name: getattr(view, name) for name in of_seats}
    seat_numbers["turn"] = view.turn.seats
    if view.outcome:
        one_per_seat["outcome"] = view.outcome.ranks
        seat_numbers["outcome"] = view.outcome.winners + view.outcome.ranks
    for name, value in seat_numbers.items():
        numbers = value if isinstance(value, tuple) else [value]
        if any(seat is not None and seat >= players for seat in numbers):
            return name
    return next((name for name, items in one_per_seat.items() if len(items) != players), None)


class Event:
    """Something that a seat perceived. Its `type` is its name in JSON, such as `wolf-came`."""

    __slots__ = ()
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.type = re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()


@frozen
class Declined(Event, Generic[AsksT]):
    """A seat said no."""

    seat: int  #: The seat that declined.
    question: AsksT  #: What it had been offered.


@frozen
class Forfeited(Event):
    """A seat gave up the game, or a referee ruled that it had."""

    seat: int  #: The seat that ranks last for it.


@frozen
class Ended(Event):
    """The game is over."""

    outcome: Outcome  #: How it ended.


def score(outcome: Outcome, seat: int) -> float:
    """Give the share of the other seats that this one beat, with a draw as a half."""
    ranks = outcome.ranks
    rank = ranks[seat]
    beaten = sum(other > rank for other in ranks)
    tied = ranks.count(rank) - 1
    return (beaten + tied / 2) / (len(ranks) - 1)


@frozen
class Standing:
    """One player's results over the finished games of a match."""

    name: str | None  #: Players are told apart by name, or else by seat.
    seat: int | None  #: Where it sits now, or `None` if it has left.
    games: int  #: How many it has finished.
    wins: int  #: In how many it was among the winners.
    points: float  #: For each game, the share of the others that it beat, with a draw as a half.
