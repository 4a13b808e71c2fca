"""Friends round one link, on a made-up clock."""

import json
from random import Random

import pytest
from attrs import evolve

from cardrules import CardRulesError, records
from cardrules.rooms._guests import KEPT
from cardrules.rooms._party import NOTICE, NOTICE_IN_A_GAME, Party
from cardrules.rooms._party_snapshots import earlier_record, party_snapshot, restored_party
from cardrules.rooms._seating import Settings


def party(*names, game="bakabakashika", **options):
    """Each guest's key is its name in lower case."""
    value = Party(Settings(game, options, "easy", None, "en"))
    for name in names:
        value = sat(value, name)
    return value


def sat(value, name):
    return value.arrive(name.lower(), 0).receive(name.lower(), {"sit": name}, 0)


def begun(value):
    return value.receive(value.guests[0].key, {"start": True}, 0)


def news(value, key, since=None):
    return value.news(key, since, lang="en", stage=True)


def rematch(value, *keys):
    value = value.receive(keys[0], {"forfeit": True}, 0)
    for key in keys:
        value = value.receive(key, {"next": True}, 0)
    return value


def test_bots_fill_the_empty_seats_and_the_table_grows_for_friends():
    assert begun(party("Ann", "Pine", players=4)).table.names == ("Ann", "Pine", "Maple", "Plum")
    assert begun(party("A", "B", "C", players=2)).table.names == ("A", "B", "C")


def test_the_first_who_is_here_starts():
    lobby = party("Ann", "Bo")
    for key in ("bo", "stranger", None):
        with pytest.raises(CardRulesError, match="sat down first" if key == "bo" else "no seat"):
            lobby.receive(key, {"start": True}, 0)
    assert lobby.leave("ann", 0).receive("bo", {"start": True}, 0).table


def test_a_latecomer_watches_and_takes_a_bot_s_seat_in_the_next_game():
    playing = sat(begun(party("Ann", players=3)), "Bo")
    assert news(playing, "bo")["view"] == news(playing, None)["view"]
    again = rematch(playing, "ann")
    assert again.table.names == ("Ann", "Maple", "Bo")
    assert news(again, "bo")["view"]["seat"] == 2
    first_game = slice(playing.table.moment)
    assert news(again, "bo", 0)["log"][first_game] == news(again, None, 0)["log"][first_game]


def test_a_latecomer_does_not_cancel_a_bot_s_title():
    value = sat(begun(party("Ann", players=2)), "Bo")
    again = rematch(value, "ann")
    assert (again.table.names, again.table.options.genius) == (("Ann", "Maple", "Bo"), 1)


def test_where_seats_are_short_the_loser_makes_way():
    first = begun(party("Ann", "Bo", "Cy", game="babakobuta"))
    second = rematch(first, "ann", "bo")
    assert [each.table.names for each in (first, second)] == [("Ann", "Bo"), ("Bo", "Cy")]


def test_someone_who_waits_is_not_left_waiting_for_players_who_have_gone():
    value = sat(begun(party("Ann", players=2)), "Bo").receive("ann", {"stand": True}, 0)
    while value.due is not None:
        value = value.tick(value.due)
    assert news(value, "bo")["party"]["starts"]
    again = value.receive("bo", {"start": True}, 9999)
    assert again.table.names == ("Maple", "Bo")
    assert "no rewards" in news(again, "bo")["stage"]["story"][-1]["text"]


@pytest.mark.parametrize("name", ["ann", " Ａｎｎ ", "Ann\ufe0f", "A\u200dnn\u3164", "Maple"])
def test_a_name_is_nobody_else_s_even_once_they_have_left(name):
    value = begun(party("Ann", "Bo", players=3)).receive("ann", {"stand": True}, 0)
    with pytest.raises(CardRulesError, match="name"):
        value.receive("new", {"sit": name}, 0)


@pytest.mark.parametrize(
    "name",
    [
        *["", "\u200b", "\u3164", "\uffa0 \u2800", "\u0301", "\u200d\ufe0f", "x" * 21],
        *["a\x00", "Kai\ud83d", "\u202eoB", "a" + "\u200d" * 300, "You", " ｙｏｕ", "あなた"],
    ],
    ids=ascii,
)
def test_a_name_must_be_readable_and_not_be_taken_for_the_reader(name):
    with pytest.raises(CardRulesError, match="name"):
        party().receive("new", {"sit": name}, 0)


