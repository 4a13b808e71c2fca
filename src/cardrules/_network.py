"""A small rectified network that gives odds. `python -m tests.tools.training` makes each game's.

Its file is its layers in turn: each one's shape, and then half-precision weights, by input. A
layer's last input is always 1.
"""

import pkgutil
import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from math import exp, fsum
from operator import mul

FILE = "network.bin"
_SHAPE = struct.Struct("<HH")

Row = tuple[float, ...]


class Network:
    """Positions share most of their inputs, so the first layer is summed in parts, to be kept."""

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _layers(self) -> list[list[Row]]:
        return [*_unpacked(pkgutil.get_data(self._package, FILE) or b"")]

    def part(self, inputs: Iterable[tuple[int, float]]) -> Row:
        """What these inputs, each a number and a value, add to the first layer."""
        first = self._layers[0]
        rows = (first[at] if x == 1 else map(mul, first[at], repeat(x)) for at, x in inputs if x)
        return tuple(map(fsum, zip(*rows, strict=True)))

    def odds(self, *parts: Row) -> float:
        first, *others = self._layers
        sums = [*map(fsum, zip(first[-1], *filter(None, parts), strict=True))]
        for layer in others:
            active = [at for at, each in enumerate(sums) if each > 0]  # most are not
            inputs, rows = [*map(sums.__getitem__, active), 1.0], [*active, len(sums)]
            units = zip(*map(layer.__getitem__, rows), strict=True)
            sums = [fsum(map(mul, inputs, unit)) for unit in units]
        return 1 / (1 + exp(min(-sums[0], 30)))


def _unpacked(data: bytes) -> Iterator[list[Row]]:
    while data:
        inputs, outputs = _SHAPE.unpack_from(data)
        end = _SHAPE.size + 2 * inputs * outputs
        yield [*struct.iter_unpack(f"<{outputs}e", data[_SHAPE.size : end])]
        data = data[end:]


def packed(layer: Sequence[Sequence[float]]) -> bytes:
    rows = (struct.pack(f"<{len(row)}e", *row) for row in layer)
    return _SHAPE.pack(len(layer), len(layer[0])) + b"".join(rows)
