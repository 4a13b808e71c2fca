"""Putting a fault into a function of the rules."""

import ast
import inspect
from textwrap import dedent


def as_change(function, right, wrong):
    """Give a function's module, its source, and that source with one passage replaced."""
    source = inspect.getsource(function)
    assert source.count(right) == 1, f"{right!r} must stand once in {function.__name__}"
    return function.__module__, source, source.replace(right, wrong)


def plant(monkeypatch, function, right, wrong):
    """Change a function for one test. It keeps its identity, so the games' tables lead to it."""
    tree = ast.parse(dedent(as_change(function, right, wrong)[2]))
    tree.body[0].decorator_list = []
    made = {}
    exec(compile(tree, function.__code__.co_filename, "exec"), function.__globals__, made)
    monkeypatch.setattr(function, "__code__", made[function.__name__].__code__)
