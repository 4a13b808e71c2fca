"""The spec's code, cut into the pieces that the pages show."""

import ast
import inspect
from functools import cache
from types import ModuleType
from typing import NamedTuple


class Piece(NamedTuple):
    name: str
    source: str  # less a clause's or a law's decorator, whose text the pages show already
    uses: frozenset[str]
    is_helper: bool


@cache
def pieces(module: ModuleType) -> dict[str, Piece]:
    """A module's functions, classes, and the constants that they use."""
    text, found = inspect.getsource(module), {}
    lines = text.splitlines()
    for node in ast.parse(text).body:
        names = (each for part in _own_parts(node) for each in ast.walk(part))
        uses = frozenset(each.id for each in names if isinstance(each, ast.Name))
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            marks = [ast.unparse(each).partition("(")[0] for each in node.decorator_list]
            is_helper = not {"clause", "law"} & set(marks)
            first = min(each.lineno for each in [node, *node.decorator_list * is_helper])
            source = "\n".join(lines[first - 1 : node.end_lineno])
            found[node.name] = Piece(node.name, source, uses, is_helper)
        elif isinstance(node, ast.Assign) and isinstance(name := node.targets[0], ast.Name):
            source = "\n".join(lines[node.lineno - 1 : node.end_lineno])
            found[name.id] = Piece(name.id, source, frozenset(), True)
    used = {name for piece in found.values() for name in piece.uses}
    return {name: piece for name, piece in found.items() if name in used or not name.isupper()}


def _own_parts(node: ast.stmt) -> list[ast.stmt]:
    return node.body if isinstance(node, ast.FunctionDef | ast.ClassDef) else []


def with_helpers(module: ModuleType, name: str, *others: ModuleType) -> list[Piece]:
    """A function, and then each helper in these modules that it leads to."""
    known = {key: piece for each in (*others, module) for key, piece in pieces(each).items()}
    shown = [known[name]]
    for piece in shown:
        helpers = (known[each] for each in sorted(piece.uses) if each in known)
        shown += [each for each in helpers if each.is_helper and each not in shown]
    return shown


def listing(shown: list[Piece]) -> str:
    return "```python\n" + "\n\n\n".join(piece.source for piece in shown) + "\n```"
