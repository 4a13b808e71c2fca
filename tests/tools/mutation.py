"""Mutation testing of both games' rules, with mutmut: python -m tests.tools.mutation [FOLDER]

It works on a copy, which is kept in FOLDER so that `mutmut show NAME` can be run there. It fails if
a mutant survives that is not listed here as equivalent.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from cardrules import GAMES

ROOT = Path(__file__).parents[2]
RULES = [f"src/cardrules/{game}/_cards.py" for game in GAMES]
RULES += sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("src/*/*/_rules/*.py"))
RULES.append("src/cardrules/_core/turns.py")
TESTS = [
    "tests/spec/test_examples.py::test_in_the_library",
    "tests/_core/test_refusals.py",
    "tests/_core/test_rules_helpers.py",
    *(f"tests/{game}" for game in GAMES),
]
#: Why a mutant can change nothing, and the mutants of which that is so: `function number...`
EQUIVALENT = {
    "It is called only with two different numbers.": "_more_wins 12",
    "Set-up never reads this part of the board before it replaces it.": (
        "start 3 4 7 15, lay_wolves 7 15, point_arrows 7 15"
    ),
    "The two sequences are always equally long, so `strict` does nothing.": (
        "_row 8 11 12, backs 5 7 8, written 6 8 9, perceive 55 58 63"
    ),
    "The fool is asked only when over two are out, so its two are a proper subset.": "recall 4",
    "The seat is passed on, and no answer depends on it.": "answers 11",
    "The options have both titles or neither.": "rewards 1",
    "Each caller puts the race on a new board at once.": "done_with 1",
}
SETTINGS = f"""
[tool.pytest.ini_options]
pythonpath = [".", "src", "spec"]
addopts = "--import-mode=importlib --hypothesis-profile=unshrunk"

[tool.mutmut]
source_paths = ["src"]
only_mutate = {RULES}
also_copy = ["spec"]
pytest_add_cli_args_test_selection = {TESTS}
"""


def main(folder):
    for part in ("src", "spec", "tests"):
        shutil.copytree(ROOT / part, folder / part, dirs_exist_ok=True)
    (folder / "pyproject.toml").write_text(SETTINGS)
    for path in (folder / name for name in RULES):
        # mutmut passes over decorated functions, and a cache would hide a mutant.
        path.write_text(re.sub(r"(?m)^@(lru_)?cache.*\n", "", path.read_text("utf-8")), "utf-8")
    mutmut = [sys.executable, "-m", "mutmut"]
    subprocess.run([*mutmut, "run"], cwd=folder, check=True)
    results = subprocess.check_output([*mutmut, "results", "--all", "true"], cwd=folder, text=True)
    verdicts = dict(line.strip().split(": ") for line in results.splitlines() if line.strip())
    print(f"{len(verdicts)} mutants in {folder}: {dict(Counter(verdicts.values()))}")
    alive = [name for name, verdict in verdicts.items() if verdict != "killed"]
    if unexplained := [name for name in alive if name.rpartition(".")[2] not in equivalent()]:
        sys.exit("These survived:\n" + "\n".join(unexplained))


def equivalent():
    """Give the names that mutmut has for the mutants in `EQUIVALENT`."""
    entries = (entry.split() for listed in EQUIVALENT.values() for entry in listed.split(","))
    return {f"x_{name}__mutmut_{number}" for name, *numbers in entries for number in numbers}


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp()))
