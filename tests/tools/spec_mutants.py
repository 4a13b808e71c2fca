"""Automatic mutants of the spec, as engines under the default suite.

python -m tests.tools.spec_mutants [HOW_MANY] takes all of them, or a sample. It prints those
that pass, for you to judge whether they change anything that can be observed. It needs POSIX.
"""

import ast
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from cardrules import GAMES
from cardrules.testing._client import EngineClient
from cardrules.testing._suite import Filters, Suite
from tests.support.spec_engine import server

SPEC = Path(__file__).parents[2] / "spec" / "cardrules_spec"
SHARED = ("general", "asking", "refereeing")
NO_RULES = ("__init__", "headings", "laws", "run_ups")
PATIENCE = 5  # seconds for an answer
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


def mutants():
    paths = [SPEC / f"{name}.py" for name in SHARED]
    paths += [p for name in GAMES for p in sorted(SPEC.glob(f"{name}/*.py"))]
    for path in (path for path in paths if path.stem not in NO_RULES):
        module = ".".join(path.relative_to(SPEC).with_suffix("").parts)
        source = path.read_text(encoding="utf-8")
        lines = source.encode().splitlines(keepends=True)
        for node in within_functions(ast.parse(source)):
            for new in replacements(node):
                text = "pass" if isinstance(new, ast.Pass) else f"({ast.unparse(new)})"
                before = (
                    b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
                )
                after = b"".join(lines[node.end_lineno - 1 :])[node.end_col_offset :]
                name = f"{module}:{node.lineno}: {ast.unparse(node)} -> {text}"
                yield name, module, source, before.decode() + text + after.decode()


def hang(*_):
    raise TimeoutError


def verdict(mutant):
    """The kind of case that caught it, or None."""
    _, module, right, wrong = mutant
    signal.signal(signal.SIGALRM, hang)
    games = [name for name in GAMES if module.startswith(name)] or [*GAMES]

    def ask(request):
        signal.alarm(PATIENCE)
        try:
            return engine.answer(request)
        finally:
            signal.alarm(0)

    try:
        engine = server(module, right, wrong)
        suite = Suite(EngineClient(ask), Filters(games=games))
        for test in suite.plan():
            suite.run(test)
            if test.difference:
                return test.kind
    except Exception:
        return "crash"
    return None


if __name__ == "__main__":
    every = [*mutants()]
    chosen = Random(0).sample(every, int(sys.argv[1])) if sys.argv[1:] else every
    with ProcessPoolExecutor() as pool:
        for mutant, kind in zip(chosen, pool.map(verdict, chosen), strict=True):
            print(f"{kind or 'PASSED':8}{mutant[0]}", flush=True)
    print(f"{len(chosen)} of {len(every)} mutants")
