"""Forfeits, standings, new players, time-outs and bots at a table."""

from random import Random

import pytest

from cardrules import (
    IllegalAction,
    Narrator,
    RecordError,
    Standing,
    Table,
    UsageError,
    bots,
    records,
    to_json,
)
from cardrules._table.table import log_for_a_bot
from cardrules_spec.bakabakashika.run_ups import (
    LATER_POINTING,
    POINTING,
    SCRAMBLING,
    TWO_FINISHED,
    catches,
)
from tests.support.playing import played_on, steered_games, table_at


def test_a_forfeit_is_a_step_that_only_the_host_can_play(game):
    table = Table(game, seed=1)
    with pytest.raises(IllegalAction, match="not-yours"):
        table.play(0, "* forfeit 1")
    ended = table.forfeit(1)
    assert [event.type for event in ended.events(0)] == ["forfeited", "ended"]
    assert ended.undo() == table
    [record] = records.loads(records.dumps(ended.records))
    assert record.outcome == ended.outcome
    assert Table.from_records(record).undo().outcome is None
    with pytest.raises(IllegalAction, match="over"):
        ended.forfeit(0)


def test_beliefs_follow_a_forfeit_at_any_moment(game):
    [(options, steps)] = steered_games(game, 1, limit=25, refereed=False)
    log = []
    for before, _, step in steps:
        last = game.step(before, game.parse("* forfeit 1"))
        beliefs = bots.Beliefs(options, 0, [*log, last.events(0)])
        assert game.view(beliefs.sample_state(Random(0)), 0) == game.view(last.state, 0)
        assert str(beliefs.sample_history(Random(0))[-1]) == "* forfeit 1"
        log.append(step.events(0))


def test_titles_follow_a_forfeit_only_if_one_seat_ranked_first():
    options = table_at(LATER_POINTING + catches(1, 0)).forfeit(2).next_game().options
    assert (options.genius, options.fool) == (1, 2)
    options = table_at(LATER_POINTING).forfeit(2).next_game().options
    assert (options.genius, options.fool) == (None, None)


def named(*names):
    """Seat 0 has beaten seat 1."""
    [record] = table_at(TWO_FINISHED).records
    return Table.from_records(records.Record(record.options, record.steps, names), seed=1)


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["A", "B", "C"], (0, 1)),
        (["C", "B", "A"], (2, 1)),
        (["A", "C"], (None, None)),
    ],
)
def test_titles_follow_their_players(names, titles):
    table = named("A", "B").next_game(names=names, bomb=True)
    assert (table.options.players, table.options.bomb) == (len(names), True)
    assert (table.options.genius, table.options.fool) == titles
    text = records.dumps(table.records)
    assert records.loads(text) == table.records


def test_a_title_cannot_go_to_someone_else():
    with pytest.raises(UsageError, match="genius was seat 0"):
        named("A", "B").next_game(genius=1, fool=0)
    text = records.dumps(named("A", "B").next_game(names=["B", "A"]).records)
    with pytest.raises(RecordError, match="genius was seat 0"):
        records.loads(text.replace("names: B, A", "names: B, Z"))
    with pytest.raises(UsageError, match="give names too"):
        named("A", "B").next_game(players=3)
    assert named().next_game(players=3).options.genius == 0


def test_standings_follow_names_over_a_match():
    table = named("A", "B").next_game(names=["C", "D", "A"]).forfeit(2).next_game()
    assert table.standings == (
        Standing("A", 2, games=2, wins=1, points=1),
        Standing("C", 0, games=1, wins=1, points=0.75),
        Standing("D", 1, games=1, wins=1, points=0.75),
        Standing("B", None, games=1, wins=0, points=0),
    )
    assert [(each.seat, each.wins) for each in named().standings] == [(0, 1), (1, 0)]
    assert [each.seat for each in named("bot", "bot").standings] == [0, 1]


def test_a_client_that_missed_the_end_of_a_game_gets_it_as_its_player_saw_it():
    first = named("A", "B")
    second = first.next_game(names=["C", "A"])
    assert (second.previous, first.previous) == (first, None)
    assert second.match_log(1, since=2) == first.log(0, since=2) + second.log(1)
    assert second.match_log(0) == first.log(None) + second.log(0)
    assert len(second.match_log(0)) == second.moment


