"""No one client can keep the others out, hold them up or fill the disk."""

import json
import resource
import socket
import threading
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardrules.web import Limits, _client, _throttle
from cardrules.web._hosted import MOST_LINES_BETWEEN_MOVES
from tests.support.clients import as_guest, hear, is_played, say, served, to_move, until


def sitting(server, path, name):
    client = server.connect(as_guest(path, name))
    say(client, sit=name)
    hear(client, lambda news: news["party"]["you"] == name)
    return client


def test_onlookers_keep_out_neither_a_player_nor_a_friend_who_is_new(site):
    server = site(limits=Limits(connections=3))
    path = server.paths(game="babakobuta", party=True)[None]
    sitting(server, path, "Ann").close()
    onlookers = []
    for number in range(3):
        hear(client := server.connect(as_guest(path, f"x{number}") if number else path))
        onlookers.append(client)
    assert hear(server.connect(as_guest(path, "Ann")))["party"]["you"] == "Ann"
    sitting(server, path, "Bo")
    with pytest.raises(ConnectionClosed, match="too many connections"):
        hear(onlookers[0], lambda news: False)
    assert hear(onlookers[1], lambda news: len(news["party"]["guests"]) == 2)


def test_an_onlooker_may_send_less_than_a_player(site):
    server = site()
    paths = server.paths(game="babakobuta", seconds=None)
    for seat, is_limited in ((0, False), (None, True)):
        client = server.connect(paths[seat])
        for _ in range(28):
            client.send("junk")
        errors = [hear(client, lambda news: "error" in news)["error"] for _ in range(28)]
        assert any("too many" in error for error in errors) == is_limited


def test_requests_for_qr_codes_take_one_thread_and_their_room_s_turn(site, monkeypatch):
    asked, go_on = [], threading.Event()
    monkeypatch.setattr(
        _client, "_qr_code", lambda link: (asked.append(link), go_on.wait(60), link)[-1]
    )
    server = site()
    crowded = server.paths(game="babakobuta", seconds=None)[None]
    for number in range(40):
        hear(client := server.connect(crowded))
        say(client, qr=str(number))
    hear(ours := server.connect(server.paths(game="babakobuta", party=True)[None]))
    say(ours, qr="ours")
    bots = server.connect(server.paths(game="babakobuta", bots=[0, 1])[None])
    assert hear(bots)["moment"] < hear(bots)["moment"]
    assert is_played(*to_move(server, server.paths(game="babakobuta")))
    assert asked == ["0"]
    go_on.set()
    assert hear(ours)["qr"] == asked[1] == "ours"


def test_a_throttle_rests_three_times_as_long_as_it_has_worked(monkeypatch):
    rests, used = [], iter([0, 2, 2, 3])
    monkeypatch.setattr(_throttle, "thread_time", lambda: next(used))
    monkeypatch.setattr(_throttle, "monotonic", lambda: 100)
    monkeypatch.setattr(_throttle, "sleep", rests.append)
    throttle = _throttle.Throttle("test")
    assert ([throttle._paced(lambda: 7) for _ in range(2)], rests) == ([7, 7], [0, 6])


def stored_after(server, path, messages):
    """How many lines the room's snapshot then has."""
    with server.connect(path) as client:
        for message in messages:
            say(client, **message)
        say(client, record=True)
        hear(client, lambda news: "record" in news)
    store = server.host.storing.store
    until(lambda: not server.host.live)
    return store.load(store.find(path)[0]).count("\n")


def test_what_changes_nothing_is_not_stored_and_leaves_the_room_unplayed(site):
    server = site(limits=Limits(idle_seconds=0))
    path = server.paths(game="babakobuta", seconds=None)[0]
    assert stored_after(server, path, [{"away": False}] * 50) == 2
    assert server.host.storing.store.drop_unplayed(10**9, ()) == 1


def test_only_so_much_is_stored_between_two_moves_even_over_reloads(site):
    server = site(limits=Limits(idle_seconds=0))
    path = server.paths(game="babakobuta", seconds=None)[0]
    stored_after(server, path, [{"forfeit": True}])
    fidgeting = [{"away": True}, {"away": False}] * MOST_LINES_BETWEEN_MOVES
    lines = [stored_after(server, path, fidgeting) for _ in range(2)]
    assert lines == [4 + MOST_LINES_BETWEEN_MOVES] * 2


def test_a_client_that_never_reads_is_dropped_with_little_kept_for_it(site, monkeypatch):
    monkeypatch.setattr(_client, "_TO_READ", 0.5)
    monkeypatch.setattr(_client, "_qr_code", lambda link: sent.append(link) or "x" * 2**20)
    sent = []
    server = site()
    paths = server.paths(game="babakobuta", seconds=None)
    line = socket.create_connection(("127.0.0.1", int(server.address.split(":")[1])))
    deaf = server.connect(
        paths[0], sock=line, max_queue=1, max_size=None, compression=None, close_timeout=0
    )
    watcher = server.connect(paths[None])
    hear(watcher, lambda news: news["seats"][0]["present"])
    for _ in range(200):
        say(deaf, qr="x")
    hear(watcher, lambda news: not news["seats"][0]["present"])
    assert len(sent) < 50


@pytest.mark.parametrize(("hard", "is_full"), [(400, False), (100, True)])
def test_few_open_files_are_raised_or_else_a_client_is_told(tmp_path, hard, is_full):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, hard))

    with served(tmp_path / "db", preexec_fn=few_files) as (_, address), ExitStack() as stack:
        reasons = set()
        for _ in range(120):
            client = stack.enter_context(connect(f"{address}/new", proxy=None))
            try:
                client.send("{}")
                assert "error" in json.loads(client.recv(60))
            except ConnectionClosed as closed:
                reasons.add(closed.rcvd.reason)
    assert reasons == ({"The server has too many connections."} if is_full else set())


def test_a_low_rate_still_allows_one_and_a_rate_of_none_is_refused_in_words(site):
    server = site(limits=Limits(new_rooms_a_second=0.1, onlooker_messages_a_second=0))
    client = server.connect(server.paths(game="babakobuta")[None])
    say(client, record=True)
    assert "0 a second" in hear(client, lambda news: "error" in news)["error"]
