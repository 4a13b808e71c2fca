"""The public surface, as lines. A later release may add lines, but never lose one."""

import contextlib
import inspect
import io
import json
import os
import re
import sys
import tempfile
from enum import Enum
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from unittest import mock

import attrs

from cardrules import GAMES

MODULES = [
    "cardrules",
    *(f"cardrules.{game}{part}" for game in GAMES for part in ("", ".actions", ".events")),
    *(f"cardrules.{name}" for name in ("records", "bots", "simulation", "testing", "adapters")),
    "cardrules.adapters.pettingzoo",
    "cardrules.adapters.openspiel",
]
#: The API reference gives these no constructor.
MADE_BY_US = {"Action", "Chance", "Event", "Game", "Report", "State", "Step", "Bot", "Engine"}
COMMANDS = ("demo", "play", "replay", "rules", "simulate", "conform", "engine")


def names():
    public = {
        f"{module}.{name}": getattr(import_module(module), name)
        for module in MODULES
        for name in import_module(module).__all__
    }
    classes = {path: value for path, value in public.items() if inspect.isclass(value)}
    for path, value in public.items():
        yield path
        if path in classes:
            yield from _class(path, value)
            yield from (
                f"{path} is a {base}"
                for base, other in {**classes, "ValueError": ValueError}.items()
                if other is not value and other in value.__mro__
            )
        elif callable(value):
            yield from _signature(path, value)


def _class(path, kind):
    if issubclass(kind, Enum):
        yield from (f"{path}.{each.name} = {each.value}, at {at}" for at, each in enumerate(kind))
        return
    if kind.__name__ not in MADE_BY_US and inspect.isfunction(kind.__init__):
        yield from _signature(path, kind)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardrules")]
    members = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(name for name in members if name[0] != "_"):
        yield f"{path}.{name}"
        if inspect.isroutine(member := getattr(kind, name, None)):
            yield from _signature(f"{path}.{name}", member)
        elif type(member) in (str, int):
            yield f"{path}.{name} = {member}"
    if attrs.has(kind):
        yield f"{path} is {'hashable' if kind.__hash__ else 'unhashable'}"


def _signature(path, function):
    parameters = inspect.signature(function).parameters.values()
    named = [each for each in parameters if "variadic" not in each.kind.description]
    required = [each.name for each in named if each.default is each.empty]
    yield f"{path} needs ({', '.join(required)})"
    for at, each in enumerate(parameters):
        where = f"at {at}" if each.kind <= each.POSITIONAL_OR_KEYWORD else each.kind.description
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"{path} takes {each.name}{default}, {where}"


def run(*arguments, typed=""):
    """A command's exit status and output."""
    [script] = entry_points(group="console_scripts", name="cardrules")
    out, stdin = io.StringIO(), io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
    with (
        mock.patch.multiple(sys, stdin=stdin, stdout=out, stderr=io.StringIO()),
        mock.patch("signal.signal"),
    ):
        try:
            status = script.load()([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
    return status, out.getvalue()


def flags():
    for command in ((), *((each,) for each in COMMANDS)):
        with mock.patch.dict(os.environ, COLUMNS="400", NO_COLOR="1"):
            _, text = run(*command, "--help")
        for flag, value in re.findall(r"(?m)^  (?:-h, )?(--[a-z-]+)( \S+)?", text):
            start = " ".join(("cardrules", *command, flag))
            yield f"{start} takes {'a value' if value else 'nothing'}"
            if value.startswith(" {"):
                yield from (f"{start} {choice}" for choice in value.strip(" {}").split(","))


RUNS = """
--version
--help
--lang ja rules babakobuta
nonsense
demo babakobuta --seed 1 --difficulty easy --secret-switch
demo --players 3
demo babakobuta --players 3
play
play babakobuta --seed 1 --save new.txt
play babakobuta --save good.txt
play bakabakashika --players 9
play bakabakashika --seat 4
play --resume good.txt
play --resume missing.txt
replay good.txt
replay good.txt --seat 1 --json
replay good.txt --seat 2
replay illegal.txt
replay missing.txt
rules bakabakashika point
rules bakabakashika point.late --lang ja
rules bakabakashika point.nothing
rules chess
simulate babakobuta --games 2 --bots random --json --csv games.csv
simulate bakabakashika --games 2 --bots random,greedy --bomb --genius 0 --fool 1
simulate babakobuta --record 0
simulate babakobuta --bots nobody
simulate babakobuta --games 0
simulate babakobuta --games 1 --csv good.txt
conform
conform --game babakobuta --kind example --export cases.json
conform --clause nothing --export cases.json
conform --game babakobuta --kind example -- no-such-engine
engine
"""


def statuses():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("good.txt").write_text("game: babakobuta\n")
        Path("illegal.txt").write_text("game: babakobuta\n0 swap\n")
        for line in ("", *RUNS.strip().splitlines()):
            status, out = run(*line.split())
            yield f"cardrules {line}: exit {status}"
            if "--json" in line:
                yield from (f"cardrules {line}: key {key}" for key in _keys(json.loads(out)))
        yield f"games.csv: {Path('games.csv').read_text().splitlines()[0]}"


def _keys(data, path=""):
    if isinstance(data, list) and data:
        yield from _keys(data[0], path)
    # Which endings come up is a matter of how the bots play.
    if isinstance(data, dict) and path not in (".endings", ".last_moves"):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from _keys(value, f"{path}.{key}")


def clauses():
    for game in GAMES:
        for clause in re.findall(r"(?m)^[a-z]+\.[a-z-]+", run("rules", game)[1]):
            yield f"{game} has the clause {clause}"


KINDS = {each.__name__: each for each in (names, flags, statuses, clauses)}
