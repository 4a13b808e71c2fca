"""The smallest part of the proof. `.ci/run` runs more, and `python -m tests.proofs` all."""

import pytest

from cardrules import records
from cardrules.bakabakashika._rules import calls, perception
from tests.proofs.babakobuta.course import Week
from tests.proofs.bakabakashika.course import Course
from tests.proofs.bakabakashika.exact import Exact, small_games
from tests.proofs.graph import Broken, Checker
from tests.proofs.witness import told
from tests.support.planting import plant


def explored(model):
    checker = Checker(model)
    checker.explore()
    return checker


def test_the_symmetries_lose_no_state_of_two_seats():
    keys = explored(Course(2, True)).keys | explored(Course(2, False)).keys
    for options in small_games(2):
        exact = explored(Exact(options)).model
        assert len(exact.reduced) > 30
        assert exact.reduced <= keys


def test_the_laws_hold_on_the_last_day():
    assert explored(Week(1)).steps > 1000


@pytest.mark.parametrize(
    ("law", "fault"),
    [
        ("law.caller-passes", (calls.next_call, "seat > board", "seat >= board")),
        ("law.secrecy", (perception.perceive, "faces(seat)[-1]", "board.hands[seat].outward[-1]")),
    ],
)
def test_a_failure_names_its_law_and_gives_a_record(monkeypatch, law, fault):
    plant(monkeypatch, *fault)
    with pytest.raises(Broken) as failure:
        explored(model := Course(2, True))
    heading, record = told(model, failure.value).split("\n\n", 1)
    assert heading.startswith(law)
    assert records.loads(record)[0].steps[-1].verb == failure.value.trace[-1][1].verb
