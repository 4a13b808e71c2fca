"""Automatic mutants of the spec, as engines under the default suite.

python -m tests.tools.spec_mutants takes all of them, or a sample. It prints those that pass, for
you to judge whether they change anything that can be observed. It needs POSIX.
"""

import argparse
import ast
import json
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from cardrules import GAMES
from tests.support.spec_engine import engines
from tests.support.suite import planned

SPEC = Path(__file__).parents[2] / "spec" / "cardrules_spec"
SHARED = ("general", "asking", "refereeing")
NO_RULES = ("__init__", "headings", "laws", "run_ups")
PATIENCE = 20  # seconds for a test
SWAPS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def replacements(node):
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Compare(left, [op], right):
            yield ast.Compare(left, [SWAPS[type(op)]()], right)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield ast.BinOp(left, SWAPS[type(op)](), right)
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(SWAPS[type(op)](), values), *values)
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.IfExp(_, body, orelse):
            yield from (body, orelse)
        case ast.Call(ast.Name("sorted" | "reversed"), [first, *_]):
            yield ast.Call(ast.Name("list"), [first], [])
        case ast.Expr(ast.Call(ast.Name("takes_effect"))):
            pass
        case ast.Raise() | ast.AugAssign() | ast.Expr(ast.Call()) | ast.Assign([ast.Attribute()]):
            yield ast.Pass()


def within_functions(node, inside=False):
    """A clause's decorator holds its examples, and is left alone, as assertions are."""
    if isinstance(node, ast.Assert):
        return
    if inside:
        yield node
    is_function = isinstance(node, ast.FunctionDef)
    for child in node.body if is_function else ast.iter_child_nodes(node):
        yield from within_functions(child, inside or is_function)


class Mutant(NamedTuple):
    name: str
    clause: str | None  # the one whose own function it changes
    change: tuple[str, str, str]  # a module, its source, and what replaces that

    @property
    def games(self):
        return [name for name in GAMES if self.change[0].startswith(name)] or [*GAMES]


def mutants():
    paths = [SPEC / f"{name}.py" for name in SHARED]
    paths += [p for name in GAMES for p in sorted(SPEC.glob(f"{name}/*.py"))]
    for path in (path for path in paths if path.stem not in NO_RULES):
        module = ".".join(path.relative_to(SPEC).with_suffix("").parts)
        source = path.read_text(encoding="utf-8")
        for definition in ast.parse(source).body:
            for node in within_functions(definition):
                for new in replacements(node):
                    text = "pass" if isinstance(new, ast.Pass) else f"({ast.unparse(new)})"
                    name = f"{module}:{node.lineno}: {ast.unparse(node)} -> {text}"
                    change = module, source, replaced(source, node, text)
                    yield Mutant(name, clause_of(definition), change)


def clause_of(definition):
    match getattr(definition, "decorator_list", None):
        case [ast.Call(ast.Name("clause"), [ast.Constant(clause_id), *_])]:
            return clause_id
    return None


def replaced(source, node, text):
    lines = source.encode().splitlines(keepends=True)  # a node's columns count bytes
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = b"".join(lines[node.end_lineno - 1 :])[node.end_col_offset :]
    return before.decode() + text + after.decode()


@contextmanager
def time_limit(seconds):
    """Raise in a mutant that loops for ever, and again in each later loop."""

    def hang(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def verdict(arguments, mutant):
    """Give the kind of case that catches a mutant, or `None`."""
    for game in mutant.games:
        if arguments.game not in (None, game):
            continue
        claims = {"only": arguments.only, "referee": arguments.only is None}
        engine = engines(*mutant.change)[game]
        for test in planned(game, engine, arguments.level, **claims)[1]:
            with time_limit(PATIENCE):
                test.run()
            if test.difference:
                return test.kind
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="take only so many")
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--level", type=int, default=3)
    parser.add_argument(
        "--only", type=json.loads, help="limit the game's options, and claim no referee's steps"
    )
    arguments = parser.parse_args()
    every = [each for each in mutants() if arguments.game in (None, *each.games)]
    chosen = Random(0).sample(every, arguments.sample) if arguments.sample else every
    with ProcessPoolExecutor() as pool:
        for mutant, kind in zip(chosen, pool.map(partial(verdict, arguments), chosen), strict=True):
            print(f"{kind or 'PASSED':8}{mutant.name}", flush=True)
    print(f"{len(chosen)} of {len(every)} mutants")


if __name__ == "__main__":
    main()
