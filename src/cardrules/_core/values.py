"""The kinds of value that every game has."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen


class TurnKind(StrEnum):
    """Who acts, and whether their order matters."""

    CHANCE = "chance"  #: Nobody acts: chance does.
    SINGLE = "single"  #: One seat acts.
    SEALED = "sealed"  #: Each seat acts once, in any order, with the same result.
    RACE = "race"  #: Each seat acts once, and order matters.
    OVER = "over"  #: The game has an outcome.
    SCRAMBLE = "scramble"  #: Each seat acts until it has finished, and order matters.


@frozen
class Turn:
    """What a game is waiting for."""

    kind: TurnKind
    seats: tuple[int, ...]  #: The seats that may act now, rising.
    asks: str | None  #: The verb being asked for; `None` once the game is over.


@frozen
class Outcome:
    """How a game ended."""

    ranks: tuple[int, ...]  #: One for each seat. 0 is the best, and a draw has equal ranks.
    winners: tuple[int, ...]  #: Empty in a draw.
    reason: str  #: The id of the clause that decided.


class Options:
    """The base of each game's options."""

    __slots__ = ()
    game: ClassVar[str]  #: The game's name.
    _titles: ClassVar[tuple[str, ...]] = ()  # the options that the last game decides
    _later: ClassVar[tuple[str, ...]] = ()  # those added since the first release

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...


def later_options(options: Options) -> dict[str, bool]:
    """Each is off by default, and is then left out of JSON, records and tensors."""
    return {name: getattr(options, name) for name in options._later}


def titles(options: Options) -> dict[str, int | None]:
    """The options that the last game decides."""
    return {name: getattr(options, name) for name in options._titles}


class State:
    """A moment of a game, secrets and all. Only `options` is public."""

    __slots__ = ()

    @property
    def options(self) -> Options:
        """The options that the game was started with."""
        raise NotImplementedError


@frozen(slots=False)  # with this many fields, a dict is much quicker to fill
class View:
    """What one seat has before it. Each game adds its own fields."""

    seat: int | None  #: `None` for an onlooker.
    turn: Turn
    outcome: Outcome | None
    options: Options


class Event:
    """Something that a seat perceived. Its `type` is its name in JSON, such as `wolf-came`."""

    __slots__ = ()
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.type = re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()


@frozen
class Declined(Event):
    """A seat said no."""

    seat: int
    question: str


@frozen
class Ended(Event):
    """The game is over."""

    outcome: Outcome
