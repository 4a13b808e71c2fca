"""Deadlines, stand-ins and the next game, on a made-up clock."""

import json

import pytest

from cardrules import (
    CardRulesError,
    IllegalAction,
    Narrator,
    SnapshotError,
    Table,
    UsageError,
    bots,
    records,
)
from cardrules.rooms import Room
from cardrules_spec.bakabakashika.run_ups import SCRAMBLING
from tests.support.playing import played_on, table_at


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


def test_the_next_game_waits_only_so_long_in_a_room_with_a_time_limit():
    over = three(seconds=30).receive(0, {"forfeit": True}, 101)
    assert over.due is None
    room = over.receive(0, {"next": True}, 500).receive(1, {"next": True}, 550)
    assert (room.due, room.news(2)["left"]) == (620, 70)
    room = room.tick(620)
    assert (room.table.outcome, room.news(0)["seats"][2]["away"]) == (None, True)


def test_what_changes_nothing_gives_the_same_room_and_nothing_to_store():
    room = three(seconds=30).receive(1, {"away": True}, 100).leave(2, 100)
    same = room.receive(0, {"away": False}, 101).receive(1, {"away": True}, 102)
    assert same.arrive(0, 103).leave(2, 104).leave(None, 105).tick(106) is room
    assert room.snapshot(since=room) == ""


def test_a_host_that_keeps_nothing_in_memory_has_time_outs_and_bots():
    text = three(bots={1: "easy", 2: "easy"}, seconds=3600).snapshot()
    kept = Room.restore(text)
    assert kept.due == 3700
    while not kept.table.outcome:
        stored = Room.restore(text)
        text += stored.tick(stored.due).snapshot(since=stored)
        assert Room.restore(text).table.moment > stored.table.moment
        kept = Room.restore(text)
    assert set(kept.news(0)["played_by"]) == {None, "clock", "stand-in"}


def test_the_time_that_an_outage_gave_back_can_be_stored():
    text = three(seconds=30).snapshot()
    resumed = Room.restore(text, now=5000)
    assert Room.restore(text + resumed.snapshot(since=resumed)).due == resumed.due == 5030


def told(room, seat, since, lang="en"):
    return Room.restore(room.snapshot()).news(seat, since, lang=lang)


def test_a_default_is_told_as_the_clock_s_when_its_card_is_turned():
    room = step(three(seconds=30), 0, "call umashi", 100)
    room = step(room, 1, "flip 2", 101)
    since, room = room.table.moment, room.tick(130)
    news = told(room, 0, since)
    assert news["played_by"] == ["clock", "clock"]
    assert [line.partition(" (")[2] for line in news["story"]] == [
        "Time ran out, so the move was made for you.)",
        "",
        "Time ran out, so the move was made for Cy.)",
    ]
    assert "時間切れ" in told(room, 1, since, "ja")["story"][0]


def test_a_stand_in_s_sealed_choice_is_told_as_its_own_in_later_news():
    room = step(three(), 0, "call umashi", 100).receive(1, {"away": True}, 100)
    room = room.tick(room.due)
    since = room.table.moment
    room = step(step(room, 0, "flip 0", 105), 2, "flip 0", 105)
    [line] = [line for line in told(room, 2, since)["story"] if "computer" in line]
    assert line.startswith("Bo flipped")
    assert "(The computer played for you.)" in json.dumps(room.news(1, None, stage=True)["stage"])


def test_only_the_person_for_whom_the_clock_kept_quiet_is_told_so():
    room = step(three(seconds=30), 0, "call umashi", 100)
    for seat in range(3):
        room = step(room, seat, "flip 0", 100)
    since = room.table.moment
    room = step(step(room, 0, "no-declare", 100), 2, "no-declare", 100).tick(130)
    assert told(room, 1, since)["story"][0].startswith("You kept quiet. (Time ran out")
    assert not any("Time" in line for line in told(room, 0, since)["story"])


def test_a_stand_in_s_blind_draw_is_told_as_its_own():
    rooms = (
        Room(Table("babakobuta", seed=seed, chance=["* first 0"]), 0).receive(0, {"away": True}, 0)
        for seed in range(99)
    )
    stories = (told(room.tick(9), 0, room.table.moment)["story"] for room in rooms)
    [line] = next(story for story in stories if "blind" in story[0])
    assert line.endswith("(The computer played for you.)")


