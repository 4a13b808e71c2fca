"""`Tensors`, which each game fills in for the adapters, and cached encoders for its values."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import frozen

from cardrules._core.rules import OptionsT
from cardrules._core.values import View

V = TypeVar("V", bound=View, contravariant=True)


@frozen
class Part:
    """A named slice of a tensor, with its shape and what it means."""

    name: str
    shape: tuple[int, ...]
    meaning: str


@frozen
class Tensors(Generic[OptionsT, V]):
    """How one game's actions are numbered, and its views and beliefs are encoded."""

    #: Every step that a seat can ever play, without the seat. A step's number is its index.
    actions: Sequence[str]
    layout: Callable[[OptionsT], Sequence[Part]]
    #: A view, as the bytes of each part in turn.
    encode: Callable[[V], Iterable[bytes]]
    #: What a seat knows, as numbers from 0 to 1, in parts whose shapes follow from the options.
    memory: Callable[[Any], Sequence[tuple[Part, Sequence[float]]]]
    #: What `encode` leaves out of the all-seeing view.
    secrets: Callable[[V], Iterable[bytes]] = lambda view: ()


class OneHotRows(dict[tuple[Hashable, ...], bytes]):
    """Encodes a tuple of values as a one-hot row for each, padded with zeros to `count` rows.

    Look a tuple up to encode it. Each is worked out once.
    """

    def __init__(self, among: Iterable[Hashable], count: int) -> None:
        self.among = tuple(among)
        self.count = count

    def __missing__(self, values: tuple[Hashable, ...]) -> bytes:
        ones = bytes(value == each for value in values for each in self.among)
        return self.setdefault(values, ones.ljust(self.count * len(self.among), b"\0"))


class MultiHot(dict[Hashable, bytes]):
    """Encodes a value, or a tuple of values, as one row with a 1 at the place of each.

    Look a value up to encode it. Each is worked out once.
    """

    def __init__(self, among: Iterable[Hashable]) -> None:
        self.among = tuple(among)

    def __missing__(self, key: Hashable) -> bytes:
        values = key if isinstance(key, tuple) else (key,)
        return self.setdefault(key, bytes(each in values for each in self.among))
