"""Where the library implements each clause, read from its source without importing it.

A function claims clauses by having their ids, joined by commas, as its whole docstring.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LIBRARY = Path(__file__).parents[2] / "src" / "cardrules"
_IDS = re.compile(r"[a-z]+\.[a-z-]+(, [a-z]+\.[a-z-]+)*")


class Claim(NamedTuple):
    clause: str
    path: Path
    function: str
    line: int


def claims(game: str) -> Iterator[Claim]:
    for path in sorted([*(LIBRARY / game).rglob("*.py"), *(LIBRARY / "_core").glob("*.py")]):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FunctionDef):
                docstring = ast.get_docstring(node) or ""
                if _IDS.fullmatch(docstring):
                    for clause in docstring.split(", "):
                        yield Claim(clause, path, node.name, node.lineno)