@pytest.mark.parametrize("waits", [True, False])
def test_bots_that_wait_leave_a_slow_person_the_chance_to_point(waits):
    chances = scrambles = 0
    for seed in range(25):
        table = Table("bakabakashika", players=2, seed=seed, chance=["* first 0"])
        for seat, text in ((0, "call shikashi"), (0, "discard 4"), (1, "discard 4")):
            table = table.play(seat, text)
        room = Room(table, 0, {1: "normal"}, bots_wait=waits)
        while room.due is not None and room.table.asked_at == table.asked_at:
            room = Room.restore(room.tick(room.due).snapshot())
        if not any(each.verb == "point" for each in room.table.history):
            scrambles += 1
            chances += "0 point 1" in room.news(0)["legal"]
    assert scrambles > 15
    assert chances == (scrambles if waits else 0)


def test_bots_that_wait_still_point_and_at_the_deadline_choose_for_themselves():
    table = Table.from_records(table_at(SCRAMBLING).records, seed=1)
    eager = Room(table, 0, {0: "greedy"}, bots_wait=True)
    assert "0 point 1" in map(str, eager.tick(eager.due).table.history)
    room = Room(table, 0, {1: "greedy"}, 3600, bots_wait=True)
    assert room.tick(room.due).due == 3600
    late = room.tick(room.due).tick(3600)
    steps = late.table.history[table.moment :]
    played_by = late.news(0, table.moment)["played_by"]
    assert {by for each, by in zip(steps, played_by, strict=True) if each.seat == 1} == {None}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_move_s_label_may_be_sent_in_its_place(game, lang):
    names = ["Ann", "Bo Peep", "3", "Red"][: game.options().players]
    table = Table(game, seed=3, names=names)
    for number in range(80):
        room = Room(table, 0)
        for seat in table.turn.seats:
            for move in room.news(seat, None, lang=lang)["moves"]:
                typed = f" {move['label'].lower().replace('～', '〜')}."
                assert step(room, seat, typed, 0) == step(room, seat, move["step"], 0)
        table = table.next_game() if table.outcome else played_on(table, 1, seed=number)


def test_a_label_that_is_out_of_turn_is_refused_by_its_rule():
    with pytest.raises(IllegalAction, match="wrong-step"):
        step(three(), 0, "Flip position 2", 100)


def test_news_can_have_the_board_as_text():
    room = three()
    narrator = Narrator("bakabakashika", "ja", names=room.table.names, you=1)
    assert room.news(1, lang="ja", board=True)["board"] == narrator.text(room.table.view(1))
    assert "board" not in room.news(1, lang="ja")


def test_a_client_that_is_ahead_of_the_room_starts_afresh():
    room = three()
    assert room.news(0, 50, stage=True) == room.news(0, None, stage=True)
    assert room.news(0, 50, stage=True)["stage"]["beats"]


def test_half_an_emoji_in_a_name_or_a_step_can_still_be_sent():
    room = Room(Table("babakobuta", names=["Kai\ud83d", "Bo"]), 0).receive(0, {"forfeit": True}, 0)
    room = room.next_game(0, names=["Cy", "Bo"]).receive(0, {"forfeit": True}, 0)
    room = room.next_game(0, names=["Di\udc00", "Bo"])
    news = room.news(1, lang="en", board=True, picture=True, stage=True)
    refusal = room.refusal(UsageError("no"), 1, "en", {"step": "\ud83d", "at": 0})
    assert (
        "Kai\ufffd".encode()
        in json.dumps([news, refusal, room.record(1)], ensure_ascii=False).encode()
    )


def test_in_mid_match_a_seat_s_record_has_each_game_that_its_player_was_in():
    room = three().receive(0, {"forfeit": True}, 100).next_game(100, names=["Di", "Cy", "Ann"])
    first, second = records.loads_seen(room.record(2))
    assert (first.seat, first.outcome, second.seat) == (0, room.table.previous.outcome, 2)
    assert [each.header.names for each in records.loads_seen(room.record(0))] == [room.table.names]
