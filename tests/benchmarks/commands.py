"""The commands, from start to exit by the clock, with bytecode cached as pip leaves it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from cardrules import GAMES, Table, records
from tests.benchmarks.timing import duration
from tests.support.playing import played_on

COMMAND = [sys.executable, "-m", "cardrules"]
STARTS = [
    ["--version"],
    ["rules", "babakobuta", "wolf.attack"],
    ["rules", "bakabakashika", "can", "the", "caller", "win"],
    ["demo", "babakobuta", "--seed", "1"],
    ["simulate", "babakobuta", "--games", "1"],
]


def waited(command, environment, times=5):
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        subprocess.run(command, env=environment, capture_output=True, check=True)
        spans.append(time.perf_counter() - began)
    return median(spans)


def match(game, games):
    """Write a match whose last game has only begun."""
    table = Table(game, seed=2027)
    for seed in range(games):
        table = played_on(table, seed=seed).next_game()
    return records.dumps(played_on(table, 2).records)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        for code in ("pass", "import cardrules", "import cardrules.babakobuta"):
            yield (
                f'`python -c "{code}"`',
                duration(waited([sys.executable, "-c", code], environment)),
            )
        for words in STARTS:
            yield f"`{' '.join(words)}`", duration(waited([*COMMAND, *words], environment))
        for game in GAMES:
            files = [Path(folder, f"{games}.txt") for games in (3, 30)]
            for path in files:
                path.write_text(match(game, int(path.stem)), "utf-8")
            for name in ("replay", "hint", "review"):
                commands = ([*COMMAND, name, path, "--seat", "0"] for path in files)
                few, many = (duration(waited(each, environment, 3)) for each in commands)
                yield f"`{name}`, on a match of {game}", f"{few} for 3 games, and {many} for 30"
        conform = [*COMMAND, "conform", "--", *COMMAND, "engine"]
        yield "`conform -- cardrules engine`", duration(waited(conform, environment, 1))