@pytest.mark.parametrize(
    "name",
    [
        "Rin\U0001f469\u200d\U0001f373",
        "علی\u200cرضا",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # a flag
        "\U0001fae9",  # an emoji that is newer than some Pythons
        "葛\U000e0100城",
        "नमस्ते",
    ],
    ids=ascii,
)
def test_a_name_may_be_in_any_script_and_is_kept_as_typed(name):
    value = begun(party().arrive("new", 0).receive("new", {"sit": name}, 0))
    assert records.loads_seen(value.record("new"))[0].header.names[0] == name


@pytest.mark.parametrize("key", ["bo", "new"])
def test_whoever_takes_a_forgotten_guest_s_name_does_not_share_a_seat_with_them(key):
    lobby = party("Ann", "Bo").leave("ann", 0).arrive(key, KEPT)
    value = lobby.receive(key, {"sit": "Ann"}, KEPT).receive("bo", {"start": True}, KEPT)
    assert value.seat(key) is not None
    assert news(value.arrive("ann", KEPT), "ann")["view"]["seat"] is None


def test_a_player_s_new_name_is_refused_in_words():
    with pytest.raises(CardRulesError, match="played here as 'Ann'"):
        begun(party("Ann")).receive("ann", {"sit": "Anna"}, 0)


def test_the_leader_may_free_the_name_of_someone_who_never_played():
    lobby = party("Ann", "Bo")
    with pytest.raises(CardRulesError, match="away, or is being waited for"):
        lobby.receive("ann", {"remove": "Bo"}, 0)
    freed = lobby.leave("bo", 0).receive("ann", {"remove": "Bo"}, 0)
    assert freed.receive("phone", {"sit": "Bo"}, 0).guests[1].key == "phone"


def test_a_screen_on_the_wall_does_not_keep_the_clock_running():
    assert begun(party("Ann")).arrive("wall", 0).leave("ann", 0).room.due is None


@pytest.mark.parametrize("seed", range(4))
def test_an_evening_of_comings_goings_and_restarts(game, seed):
    rng, now = Random(seed), 0
    keys = [f"secret-{letter}" for letter in "abcd"]
    value = stored = party(game=game.name)
    text = party_snapshot(value)
    for _ in range(250):
        key = rng.choice(keys)
        seen = value.news(key, None, lang=None)
        moves = [{"step": step, "at": seen["moment"]} for step in seen.get("legal", ())]
        others = ["start", "start", "next", "next", "stand", "forfeit"]
        messages = [{"sit": key[-1]}, {rng.choice(others): True}, *moves[:3]]
        before = value
        now += rng.choice((0.1, 3, 40))
        try:
            match rng.randrange(12):
                case 0:
                    value = value.leave(key, now)
                case 1:
                    value = value.tick(now)
                case _:
                    value = value.arrive(key, now).receive(key, rng.choice(messages), now)
        except CardRulesError as error:
            json.dumps(value.refusal(error, key, "ja", None))
        shown = value.news(key, None, lang=None)
        assert value.has_news(key, before) or shown == seen
        assert "secret-" not in json.dumps(shown)
        if "view" in shown and shown["view"]["seat"] is not None:
            assert value.table.names[shown["view"]["seat"]] == key[-1]
        text += party_snapshot(value, stored)
        stored = value
        if rng.random() < 0.03:
            stored = restored_party(text, now)
            assert (stored.guests, stored.table) == (value.guests, value.table)
            value = stored
    assert value.table.previous


def lasting(value):
    return evolve(value, settings=value.settings._replace(reused=True))


def test_a_lasting_table_is_free_only_once_its_group_has_long_gone():
    friends = begun(party("Ann", "Bo")).leave("bo", 40).leave("ann", 50)
    cafe = lasting(friends)
    for kept, now in ((cafe, 49 + KEPT), (cafe.arrive("ann", 60), 9999), (friends, 9999)):
        with pytest.raises(CardRulesError, match="10 minutes"):
            kept.receive(None, {"afresh": True}, now)
    later = begun(sat(cafe.receive(None, {"afresh": True}, 50 + KEPT), "ANN"))
    text = party_snapshot(cafe) + party_snapshot(later, cafe)
    assert restored_party(text, 0).table == later.table != cafe.table
    assert later.table.names[0] == "ANN"


def test_a_phone_that_wakes_now_and_then_does_not_keep_the_table():
    cafe = lasting(begun(party("Ann"))).leave("ann", 0).arrive("ann", 500).leave("ann", 501)
    later = sat(cafe, "Bo").receive("bo", {"start": True}, KEPT)
    assert [record.names[0] for record in later.table.records] == ["Bo"]
    assert records.loads_seen(earlier_record(later, "ann"))[0].header.names[0] == "Ann"


