"""`testing.cases` and `testing.machine`, as a user's own tests call them."""

import re
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from cardrules import GAMES, UsageError, records, testing
from cardrules.testing._server import LibraryEngine
from tests.support.spec_engine import engines
from tests.testing.wrong_engines import FAULTS

FEW = settings(max_examples=10, stateful_step_count=10)
PIGS = GAMES["babakobuta"]


class CannotPeek(LibraryEngine):
    games = 0

    def __init__(self, **options):
        super().__init__(PIGS, **options)
        CannotPeek.games += 1

    def play(self, step):
        refused = super().play(step)
        if not refused and " peek " in step:
            raise KeyError("no wolves here")
        return refused


class SaysTooLittle(CannotPeek):
    def observe(self, level):
        return {"turn": None}


class UsesTuples(LibraryEngine):
    def observe(self, level):
        seen = super().observe(level)
        return seen | {"legal": tuple(seen["legal"])}


def record_in(error):
    [record] = records.loads(str(error).split("\n\n", 1)[1])
    return record


def case_named(name, **keywords):
    return next(case for case in testing.cases(PIGS, **keywords) if case.name == name)


def test_a_right_engine_passes_cases_of_every_kind(game):
    cases = testing.cases(game, positions=True, forfeits=True)
    assert len({case.name for case in cases}) == len(cases)
    assert {case.kind for case in cases[::9]} == {"example", "count", "pair", "tour"}
    for case in cases[:-40:9]:  # the last tours are long
        case.check(partial(UsesTuples, game))


def test_the_cases_keep_to_the_keywords():
    steps = []

    class Spy(LibraryEngine):
        def play(self, step):
            steps.append(step)
            return super().play(step)

    def engine(**options):
        assert not options["secret_switch"]
        return Spy(PIGS, **options)

    for case in testing.cases(PIGS, {"secret_switch": [False]}, level=2)[::5]:
        case.check(engine)
    assert {step.split()[1] for step in steps} & {"peek", "position", "forfeit"} == {"peek"}
    with pytest.raises(UsageError, match="level"):
        testing.cases(PIGS, level=4)


def test_a_failing_case_shows_a_record_and_its_clauses():
    engine = engines(*FAULTS["arrows-stay-put"].change)["babakobuta"]
    with pytest.raises(AssertionError, match=r"# clause: dream\.switch") as caught:
        case_named("dream.switch, example 1", level=1).check(engine)
    assert record_in(caught.value).steps[-1].verb == "switch"


def test_the_machine_passes_a_right_engine(game):
    machine = testing.machine(game, engines()[game.name], positions=True, forfeits=True)
    run_state_machine_as_test(machine, settings=FEW)


def test_the_machine_shows_a_record_for_a_wrong_one():
    engine = engines(*FAULTS["first-player-sets-first"].change)["babakobuta"]
    with pytest.raises(AssertionError, match=r"(?s)game: babakobuta.*clause: set\.order"):
        run_state_machine_as_test(testing.machine(PIGS, engine, level=1), settings=FEW)


@pytest.mark.parametrize("run", ["case", "machine"])
@pytest.mark.parametrize(
    ("engine", "said"),
    [(CannotPeek, r"answer to '. peek.*no wolves"), (SaysTooLittle, "no 'legal'")],
)
def test_what_an_engine_raises_comes_with_its_record(run, engine, said):
    if run == "case":
        fail = partial(case_named("dream.peek, example 1").check, engine)
    else:
        fail = testing.machine(PIGS, engine).TestCase().runTest
    with pytest.raises(AssertionError, match=re.compile(said, re.DOTALL)) as caught:
        fail()
    assert len(record_in(caught.value).steps) <= 20
    assert caught.value.__cause__ is not None


def test_settings_that_shrink_do_not_hold_a_failure_up():
    CannotPeek.games = 0
    shrinking = settings(database=None, max_examples=300, deadline=None)
    with pytest.raises(AssertionError, match="no wolves"):
        run_state_machine_as_test(testing.machine(PIGS, CannotPeek), settings=shrinking)
    assert CannotPeek.games < 1500


def test_a_machine_that_has_failed_passes_once_the_engine_is_mended(monkeypatch):
    machine = testing.machine(PIGS, CannotPeek)
    with pytest.raises(AssertionError):
        machine.TestCase().runTest()
    monkeypatch.delattr(CannotPeek, "play")
    run_state_machine_as_test(machine, settings=FEW)


def test_pytest_names_each_case_and_needs_no_hypothesis_for_them(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import sys; sys.modules.update(hypothesis=None)\n"
        "import pytest; from cardrules import testing\n"
        "@pytest.mark.parametrize('case', testing.cases('babakobuta')[:1])\n"
        "def test_mine(case): case.check(dict)\n"
    )
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert "FAILED test_mine.py::test_mine[cards.houses, example 1]" in said
    assert "game: babakobuta" in said


def test_with_no_time_to_ask_the_engine_a_failure_still_has_its_record(monkeypatch):
    monkeypatch.setattr("cardrules.testing._python_cases._PATIENCE", -1)
    CannotPeek.games = 0
    with pytest.raises(AssertionError, match=r"(?s)likeliest.*# clause: dream\.peek"):
        case_named("dream.peek, example 1").check(CannotPeek)
    assert CannotPeek.games < 5


def test_the_machine_fails_even_if_it_is_run_while_an_exception_is_being_handled():
    try:
        raise OSError
    except OSError:
        with pytest.raises(AssertionError, match="no 'legal'"):
            testing.machine(PIGS, SaysTooLittle).TestCase().runTest()
