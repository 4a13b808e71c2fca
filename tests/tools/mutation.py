"""Mutation testing of both games' rules, with mutmut: python -m tests.tools.mutation [FOLDER]

It works on a copy, which is kept in FOLDER so that `mutmut show NAME` can be run there.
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
    print(*(f"{name}: {each}" for name, each in verdicts.items() if each != "killed"), sep="\n")
    print(f"{len(verdicts)} mutants in {folder}: {dict(Counter(verdicts.values()))}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp()))
