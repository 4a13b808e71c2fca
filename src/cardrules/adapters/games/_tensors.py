"""What a game hands over so that it can be played in numbers."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import frozen

from cardrules._core.rules import OptionsT
from cardrules._core.values import View

V = TypeVar("V", bound=View, contravariant=True)


@frozen
class Part:
    """A run of a tensor."""

    name: str
    shape: tuple[int, ...]
    meaning: str


@frozen
class Tensors(Generic[OptionsT, V]):
    #: Every step that a seat can ever play, without the seat. A step's number is its index.
    actions: Sequence[str]
    layout: Callable[[OptionsT], Sequence[Part]]
    #: A view, as the bytes of each part in turn.
    encode: Callable[[V], Iterable[bytes]]
    #: What a seat knows, as numbers from 0 to 1, in parts whose shapes follow from the options.
    memory: Callable[[Any], Sequence[tuple[Part, Sequence[float]]]]
    #: What `encode` leaves out of the all-seeing view.
    secrets: Callable[[V], Iterable[bytes]] = lambda view: ()


class Rows(dict[tuple[Hashable, ...], bytes]):
    """By a tuple of values: a row for each, with a 1 at its place `among` these, and then empty
    rows up to the count. Each is worked out once.
    """

    def __init__(self, among: Iterable[Hashable], count: int) -> None:
        self.among = tuple(among)
        self.count = count

    def __missing__(self, values: tuple[Hashable, ...]) -> bytes:
        ones = bytes(value == each for value in values for each in self.among)
        return self.setdefault(values, ones.ljust(self.count * len(self.among), b"\0"))


class Marks(dict[Hashable, bytes]):
    """By a value, or a tuple of values: one row, with a 1 at each one's place `among` these."""

    def __init__(self, among: Iterable[Hashable]) -> None:
        self.among = tuple(among)

    def __missing__(self, key: Hashable) -> bytes:
        values = key if isinstance(key, tuple) else (key,)
        return self.setdefault(key, bytes(each in values for each in self.among))
