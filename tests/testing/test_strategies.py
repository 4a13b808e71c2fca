import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardrules import GAMES, UsageError, testing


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
