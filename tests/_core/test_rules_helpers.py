"""What the games' rules give to the rest of the library, and no clause describes."""

import pytest

from cardrules.bakabakashika._rules import states
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.run_ups import SCRAMBLING
from tests.support.playing import reach

CARDS = ["straw", "wood", "brick", "swap", "dream"]
TAKES = [f"take {slot}" for slot in range(6)]
POINTS = ["point 0", "point 1", "point 2", "point 3", "no-point"]


def twos(verb, words):
    return [f"{verb} {one} {other}" for at, one in enumerate(words) for other in words[at:]]


@pytest.mark.parametrize(
    ("position", "question", "due"),
    [
        (START, "draw", [f"draw {each}" for each in (*range(8), "blind")]),
        (START, "set", twos("set", [*CARDS, *range(8)])),
        (START, "peek", [*twos("peek", range(8)), "no-peek"]),
        (START, "swap", ["swap", "no-swap"]),
        (SCRAMBLING, "call", ["call umashi", "call shikashi"]),
        (SCRAMBLING, "flip", [f"flip {at}" for at in range(6)]),
        (SCRAMBLING, "discard", [f"discard {at}" for at in range(6)]),
        (SCRAMBLING, "recall", twos("recall", range(4))),
        (SCRAMBLING, "scramble", [*TAKES, *POINTS, "declare", "no-declare"]),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_answers_to_a_question_run_one_past_the_legal_ones(position, question, due):
    game, state = reach(position)
    assert list(game.rules.answers(state, 0, question)) == due


@pytest.mark.parametrize("position", [SCRAMBLING, SCRAMBLING + "0 point 2"])
def test_a_phase_takes_another_board_and_keeps_all_else(position):
    _, state = reach(position)
    other = states.with_board(state, board := state.board._replace(caller=2))
    assert (other.board, states.with_board(other, state.board)) == (board, state)
