"""What the table element is given to draw."""

import json
import re
from random import Random

import pytest

from cardrules import CardRulesError, Table, records
from cardrules.rooms import Room
from cardrules.rooms._frames import assets
from cardrules_spec import RULEBOOKS
from cardrules_spec.babakobuta.run_ups import START, SWAP_AND_WOOD, TRADE
from cardrules_spec.bakabakashika.run_ups import POINTING, SCRAMBLING, declaring
from tests.support.playing import played_on, table_at
from tests.support.stage import drawn, due, faces, told


def room_at(position, **more):
    table = position if isinstance(position, Table) else table_at(position)
    return Room(Table.from_records(table.records, seed=1), 0, **more)


def stage(room, seat=0, since=None, lang="en"):
    return room.news(seat, since, lang=lang, stage=True)["stage"]


def step(room, seat, text):
    return room.receive(seat, {"step": text, "at": room.table.moment}, 0)


def after(position, text, seat=0):
    room = room_at(position)
    return stage(step(room, seat, text), 0, room.table.moment)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_match_is_played_by_what_is_ringed_and_told_as_a_player_would(game, lang):
    room, rng = Room(Table(game, seed=1), 0), Random(0)
    seats = range(room.table.options.players)
    said = set()
    for _ in range(250):
        before = room.table.moment
        if room.table.outcome:
            room = room.next_game(0)
        else:
            seat = rng.choice(room.table.turn.seats)
            controls = stage(room, seat, before, lang)["controls"]
            steps = [b["step"] for b in controls["buttons"] if b and b["look"] != "barred"]
            if picks := [pick for pick in controls["picks"].values() if pick["open"]]:
                first = rng.choice(picks)
                others = [p for p in picks if p is not first and p["verb"] == first["verb"]]
                words = [p["word"] for p in (first, *rng.sample(others, first["needs"] - 1))]
                steps.append(controls["moves"][" ".join([first["verb"], *sorted(words)])]["step"])
            said |= {move["label"] for move in controls["moves"].values()}
            room = step(room, seat, rng.choice(steps))
        viewer = rng.choice([*seats, None])
        frames = json.loads(json.dumps(stage(room, viewer, before, lang)))["beats"]
        said |= {line["text"] for frame in frames for line in frame["story"]}
        if frames and not room.table.outcome:
            assert drawn(frames[-1]) == due(room.table.view(viewer))
    assert len(said) > 30
    assert not [text for text in said if re.search(r"position|slot|[0-9]番", text)]


def test_every_link_leads_to_a_clause(game):
    words = assets(game, "en")
    lines = stage(room_at(played_on(Table(game, seed=2))))["story"]
    linked = {each["clause"] for each in (*words["terms"], *lines)} | words["refusals"].keys()
    assert len(linked) > 8
    assert linked - {None} <= RULEBOOKS[game.name].clauses.keys()


def test_a_wrong_point_shows_what_the_hand_read_but_never_to_its_holder():
    [frame] = after(POINTING, "point 2")["beats"]
    read = ", ".join("deer" if each == "deer" else "horse" for each in faces(frame, "hands.2"))
    assert f"seat 2's hand reads {read}." in told(frame)
    assert [row["callout"] for row in frame["rows"]] == ["", read, "", "Baka!"]
    pointed_at = after(POINTING, "point 0", seat=1)
    assert "reads" not in told(pointed_at["beats"][0])
    assert pointed_at["controls"]["buttons"][1]["label"] == "Retort, and go out"


def test_the_race_stays_on_offer_to_a_seat_that_is_asked_to_retort():
    moves = after(SCRAMBLING, "point 0", seat=1)["controls"]["moves"]
    assert (moves["retort"]["waits"], moves["take 0"]["waits"]) == (False, True)


def test_the_caller_is_warned():
    shown = stage(room_at(declaring(first=1)))
    assert "does not put you out" in shown["prompt"]
    assert [button["look"] for button in shown["controls"]["buttons"]] == ["warning", "plain"]


def test_babakobutas_climax_comes_in_order():
    swap, wolf, *_ = frames = after(START + SWAP_AND_WOOD, "swap")["beats"]
    assert faces(swap, "placed.0") == ["wood", "wood"]
    assert [faces(frame, "wolves")[0] == "hidden" for frame in (swap, wolf)] == [True, False]
    assert min(frame["seconds"] for frame in frames[:-1]) >= 1.5
    opened, wolf, eaten, _ = after(START + f"{TRADE}; 1 set wood wood", "set brick 0")["beats"]
    assert (len(faces(opened, "placed")), len(faces(opened, "hands"))) == (4, 8)
    pigs = [frame["rows"][-1]["tokens"]["faces"].count("pig") for frame in (wolf, eaten)]
    assert pigs[0] == 3 > pigs[1]


def test_a_bot_lets_people_see_the_night_first():
    room = room_at(START + f"{TRADE}; 1 set wood wood")
    mornings = (step(room, 0, str(move)) for move in room.table.legal_actions(0))
    morning = next(each for each in mornings if each.table.turn.asks == "draw")
    shown = sum(frame["seconds"] for frame in stage(morning, 0, room.table.moment)["beats"])
    [first] = morning.table.turn.seats
    assert shown < morning.receive(first, {"away": True}, 0).due < shown + 1


