"""Remakes the search bot's value functions: `python -m tests.tools.training [GAME]`."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # so that sums come in one order

import struct

from cardrules.bots import _network as network
from tests.tools.training import babakobuta, bakabakashika

SOURCE = Path(__file__).parents[3] / "src" / "cardrules"
TRAINERS = {"babakobuta": babakobuta.train, "bakabakashika": bakabakashika.train}


def packed(layer):
    rows = (struct.pack(f"<{len(row)}e", *row) for row in layer)
    return network.SHAPE.pack(len(layer), len(layer[0])) + b"".join(rows)


def remake(game):
    began = time.perf_counter()
    data = b"".join(packed(matrix.tolist()) for matrix in TRAINERS[game]())
    (SOURCE / "bots" / "games" / game / network.FILE).write_bytes(data)
    print(f"{game}: {len(data):,} bytes in {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(remake, sys.argv[1:] or TRAINERS))
