import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
SAYS = {
    "quick_start.py": ["You drew", "The game is over"],
    "match.py": ["set off the fool's bomb", "match.txt holds 30 games"],
    "referee.py": ["[scramble.finish]", "The genius: seat 0"],
    "openspiel_algorithms.py": ["babakobuta: IS-MCTS", "max_steps=200): after 50 rounds"],
    "train_pettingzoo.py 300": ["Score against random: 0."],
}


@pytest.mark.parametrize("name", SAYS)
def test_an_example_runs(name, tmp_path):
    program, *arguments = name.split()
    if "openspiel" in program:
        pytest.importorskip("pyspiel")
    said = subprocess.check_output(
        [sys.executable, "-X", "utf8", EXAMPLES / program, *arguments], cwd=tmp_path
    )
    for expected in SAYS[name]:
        assert expected in said.decode()