def test_babakobuta_ends_open_from_each_seat_s_own_side_and_the_straw_stays():
    games = (played_on(Table("babakobuta", seed=seed), seed=seed) for seed in range(99))
    room = room_at(next(table for table in games if table.outcome.reason == "end.straw"))
    for seat in (0, 1):
        shown = stage(room, seat)
        assert "hidden" not in faces(shown["beats"][-1], "hands")
        assert shown["beats"][-1]["rows"][-1]["seat"] == seat
        assert "straw was counted" in shown["result"]["lines"][-2]


def test_the_result_says_what_decided_the_game(game):
    reasons = set()
    for seed in range(40):
        table = played_on(Table(game, seed=seed), seed=seed)
        *why, ending = stage(Room(table, 0))["result"]["lines"]
        assert ending.startswith("The game is over")
        if game.name == "babakobuta":
            assert "wolf came" in why[0]
            assert [" lost " in line for line in why[1:3]] == [True, True]
            reasons.add(table.outcome.reason)
        else:
            [reason] = re.findall("pointed|retorted|declared", why[0])
            assert [line.endswith("went out!") for line in why] == [False, True]
            reasons.add(reason)
    assert len(reasons) > 1
    given_up = played_on(Table(game, seed=1), 12).forfeit(1)
    assert stage(Room(given_up, 0))["result"]["lines"][:-1] == ["Seat 1 forfeited."]


def played_for_seat_0(room, until):
    room = room.receive(0, {"away": True}, 0)
    while not until(room):
        room = room.tick(room.due)
    return room


def test_someone_who_comes_back_is_told_what_was_played_for_them():
    room = step(room_at(START, bots={1: "random"}), 0, "draw 0")
    assert stage(room)["missed"] == {"moves": None, "lastGame": None}
    room = played_for_seat_0(room, lambda each: "0 set" in str(each.table.history[-1]))
    shown = stage(room)
    assert shown["missed"]["moves"] == "While you were away, the computer made 1 move for you."
    lines = [line["text"] for line in shown["story"]]
    left_off = lines.index("You left off here.")
    assert any(line.startswith("You drew") for line in lines[:left_off])
    assert lines[left_off + 1].startswith("The computer (for you) set")
    assert "missed" not in stage(room, None)


def test_someone_who_missed_a_game_s_end_is_told_their_place_until_they_move():
    room = Room(
        Table("bakabakashika", names=[*"ABCD"], seed=3), 0, dict.fromkeys((1, 2, 3), "easy")
    )
    over = played_for_seat_0(room, lambda each: each.table.outcome)
    place = over.table.outcome.ranks[0] + 1
    assert place > 1
    room = over.next_game(9999, names=[*"BACD"]).receive(1, {"away": False}, 9999)
    assert stage(room, 1)["missed"]["lastGame"] == {
        "moment": over.table.moment,
        "text": f"In game 1, you took place {place} of 4.",
    }
    while 1 not in room.table.turn.seats:
        room = room.tick(room.due)
    room = step(room, 1, str(room.table.legal_actions(1)[0]))
    assert stage(room, 1)["missed"]["lastGame"] is None


def test_when_time_runs_out_it_says_what_was_done():
    room = room_at(POINTING, race_seconds=7)
    shown = stage(room.tick(7), 0, room.table.moment)
    assert shown["notice"] == "Time ran out. Done for you: Do not point."
    assert room_at(START, race_seconds=7).due is None


def test_a_refusal_says_whether_a_press_was_late_or_early():
    def refusal(room, text, at):
        with pytest.raises(CardRulesError) as error:
            room.receive(0, message := {"step": text, "at": at}, 0)
        found = room.refusal(error.value, 0, "en", message)
        return found["step"], found["late"], found["early"]

    room = room_at(SCRAMBLING)
    at = room.table.moment
    assert refusal(step(room, 1, "take 0"), "take 0", at) == ("take 0", True, False)
    assert refusal(room, "take 30", at) == ("take 30", False, False)
    holding = step(step(room, 1, "point 2"), 0, "take 0")
    assert refusal(holding, "point 1", at) == ("point 1", False, True)


def test_a_record_in_mid_game_is_one_seat_s(game):
    room = Room(played_on(Table(game, seed=1), 9), 0)
    [seen] = records.loads_seen(room.record(1))
    assert (seen.seat, seen.view) == (1, room.table.view(1))
    with pytest.raises(CardRulesError, match="onlooker"):
        room.record(None)
    over = Room(played_on(room.table), 0)
    assert records.loads(over.record(1)) == records.loads(over.next_game(0).record(None))


def test_a_seat_that_starts_afresh_sees_whose_discards_still_lie_there():
    room = step(room_at(SCRAMBLING), 2, "take 3")
    assert stage(room)["beats"][0]["tags"] == {"field.2": "You", "field.4": "Seat 2"}
