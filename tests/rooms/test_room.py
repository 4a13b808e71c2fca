"""Deadlines, stand-ins and the next game, on a made-up clock."""

import json

import pytest

from cardrules import CardRulesError, IllegalAction, SnapshotError, Table, bots
from cardrules.rooms import Room
from spec.bakabakashika.run_ups import SCRAMBLING
from tests.support.playing import table_at


def three(**more):
    table = Table(
        "bakabakashika", players=3, seed=1, names=["Ann", "Bo", "Cy"], chance=["* first 0"]
    )
    return Room(table, 100, **more)


def step(room, seat, text, now):
    return room.receive(seat, {"step": text, "at": room.table.moment}, now)


def run_out(room):
    for _ in range(3000):
        if room.due is None:
            return room
        room = room.tick(room.due)
    raise AssertionError("it never stops")


def test_a_question_has_one_deadline():
    room = step(three(seconds=30), 0, "call umashi", 110)
    assert (room.due, room.news(1)["left"], room.news(1, now=125)["left"]) == (140, 30, 15)
    room = step(room, 1, "flip 0", 135)
    assert (room.due, room.tick(139)) == (140, room)
    assert room.tick(9999).table.turn.asks == "declare"
    assert three().due is None


def test_a_stopped_race_keeps_its_time():
    room = Room(Table.from_records(table_at(SCRAMBLING).records), 0, seconds=30)
    room = step(room, 0, "point 2", 10)
    assert room.due == 40
    assert step(room, 2, "no-retort", 35).due == 55


def test_a_bot_races_at_a_human_pace():
    room = Room(Table.from_records(table_at(SCRAMBLING).records), 0, bots={2: "normal"})
    assert 1.5 < room.due < 4.5


def test_the_clock_stops_in_an_empty_room():
    room = three(bots={2: "normal"}, seconds=20).leave(0, 105).leave(1, 105)
    assert (room.due, room.news(0)["paused"]) == (None, True)
    assert room.arrive(0, 5000).due == 5015


@pytest.mark.parametrize("how", ["idle", "away", "gone"])
def test_a_bot_keeps_a_seat_until_its_person_returns(how):
    room = three(bots={1: "easy", 2: "easy"}, seconds=30 if how == "idle" else None)
    if how == "away":
        room = room.receive(0, {"away": True}, 100)
    if how == "gone":
        room = room.arrive(None, 100).leave(0, 100)
    room = run_out(room)
    assert room.table.outcome.reason == "end.last-seat"
    assert room.news(1)["seats"][0]["away"]
    room = room.receive(0, {"next": True}, 9000)
    assert (room.table.outcome, room.news(1)["seats"][0]["away"]) == (None, False)


def test_the_next_game_waits_for_those_present():
    over = three().receive(0, {"forfeit": True}, 101)
    room = over.receive(0, {"next": True}, 102).receive(0, {"next": True}, 102)
    room = room.receive(1, {"next": True, "at": over.table.moment}, 103)
    assert [each["ready"] for each in room.news(None)["seats"]] == [True, True, False]
    room = room.leave(2, 104)
    assert (room.table, room.due) == (over.table, 134)
    room = room.tick(134)
    assert room.table.outcome is None
    for late in ({"forfeit": True, "at": 2}, {"forfeit": True, "at": over.table.moment}):
        with pytest.raises(IllegalAction, match="earlier question"):
            room.receive(0, late, 105)


def test_people_join_and_leave_between_games():
    over = three(bots={2: "easy"}).receive(0, {"forfeit": True}, 101).leave(1, 102)
    seats = over.next_game(103, names=["Cy", "Di", "Bo", "Ed"]).news(None)["seats"]
    assert [(s["bot"], s["present"]) for s in seats] == [
        (True, True),
        (False, True),
        (False, False),
        (False, True),
    ]


def test_a_move_says_what_it_is_about():
    room = Room(Table.from_records(table_at(SCRAMBLING).records), 0)
    moves = {move["step"]: move["about"] for move in room.news(2)["moves"]}
    assert (moves["2 take 3"], moves["2 point 0"]) == (["field.3"], ["seat.0"])


def test_a_refusal_is_in_the_reader_s_language_and_names():
    with pytest.raises(CardRulesError) as error:
        step(three(), 1, "call umashi", 101)
    refusal = three().refusal(error.value, 1, "ja")
    assert (refusal["clause"], "Ann" in refusal["error"], "あなた" in refusal["error"]) == (
        "turn.not-yours",
        True,
        True,
    )


def test_catching_up_comes_in_pieces():
    players = {seat: bots.create("random") for seat in range(8)}
    table = bots.let_play(Table("bakabakashika", players=8, seed=0), players)
    while table.moment < 1500:
        table = bots.let_play(table.next_game(), players)
    room, since, log = Room(table, 0), 0, []
    while since < table.moment:
        news = room.news(3, since, lang="ja", picture=True)
        assert len(json.dumps(news)) < 2**19
        since, log = news["moment"], log + news["log"]
        assert news["more"] == (since < table.moment)
    assert len(log) == table.moment


def test_a_spoilt_snapshot_is_refused_with_its_line():
    first = three(seconds=30)
    text = first.snapshot() + step(first, 0, "call umashi", 101).snapshot(since=first)
    assert Room.restore("".join(text.splitlines(keepends=True)[:3]), 0) == first
    with pytest.raises(SnapshotError, match="Line 3"):
        Room.restore(text.replace('"clock":1.0', '"clock":2.0'), 0)
