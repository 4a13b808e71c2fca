"""Friends round one link, on a made-up clock."""

import json
from random import Random

import pytest
from attrs import evolve

from cardrules import CardRulesError
from cardrules.web._party import Party
from cardrules.web._seating import Settings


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
        with pytest.raises(CardRulesError, match="no seat"):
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
    again = rematch(value.receive("ann", {"start": True}, 0), "ann")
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


@pytest.mark.parametrize("name", ["ann", " Ａｎｎ ", "Maple", "", "\u200b", "x" * 21, "a\x00"])
def test_a_name_is_nobody_else_s_even_once_they_have_left(name):
    value = begun(party("Ann", "Bo", players=3)).receive("ann", {"stand": True}, 0)
    with pytest.raises(CardRulesError, match="name"):
        value.receive("new", {"sit": name}, 0)


def test_the_leader_may_free_the_name_of_someone_who_never_played():
    lobby = party("Ann", "Bo")
    assert lobby.receive("ann", {"remove": "Bo"}, 0) == lobby
    freed = lobby.leave("bo", 0).receive("ann", {"remove": "Bo"}, 0)
    assert freed.receive("phone", {"sit": "Bo"}, 0).guests[1].key == "phone"


def test_a_screen_on_the_wall_does_not_keep_the_clock_running():
    assert begun(party("Ann")).arrive("wall", 0).leave("ann", 0).due is None


@pytest.mark.parametrize("seed", range(4))
def test_an_evening_of_comings_goings_and_restarts(game, seed):
    rng, now = Random(seed), 0
    keys = [f"secret-{letter}" for letter in "abcd"]
    value = stored = party(game=game.name)
    text = value.snapshot()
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
        text += value.snapshot(since=stored)
        stored = value
        if rng.random() < 0.03:
            stored = Party.restore(text, now)
            assert (stored.guests, stored.table) == (value.guests, value.table)
            value = stored
    assert value.table.previous


def test_only_a_reused_table_starts_afresh_and_only_once_its_group_has_gone():
    friends = begun(party("Ann"))
    cafe = evolve(friends, settings=friends.settings._replace(reused=True))
    for kept in (cafe, friends.leave("ann", 0)):
        with pytest.raises(CardRulesError):
            kept.receive("new", {"afresh": True}, 0)
    later = begun(sat(cafe.leave("ann", 0).receive("new", {"afresh": True}, 0), "ANN"))
    text = cafe.snapshot() + later.snapshot(since=cafe)
    assert Party.restore(text, 0).table == later.table != cafe.table
    assert later.table.names[0] == "ANN"
