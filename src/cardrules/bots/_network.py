"""A small ReLU network that gives odds. `python -m tests.tools.training` makes each game's.

Its file is its layers in turn: each one's shape, and then half-precision weights, by input. A
layer's last input is always 1.
"""

import pkgutil
import struct
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat
from math import exp, fsum
from operator import mul

FILE = "network.bin"
SHAPE = struct.Struct("<HH")  # a layer's inputs and outputs
_WEIGHT_BYTES = 2
_LARGEST_EXPONENT = 30  # so that `exp` cannot overflow

Row = tuple[float, ...]


class Network:
    """The network in a package's `network.bin`, which is read when first used.

    Positions share most of their inputs, so the first layer is summed in parts, which the caller
    can cache.
    """

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _layers(self) -> list[list[Row]]:
        return list(read_layers(pkgutil.get_data(self._package, FILE) or b""))

    def partial_sums(self, inputs: Iterable[tuple[int, float]]) -> Row:
        """Sum what these inputs, each an index and a value, add to the first layer."""
        first = self._layers[0]
        rows: list[Iterable[float]] = []
        for at, value in inputs:
            if value == 1:  # most are 1 or 0, and need no multiplying
                rows.append(first[at])
            elif value:
                rows.append(map(mul, first[at], repeat(value)))
        return tuple(map(fsum, zip(*rows, strict=True)))

    def odds(self, *parts: Row) -> float:
        """Run the network, from the first layer's partial sums to the logistic output."""
        first, *others = self._layers
        # A layer's last row is its biases. A part with no inputs is empty, and is left out.
        sums = [fsum(unit) for unit in zip(first[-1], *filter(None, parts), strict=True)]
        for layer in others:
            active = [at for at, each in enumerate(sums) if each > 0]  # ReLU leaves the rest at 0
            inputs = [sums[at] for at in active] + [1.0]
            weights = [layer[at] for at in active] + [layer[-1]]
            sums = [fsum(map(mul, inputs, unit)) for unit in zip(*weights, strict=True)]
        return 1 / (1 + exp(min(-sums[0], _LARGEST_EXPONENT)))


def read_layers(data: bytes) -> Iterator[list[Row]]:
    """Unpack a network's file into its layers, each with a row of weights for each input."""
    while data:
        inputs, outputs = SHAPE.unpack_from(data)
        end = SHAPE.size + _WEIGHT_BYTES * inputs * outputs
        row_format = f"<{outputs}e"  # "e" is a half-precision float
        yield list(struct.iter_unpack(row_format, data[SHAPE.size : end]))
        data = data[end:]
