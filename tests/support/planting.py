"""Putting a fault into the library, for the length of a test."""

import inspect
from textwrap import dedent


def plant(monkeypatch, function, right, wrong):
    """The function keeps its identity, so that the games' tables lead to the fault too."""
    source = dedent(inspect.getsource(function))
    assert source.count(right) == 1, f"{right!r} must stand once in {function.__name__}"
    made = {}
    exec(source.replace(right, wrong), function.__globals__, made)
    monkeypatch.setattr(function, "__code__", made[function.__name__].__code__)