def test_a_long_log_is_right_on_every_branch():
    trunk = table_at(POINTING)
    for _ in range(6):
        trunk = trunk.time_out()
    early = log_for_a_bot(trunk, 0)
    for table in (played_on(trunk, 9, seed=1), trunk, played_on(trunk, 5, seed=2), trunk.undo()):
        replayed = tuple(step.events(0) for step in table.records[0].replay())
        assert table.log(0) == tuple(log_for_a_bot(table, 0)) == replayed
    assert (early[:], early[-1], len(early)) == (trunk.log(0), trunk.log(0)[-1], trunk.moment)
    with pytest.raises(IndexError):
        early[trunk.moment]


@pytest.mark.parametrize(("run_up", "then"), [(POINTING, "take"), (SCRAMBLING, "call")])
def test_a_time_out_ends_one_question(run_up, then):
    assert table_at(run_up).time_out().turn.asks == then


def test_a_stopped_race_has_its_old_deadline_again():
    table = table_at(POINTING)
    stopped = table.play(0, "point 2")
    assert stopped.asked_at != table.asked_at == stopped.time_out().asked_at


def test_bots_play_their_own_seats_and_no_other(game):
    table = Table(game, seed=5)
    seated = {seat: bots.create("greedy") for seat in range(1, table.options.players)}
    while not table.outcome:
        before, table = table.moment, bots.let_play(table, seated, Random(0))
        assert 0 not in [step.seat for step in table.history[before:]]
        assert table.turn.seats in ((0,), ()) or (table.turn.kind, *table.turn.seats[:1]) == (
            "scramble",
            0,
        )
        table = table.time_out()
    everyone = seated | {0: bots.create("random")}
    assert bots.let_play(Table(game), everyone).outcome
    assert bots.let_play(fresh := Table(game), everyone, moves=1).undo() == fresh


@pytest.mark.parametrize(("before", "after"), [((), "XYZ"), ("XYZ", ()), ("ABC", "XYZ")])
def test_a_new_player_inherits_no_secret_no_title_and_no_result(before, after):
    done = Table("bakabakashika", players=3, seed=1, names=[*before])
    done = bots.let_play(done, {seat: bots.create("normal") for seat in range(3)})
    table = done.next_game(names=[*after])
    assert table.match_log(0)[: done.moment] == done.log(None) != done.log(0)
    assert (table.options.genius, table.options.fool) == (None, None)
    assert [each.games for each in table.standings if each.seat is not None] == [0, 0, 0]


def test_standings_can_be_sent():
    table = Table("babakobuta", names=["Ann", "Bo"]).forfeit(0)
    assert to_json(table.standings)[0] == {
        "name": "Bo",
        "seat": 1,
        "games": 1,
        "wins": 1,
        "points": 1,
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Zo\u00e9", "Zoe\u0301"),
        ("ハナコ", "ﾊﾅｺ"),
        ("Ann Lee", "Ann\u00a0Lee "),
        ("Bo", "B\u200bo"),
    ],
)
def test_names_that_look_alike_are_one_player(before, after):
    first = Table("bakabakashika", players=2, names=[before, "Cy"]).forfeit(1)
    second = first.next_game(names=["Cy", after])
    assert [(each.name, each.wins) for each in second.standings] == [(after, 1), ("Cy", 0)]
    assert second.match_log(1)[: first.moment] == first.log(0)
    assert second.options.genius == 1


def test_a_refusal_uses_the_players_names():
    table = Table("bakabakashika", players=2, names=["Ann", "花子"], chance=["* first 1"])
    with pytest.raises(IllegalAction) as refusal:
        table.play(0, "call umashi")
    assert (
        refusal.value.reason
        == "Ann may not act now: the game is waiting for 花子 to answer 'call'."
    )
    japanese = Narrator(table.game, "ja").refusal(refusal.value)
    assert all(word in japanese for word in ("Ann", "花子", "call"))
    assert Narrator(table.game, you=0).refusal(refusal.value).startswith("You may not")


def test_the_next_game_may_start_from_a_position(game):
    first = Table(game, seed=1)
    position = game.position(first.state)
    second = first.forfeit(0).next_game(position=position)
    assert second.history == (position,)
    assert Table.restore(second.snapshot()) == second
