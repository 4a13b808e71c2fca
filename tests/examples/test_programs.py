import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from examples import chat_bot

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


def test_the_chat_bot_plays_with_one_slow_person_and_one_who_never_answers():
    parts, alarms, said, buttons = [], [], {0: "", 1: ""}, {}

    def send(seat, text, labels):
        said[seat] += text + "\n"
        buttons[seat] = labels

    chat = chat_bot.Chat(lambda: "".join(parts), parts.append, send, alarms.append)
    now, rng = 0, Random(0)
    chat_bot.start(chat, ["Ann", "Bo"], now)
    while len(parts) < 60:
        if buttons.get(0) and (not alarms or alarms[-1] > now + 3600):
            now += 3600
            chat_bot.on_message(chat, 0, rng.choice(buttons.pop(0)), now)
        else:
            now = alarms.pop()
            chat_bot.on_timer(chat, now)
    assert "(Time ran out, so the move was made for you.)" in said[1]
    assert "(The computer played for Bo.)" in said[0]
    assert "Maple " in said[0]
    assert "for you" not in said[0]
