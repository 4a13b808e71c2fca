"""Taking one's place back from another browser."""

import pytest

from cardrules import CardRulesError, records
from cardrules.rooms._party_snapshots import party_snapshot, restored_party
from tests.rooms.test_party import begun, news, party, rematch, sat


def told(value, key):
    return news(value, key)["party"]


def claimed(value, name="Bo", key="new"):
    return value.arrive(key, 0).receive(key, {"claim": name}, 0)


@pytest.fixture
def flat_battery():
    """Bo has won a game, and has gone in the middle of the second."""
    return rematch(begun(party("Ann", "Bo", players=2)), "ann", "bo").leave("bo", 0)


def test_everyone_sees_a_claim_and_a_player_allows_it(flat_battery):
    asking = claimed(flat_battery, " bo")
    for key in ("ann", "new", None):
        assert told(asking, key)["claims"] == [{"number": 1, "name": "Bo", "allowed": False}]
        assert asking.has_news(key, flat_battery)
    assert (told(asking, "ann")["allows"], told(asking, "new")["allows"]) == ([1], [])
    over = asking.receive("ann", {"allow": 1}, 0).receive("ann", {"forfeit": True}, 0)
    assert (told(over, "new")["you"], told(over, "bo")["you"]) == ("Bo", None)
    assert news(over, "new")["standings"][0] | {"seat": 0} == {
        "name": "Bo",
        "seat": 0,
        "games": 2,
        "wins": 2,
        "points": 2,
    }
    waiting = over.receive("ann", {"next": True}, 0)
    assert waiting.table.outcome, "the next game must wait for Bo"
    playing = waiting.receive("new", {"next": True}, 0)
    assert playing.seat("new") == restored_party(party_snapshot(playing), 0).seat("new") == 1
    assert not playing.table.outcome


def test_a_player_who_allows_their_own_second_tab_sees_no_second_hand(flat_battery):
    allowed = claimed(flat_battery).receive("ann", {"allow": 1}, 0)
    assert news(allowed, "new")["view"] == news(allowed, None)["view"]
    assert len(records.loads(allowed.record("new"))) == 1  # only the game that is over
    assert news(allowed, "ann")["seats"][1]["away"]
    with pytest.raises(CardRulesError, match="no seat"):
        allowed.receive("new", {"away": False}, 0)


def test_a_stranger_cannot_allow_or_refuse_a_claim(flat_battery):
    asking = claimed(sat(flat_battery, "Eve"))
    for key, kind in (("eve", "allow"), ("eve", "deny"), ("new", "allow"), (None, "allow")):
        with pytest.raises(CardRulesError, match="who has played here"):
            asking.receive(key, {kind: 1}, 0)


def test_only_its_owner_can_give_up_the_place_of_someone_who_is_playing(flat_battery):
    asking = claimed(flat_battery.arrive("bo", 0))
    with pytest.raises(CardRulesError, match="only they can allow"):
        asking.receive("ann", {"allow": 1}, 0)
    assert told(asking.receive("bo", {"allow": 1}, 0), "ann")["claims"][0]["allowed"]
    assert told(asking.receive("bo", {"deny": 1}, 0), "new")["claim"] is None


def test_a_game_with_bots_goes_on_while_its_only_player_waits_for_their_place():
    value = claimed(begun(party("Bo", players=2))).receive("bo", {"allow": 1}, 0).leave("bo", 0)
    while not value.table.outcome:
        value = value.tick(value.due)
    assert value.seat("new") == 0


def test_someone_who_was_removed_or_has_yet_to_play_is_back_at_once(flat_battery):
    removed = flat_battery.receive("ann", {"remove": "Bo"}, 0).tick(200)
    later = removed.receive("ann", {"forfeit": True}, 200).receive("ann", {"next": True}, 200)
    assert "Bo" not in later.table.names
    for value in (later, party("Ann", "Bo").leave("bo", 0)):
        back = told(claimed(value).receive("ann", {"allow": 1}, 0), "new")
        assert (back["you"], back["sits"], back["claims"]) == ("Bo", True, [])


def test_a_claim_lapses_with_its_browser_and_its_number_is_never_given_again(flat_battery):
    again = claimed(claimed(flat_battery).leave("new", 0), key="stranger")
    with pytest.raises(CardRulesError, match="answered or withdrawn"):
        again.receive("ann", {"allow": 1}, 0)


@pytest.mark.parametrize(
    ("key", "name", "why"),
    [("ann", "Bo", "so keep it"), ("new", "Cy", "Nobody called"), (None, "Bo", "guest=KEY")],
)
def test_a_claim_that_cannot_be_met_is_refused(flat_battery, key, name, why):
    with pytest.raises(CardRulesError, match=why):
        claimed(flat_battery, name, key)


def test_the_times_that_are_left_count_down(flat_battery):
    warned = flat_battery.receive("ann", {"remove": "Bo"}, 0).leave("ann", 0)
    times = warned.news("new", None, lang="en", now=20)["party"]
    assert (times["notices"], times["free"]) == ({"Bo": 100}, 580)
