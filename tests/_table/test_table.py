import copy
import pickle
import sys

import pytest

from cardrules import IllegalAction, Narrator, Table, UsageError, bakabakashika, records, to_json
from cardrules_spec.bakabakashika.run_ups import POINTING, THREE, declaring, everyone, idle_shikashi
from tests.support.playing import played_on, table_at, viewers


def refused(table, seat, action, **more):
    with pytest.raises(IllegalAction) as error:
        table.play(seat, action, **more)
    return error.value


def test_a_game_is_named_in_any_of_three_ways(game):
    tables = {
        Table(each, seed=1) for each in (game, game.name, sys.modules[f"cardrules.{game.name}"])
    }
    assert len(tables) == 1


def test_history_and_logs_are_those_of_the_pure_layer(game):
    table = played_on(Table(game, seed=1))
    state, logs = game.start(), {viewer: [] for viewer in viewers(table.options)}
    for action in table.history:
        step = game.step(state, action)
        state = step.state
        for viewer, log in logs.items():
            log.append(step.events(viewer))
    assert (state, table.moment) == (table.state, len(table.history))
    for viewer, log in logs.items():
        assert table.log(viewer) == tuple(log)
        assert table.log(viewer, since=3) == tuple(log[3:])


def test_the_events_of_each_move_add_up_to_the_log(game):
    table = Table(game, seed=2)
    heard = list(table.events(1))
    while not table.outcome:
        table = played_on(table, 1, seed=table.moment)
        heard += table.events(1)
    assert heard == [event for events in table.log(1) for event in events]


def test_a_client_cannot_act_for_another_seat_or_for_chance():
    table = table_at(POINTING + "0 point 1", rolls=False)
    assert "for chance" in refused(table, 0, "* scatter 0 red deer deer blue").reason
    table = table_at(POINTING)
    for action in ("1 no-point", bakabakashika.parse("1 no-point"), "１ no-point"):
        assert refused(table, 0, action).clause == "turn.not-yours"
    for seat in ("*", True, None, 3):
        with pytest.raises(UsageError, match="seat"):
            table.play(seat, "no-point")
    with pytest.raises(UsageError, match="chance step"):
        table.play_chance("0 no-point")
    assert table.play(0, "no-point") == table.play(0, "0 no-point")


def test_a_seed_gives_the_same_game_for_ever():
    assert to_json(Table("bakabakashika", players=2, seed=1).history) == [
        "* deal deer red blue red blue blue deer blue deer blue deer deer",
        "* first 1",
    ]


def test_seeds_differ_and_no_seed_is_never_the_same(game):
    seeds = [1, "1", b"1", -1, 10**5000, None, None]
    assert len({Table(game, seed=seed).history for seed in seeds}) == len(seeds)


def test_the_seed_shows_nowhere(game):
    table = played_on(Table(game, seed="swordfish"), 5)
    shown = [repr(table), repr(table.view(0)), repr(table.log(0)), records.dumps(table.records)]
    shown.append(str(refused(table, 0, "* first 0")))
    with pytest.raises(UsageError) as error:
        Table(game, seed=["swordfish"])
    assert "swordfish" not in "".join([*shown, str(error.value)])