def test_players_who_are_there_have_all_the_time_that_the_host_gave():
    thinking = party("Ann", "Bo", players=2)
    thinking = evolve(thinking, settings=thinking.settings._replace(seconds=3600))
    with pytest.raises(CardRulesError, match="until this one is over"):
        sat(begun(thinking), "Eve").receive("eve", {"start": True}, 3000)


def test_a_group_that_leaves_its_seats_frees_the_table_at_once():
    cafe = sat(lasting(begun(party("Ann"))), "Cy").receive("ann", {"stand": True}, 1)
    assert [each.name for each in cafe.receive("cy", {"afresh": True}, 1).guests] == ["Cy"]


def test_a_passer_by_cannot_free_a_table_by_removing_its_players():
    over = lasting(begun(party("Ann", "Bo"))).receive("ann", {"forfeit": True}, 0)
    for cafe in (lasting(begun(party("Ann", "Bo"))), over):
        waiting = sat(cafe.leave("ann", 0).leave("bo", 0), "Cy").tick(KEPT - 1)
        assert waiting.table == cafe.table
        for message in ({"remove": "Ann"}, {"start": True}, {"afresh": True}, {"forfeit": True}):
            with pytest.raises(CardRulesError):
                waiting.receive("cy", message, KEPT - 1)


def test_each_earlier_group_s_players_keep_their_record_and_get_no_other():
    cafe = lasting(party())
    text, records_of = party_snapshot(cafe), {}
    for name in ("Ann", "Bo", "Cy"):
        stored, cafe = cafe, begun(sat(cafe, name))
        records_of[name.lower()] = cafe.record(name.lower())
        cafe = cafe.receive(name.lower(), {"stand": True}, 0).receive(None, {"afresh": True}, 0)
        text += party_snapshot(cafe, stored)
    again = restored_party(text, 0)
    for value in (cafe, again, restored_party(party_snapshot(again), 0)):
        assert {key: earlier_record(value, key) for key in records_of} == records_of
        with pytest.raises(CardRulesError, match="no earlier group"):
            earlier_record(value, "di")


@pytest.mark.parametrize("restart", [1, KEPT - 1, 9000])
def test_a_restart_frees_no_table(restart):
    text = party_snapshot(lasting(begun(party("Ann"))))
    assert not restored_party(text, restart + 59, started=restart).is_deserted


def test_absence_counts_while_a_party_is_out_of_memory():
    text = party_snapshot(lasting(begun(party("Ann"))))
    assert restored_party(text, KEPT, started=0).is_deserted
    assert restored_party(text, 9060, started=9000).is_deserted


def test_guests_who_sat_and_left_neither_fill_the_party_nor_take_seats():
    value = party(*(f"G{number}" for number in range(40)))
    with pytest.raises(CardRulesError, match="40 people"):
        sat(value, "Zoe")
    for guest in value.guests:
        value = value.leave(guest.key, 0)
    value = sat(value, "Zoe").receive("zoe", {"start": True}, KEPT)
    assert value.table.names == ("Zoe", "Maple", "Pine", "Plum")


@pytest.mark.parametrize("idle", ["Ann", "Bo"])
def test_the_others_go_on_without_someone_who_has_walked_off(idle):
    [key] = {"ann", "bo"} - {idle.lower()}
    over = begun(party("Ann", "Bo", players=2)).receive(key, {"forfeit": True}, 0)
    asked = over.receive(key, {"next": True}, 0).receive(key, {"remove": idle}, 5)
    assert asked.has_news(idle.lower(), over.receive(key, {"next": True}, 0))
    assert asked.due == 5 + NOTICE
    assert idle not in asked.tick(asked.due).table.names
    in_time = asked.receive(idle.lower(), {"next": True}, 20).tick(5 + NOTICE)
    assert (in_time.table.names, in_time.notices) == (("Ann", "Bo"), {})


def test_in_a_game_a_move_answers_the_notice():
    value = begun(party("Ann", "Bo", players=2))
    slow, other = sorted(("ann", "bo"), key=lambda key: not news(value, key)["legal"])
    asked = value.receive(other, {"remove": slow}, 0)
    assert news(asked.tick(NOTICE_IN_A_GAME), other)["seats"][asked.seat(slow)]["away"]
    move = {"step": "call umashi", "at": value.table.moment}
    assert asked.receive(slow, move, 100).tick(NOTICE_IN_A_GAME).guest(slow).sits
