"""Code that is rewritten for lazy values does, on every path, just what it does on plain ones."""

import ast
from collections import Counter
from itertools import product

import pytest

from cardrules import to_json
from tests.proofs.lazy import operators
from tests.proofs.lazy.data import differences, plain
from tests.proofs.lazy.importing import Rewriter
from tests.proofs.lazy.values import all_of, paths, variable, when
from tests.support.playing import steered_games

VALUES = (0, 1, 2)
EXPRESSIONS = [
    "a is b, a is not None, (a, b) == (c, 1), [a] != [b], (a,) == [a]",
    "a in (b, c), a not in {0: 1, 2: 3}, (a, 1) in [(b, c)]",
    "a if b else None, [a] if b > c else [b, c], {1: 5}[a] if a == 1 else 7",
    "min(a, max(0, b - c)), 1 + a - b, 2 * a * b, sum([a, b, c]), sorted([a, b, c]), (4, 5, 6)[a]",
    "all(each > 0 for each in (a, b, c) if each != 1), any(each == 2 for each in (a, b))",
    "{1: 'one'}.get(a, 'other'), [a, b, c].count(1), {1: 0}.keys().isdisjoint((a, b))",
    "{0: 'none', 1: 'one'}[a], [a, b].index(c)",
    "Counter([a, b, c]) == {0: 1, 1: 1, 2: 1}, a or b, not c",
    "a is b is not c, 0 < a <= b, (a == 1) & (b == 1), True & (a > 0) | (c == 2)",
    "twice(a, b), a and not b, {a, b} <= {0, 1}, max((a, b, c))",
]


def function_of(expression, rewriter):
    source = "@cache\ndef twice(a, b):\n    return (a, a) if a < b else [b] * a\n"
    tree = rewriter.visit(ast.parse(f"{source}def f(a, b, c):\n    return {expression}"))
    names = {"LAZY": operators, "Counter": Counter, "cache": lambda function: function}
    exec(compile(ast.fix_missing_locations(tree), "", "exec"), names)
    return names["f"]


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_each_start_takes_one_path_which_gives_its_result(expression):
    variables = [variable(name, VALUES) for name in "abc"]
    lazy, usual = (function_of(expression, each) for each in (Rewriter(), ast.NodeTransformer()))
    results = list(paths(lambda: lazy(*variables)))
    for values in product(VALUES, repeat=3):
        start = all_of(when(each == value) for each, value in zip(variables, values, strict=True))
        [result] = [result for condition, result in results if (condition & start).satisfiable()]
        try:
            expected = usual(*values)
        except (KeyError, ValueError) as error:
            expected, result = type(error), type(result)
        assert not any((each & start).satisfiable() for _, each in differences(result, expected))


def test_plain_data_is_the_librarys_json(game):
    for _, steps in steered_games(game, 6):
        for _, _, step in steps:
            for value in (game.view(step.state, 0), step.events(0)):
                assert plain(value) == to_json(value)