def test_some_of_the_set_up_can_be_chosen():
    for seed in range(5):
        assert Table("bakabakashika", seed=seed, chance=["* first 2"]).turn.seats == (2,)
    table = Table("bakabakashika", players=3, chance=THREE.steps[::-1])
    assert to_json(table.history) == list(THREE.steps)
    with pytest.raises(IllegalAction, match="impossible"):
        Table("babakobuta", chance=["first 2"])
    with pytest.raises(UsageError, match="did not come to the chance step 'blind'"):
        Table("babakobuta", chance=["blind straw"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "babakobota"}, "Did you mean 'babakobuta'"),
        ({"player": 3}, "Did you mean 'players'"),
        ({"names": ["A"]}, "from 2 to 8, not 1"),
        ({"names": "ABCD"}, "list"),
        ({"names": ["A", "B", "C", ""]}, "name is text"),
        ({"chance": "* first 0"}, "list"),
        ({"seed": 1, "rolls": False}, "no use for a seed"),
        ({"options": bakabakashika.Options(), "players": 3}, "not both"),
    ],
)
def test_a_bad_table_is_refused(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        Table(**{"game": "bakabakashika", **arguments})


def test_an_answer_to_a_stopped_race_is_held_and_then_played():
    stopped = table_at(POINTING + "0 point 2", seed=0)
    table = stopped.play(1, "point 0")
    assert (str(table.held(1)), table.held(2), table.events(1)) == ("1 point 0", None, ())
    assert [table.view(seat) for seat in range(3)] == [stopped.view(seat) for seat in range(3)]
    assert "already" in refused(table, 1, "no-point").reason
    assert refused(stopped, 1, "point 1").clause == "point.window"
    table = table.play(2, "no-retort")
    assert to_json(table.history[-2:]) == ["2 no-retort", "1 point 0"]
    assert table.held(1) is None


def test_held_answers_keep_their_order_and_lapse_with_their_seat():
    table = table_at(POINTING + "0 point 2", seed=0).play(2, "no-point").play(1, "no-point")
    assert to_json(table.play(2, "no-retort").history[-2:]) == ["2 no-point", "1 no-point"]
    gone = table.play(2, "retort")
    assert [step.verb for step in gone.history[-3:]] == ["retort", "scatter", "no-point"]
    assert (gone.turn.asks, gone.held(2)) == ("take", None)


def test_an_answer_is_held_while_the_referee_shuffles():
    table = table_at(declaring(first=0) + "2 declare", rolls=False).play(0, "declare")
    table = table.play_chance("shuffle 2 red blue blue deer deer")
    assert table.view(None).out == (0,)


def test_a_duplicate_or_a_stale_answer_is_refused():
    table = table_at(POINTING, seed=0)
    seen = table.moment
    table = table.play(0, "point 2", at=seen)
    assert refused(table, 0, "point 2", at=seen).clause == "turn.not-yours"
    assert "earlier question" in refused(table, 2, "retort", at=seen).reason
    table = table.play(1, "no-point", at=seen).play(2, "no-retort").play(2, "no-point", at=seen)
    assert "earlier question" in refused(table, 0, "take 0", at=seen).reason

    next_call = THREE + idle_shikashi(3, 0) + f"1 call shikashi; {everyone(3, 'discard 4')}"
    assert "earlier question" in refused(table_at(next_call), 1, "no-point", at=seen).reason
    with pytest.raises(UsageError, match="at must be"):
        table.play(0, "take 0", at=table.moment + 1)


def test_the_default_declines_if_it_may():
    assert str(table_at(POINTING).default_action(1)) == "1 no-point"
    assert str(table_at(THREE).default_action(0)) == "0 call umashi"
    assert table_at(THREE).default_action(1) is None


def test_undo_takes_back_a_move_with_all_that_followed(game):
    tables = [Table(game, seed=3)]
    while not tables[-1].outcome:
        tables.append(played_on(tables[-1], 1, seed=len(tables)))
    table = tables[-1].next_game()
    for earlier in reversed(tables):
        table = table.undo()
        assert table == earlier
    with pytest.raises(UsageError, match="no move to undo"):
        table.undo()


def test_a_match_carries_the_titles():
    first = played_on(Table("bakabakashika", players=3, bomb=True, seed=4, names=list("ABC")))
    ranks, second = first.outcome.ranks, first.next_game()
    assert second.options == bakabakashika.Options(3, True, ranks.index(0), ranks.index(2))
    assert (second.turn.seats, second.names) == ((ranks.index(2),), ("A", "B", "C"))
    assert [record.steps for record in second.records] == [first.history, second.history]
    assert len(second.log(0)) == len(second.history) == 3
    with pytest.raises(UsageError, match="until this one is over"):
        second.next_game()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda t: pickle.loads(pickle.dumps(t))]
)
def test_a_copy_plays_on_identically(clone):
    held = table_at(POINTING + "0 point 2").play(1, "point 0")
    for table in (held, played_on(played_on(held).next_game(), 4)):
        assert clone(table) == table
        assert clone(table).undo() == table.undo()
        assert played_on(clone(table)).records == played_on(table).records


def test_a_table_cannot_be_changed():
    with pytest.raises(AttributeError, match="immutable"):
        Table("babakobuta").names = ("A", "B")


def test_nothing_recurses_over_a_long_history():
    table = table_at(THREE)
    while table.moment < 5 * sys.getrecursionlimit():
        seat = table.turn.seats[0]
        table = table.play(seat, table.default_action(seat))
    assert pickle.loads(pickle.dumps(table)) == table
    assert records.loads(records.dumps(table.records)) == table.records
    assert len(table.log(0)) == table.moment
    assert Narrator(table.game).text(table.undo().view(0))
