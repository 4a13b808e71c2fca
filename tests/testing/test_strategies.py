import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from cardrules import GAMES, UsageError, testing
from tests.support.spec_engine import engines
from tests.testing.wrong_engines import FAULTS

FEW = settings(max_examples=10, stateful_step_count=10)


def test_the_machine_passes_a_right_engine(game):
    run_state_machine_as_test(testing.machine(game, engines()[game.name]), settings=FEW)


def test_the_machine_shows_a_record_for_a_wrong_one():
    fault = FAULTS["first-player-sets-first"]
    machine = testing.machine(fault.game, engines(*fault[1:])[fault.game], level=1)
    with pytest.raises(AssertionError, match=r"(?s)game: babakobuta.*clause: .*set\.order"):
        run_state_machine_as_test(machine, settings=FEW)


@given(st.data())
@settings(max_examples=30)
def test_strategies_keep_to_their_limits(data):
    only = {"players": [2, 7], "bomb": [True]}
    record = data.draw(testing.histories("bakabakashika", only, max_steps=30))
    state = data.draw(testing.states("bakabakashika", only))
    assert len(list(record.replay())) <= 30
    for options in (record.options, state.options):
        assert (options.players in (2, 7), options.bomb) == (True, True)


def test_strategies_reach_rare_corners():
    game = GAMES["babakobuta"]
    quick = settings(max_examples=500, phases=[Phase.generate])
    state = find(
        testing.states(game), lambda each: game.turn(each).asks == "switch", settings=quick
    )
    assert game.view(state, None).peeking


def test_a_bad_limit_is_named():
    with pytest.raises(UsageError, match="Did you mean 'players'"):
        testing.options("bakabakashika", {"player": [2]})
