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
    parts, alarms, said, buttons, moments = [], [], {0: "", 1: ""}, {}, {}

    def send(seat, text, labels, at):
        said[seat] += text + "\n"
        buttons[seat], moments[seat] = labels, at

    chat = chat_bot.Chat(lambda: "".join(parts), parts.append, send, alarms.append)
    now, rng = 0, Random(0)
    chat_bot.start(chat, ["Ann", "Bo"], now)
    while len(parts) < 60:
        if buttons.get(0) and (not alarms or alarms[-1] > now + 3600):
            now += 3600
            chat_bot.on_message(chat, 0, rng.choice(buttons.pop(0)), moments[0], now)
        else:
            now = alarms.pop()
            chat_bot.on_timer(chat, now)
    assert "(Time ran out, so the move was made for you.)" in said[1]
    assert "(The computer played for Bo.)" in said[0]
    assert "Maple " in said[0]
    assert "for you" not in said[0]


def test_the_chat_bot_refuses_an_answer_that_comes_after_its_time():
    parts, sent = [], []
    chat = chat_bot.Chat(lambda: "".join(parts), parts.append, lambda *told: sent.append(told), id)
    chat_bot.start(chat, ["Ann", "Bo"], 0)
    if not any(buttons for _, _, buttons, _ in sent):  # the bot calls first
        chat_bot.on_timer(chat, 10)
    seat, _, [label, *_], at = next(each for each in sent if each[2])
    chat_bot.on_message(chat, seat, label, at, 2 * chat_bot.A_DAY)
    assert "earlier question" in sent[-1][1]
