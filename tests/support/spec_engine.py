"""The spec as an engine under test, as it is written or with one fault put into it."""

import importlib
import sys
from functools import lru_cache, partial
from importlib.machinery import SourceFileLoader
from unittest import mock

from cardrules.testing._server import EngineServer


def observe(referee, level=3):
    seats = referee.table.seats
    seen = {
        "turn": referee.turn(),
        "legal": [step for seat in seats for step in referee.legal(seat)],
        "chance": referee.chance(),
        "outcome": referee.outcome(),
    }
    if level == 3:
        seen["views"] = [referee.view(viewer) for viewer in [*seats, None]]
        seen["events"] = [referee.events(viewer) for viewer in [*seats, None]]
    return seen


class SpecEngine:
    def __init__(self, new_referee, **options):
        self.referee = new_referee(**options)

    def play(self, step):
        return self.referee.refusal(step) or self.referee.play(step)

    def observe(self, level):
        return observe(self.referee, level)


@lru_cache(100)
def compiled(source, path):
    return compile(source, path, "exec")


def engines(*changes):
    """Make an engine for each game, from a private copy of the spec with passages replaced.

    Each change is three arguments: a module, a passage that stands once in it, and its replacement.
    """

    def get_code(loader, name):
        source = loader.get_source(name)
        for module, right, wrong in zip(changes[::3], changes[1::3], changes[2::3], strict=True):
            if name == f"cardrules_spec.{module}":
                assert source.count(right) == 1, f"{right!r} must stand once in {name}"
                source = source.replace(right, wrong)
        return compiled(source, loader.path)

    with mock.patch.dict(sys.modules), mock.patch.object(SourceFileLoader, "get_code", get_code):
        for name in [name for name in sys.modules if name.partition(".")[0] == "cardrules_spec"]:
            del sys.modules[name]
        spec = importlib.import_module("cardrules_spec")
    books = spec.RULEBOOKS.items()
    return {name: partial(SpecEngine, partial(spec.Referee, book)) for name, book in books}


def server(*fault):
    return EngineServer("the spec", engines(*fault))
