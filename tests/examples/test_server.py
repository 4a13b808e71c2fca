"""The WebSocket example, with real clients on loopback."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as connect_now

from cardrules import Table, to_json
from examples import server
from spec.bakabakashika.run_ups import POINTING, THREE
from tests.support.playing import table_at


def stored(path, table, bots=(), seconds=60):
    """A database with one room, whose paths are /0, /1 and so on, and /None."""
    paths = {f"/{seat}": seat for seat in (*range(table.options.players), None)}
    with closing(server.Server(path).db) as db, db:
        plan = {"paths": paths, "bots": list(bots), "seconds": seconds}
        db.execute("INSERT INTO rooms VALUES (?)", [json.dumps(plan)])
        db.execute("INSERT INTO parts VALUES (1, ?)", [table.snapshot()])
    return path


@asynccontextmanager
async def hosted(path):
    ours = server.Server(path)
    with closing(ours.db):
        async with (
            asyncio.timeout(60),
            serve(ours.host, "127.0.0.1", 0, max_size=4096) as listening,
        ):
            yield ours, f"ws://127.0.0.1:{listening.sockets[0].getsockname()[1]}"


async def send(client, step, at):
    await client.send(json.dumps({"step": step, "at": at}))


async def racer(address, seat):
    """Answers at once, and sometimes drops its connection. Gives all that it was sent."""
    rng, heard, since = Random(seat), [], 0
    while True:
        async with connect(f"{address}?since={since}", proxy=None) as client:
            async for message in client:
                heard.append(news := json.loads(message))
                if "error" in news:
                    continue
                since = news["moment"]
                if news["view"]["outcome"]:
                    return heard
                if rng.random() < 0.05:
                    break
                if news["legal"]:
                    await send(client, rng.choice(news["legal"]), since)


def test_racing_clients_and_a_spectator_get_their_own_and_nothing_else(game, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "BOT_PAUSE", 0)

    async def play():
        async with hosted(tmp_path / "db") as (ours, host):
            async with connect(f"{host}/new", proxy=None) as client:
                await client.send(json.dumps({"game": game.name, "bots": [1]}))
                paths = json.loads(await client.recv())["paths"]
            heard = await asyncio.gather(
                *(racer(host + path, seat) for path, seat in paths.items())
            )
            return dict(zip(paths.values(), heard, strict=True)), ours.places[min(paths)][0].table

    heard, table = asyncio.run(play())
    assert set(heard) == {None, *range(table.options.players)} - {1}
    states = [None, *(step.state for step in table.records[0].replay())]
    for seat, messages in heard.items():
        told = [news for news in messages if "error" not in news]
        assert [events for news in told for events in news["log"]] == to_json(table.log(seat))
        assert all(news["clause"] for news in messages if "error" in news)
        for news in told:
            state, held = states[news["moment"]], news["held"]
            assert held is None or held.startswith(f"{seat} ")
            assert news["view"] == to_json(game.view(state, seat))
            assert news["legal"] == to_json(() if seat is None else game.legal_actions(state, seat))


def test_the_bytes_a_seat_gets_do_not_depend_on_its_own_backs(tmp_path):
    async def transcripts(deal):
        table = Table("bakabakashika", players=3, chance=[deal, "first 0"])
        async with hosted(stored(tmp_path / deal[2:], table)) as (_, host):
            clients = [await connect(f"{host}/{seat}", proxy=None) for seat in range(3)]
            heard = [[await client.recv()] for client in clients]
            for seat, step in [(0, "call shikashi"), *((seat, "discard 4") for seat in range(3))]:
                await send(clients[seat], step, json.loads(heard[seat][-1])["moment"])
                for messages, client in zip(heard, clients, strict=True):
                    messages.append(await client.recv())
            return heard

    deal = THREE.steps[0]
    twin = deal.replace("deal blue deer red", "deal red blue deer")
    ours, theirs = asyncio.run(transcripts(deal)), asyncio.run(transcripts(twin))
    assert [a == b for a, b in zip(ours, theirs, strict=True)] == [True, False, False]


JUNK = [
    "",
    "{",
    b"\xff\xfe\x00",
    "[" * 4000,
    "null",
    '{"game": "babakobuta", "bots": [5]}',
    '{"game": "babakobuta", "seconds": 1' + "0" * 400 + "}",
    '{"step": 7, "at": 6}',
    '{"step": "no-point", "at": "soon"}',
    '{"step": "no-point", "at": null}',
    '{"step": "no-point", "at": true}',
    '{"step": "0 no-point", "at": 6}',
    '{"step": "* first 0", "at": 6}',
    '{"step": "* forfeit 0", "at": 6}',
    '{"step": "no-point", "at": 0}',
    '{"next": true}',
    '{"game": "babakobuta", "options": {"seed": 1}}',
    '{"game": "babakobuta", "seconds": 1e999}',
]


def test_junk_changes_nothing(tmp_path):
    async def visit():
        async with hosted(stored(tmp_path / "db", table := table_at(POINTING))) as (ours, host):
            for path, more in (("/1", []), ("/None", ['{"forfeit": true}']), ("/new", [])):
                async with connect(host + path, proxy=None) as client:
                    assert path == "/new" or await client.recv()
                    for junk in JUNK + more:
                        await client.send(junk)
                        assert json.loads(await client.recv())["error"]
                    await client.send("x" * 5000)
                    with pytest.raises(ConnectionClosed):
                        await client.recv()
            for path in ("/1x", "/1?since=x"):
                async with connect(host + path, proxy=None) as stranger:
                    with pytest.raises(ConnectionClosed, match="No seat"):
                        await stranger.recv()
            assert [room.table for room, _ in ours.places.values()] == [table] * 4

    asyncio.run(visit())


def test_a_client_that_sends_junk_and_never_reads_is_soon_no_longer_read(tmp_path):
    async def flood(pest):
        for _ in range(100_000):
            await asyncio.wait_for(pest.send(" " * 4000 + "0"), 1)

    async def visit():
        async with hosted(stored(tmp_path / "db", table_at(POINTING))) as (ours, host):
            heard, room = [], ours.places["/0"][0]
            obey = room.obey

            def refuse_at_length(seat, request):
                """This fills the socket's buffers sooner than real refusals would."""
                if seat == 0:
                    heard.append(request)
                    raise ValueError("no " * 10_000)
                return obey(seat, request)

            room.obey = refuse_at_length
            pest = await connect(f"{host}/0", proxy=None, compression=None, max_queue=1)
            with pytest.raises(TimeoutError):
                await flood(pest)
            async with connect(f"{host}/1", proxy=None) as client:
                before = len(heard)
                await send(client, "no-point", json.loads(await client.recv())["moment"])
                assert json.loads(await client.recv())["log"][-1][0]["type"] == "declined"
            assert len(heard) == before
            pest.transport.abort()

    asyncio.run(visit())


def test_a_silent_seat_is_timed_out_and_a_forfeit_leads_to_the_next_game(tmp_path):
    async def visit():
        path = stored(tmp_path / "db", table_at(POINTING), seconds=0.1)
        async with hosted(path) as (_, host), connect(f"{host}/0", proxy=None) as client:
            while (news := json.loads(await client.recv()))["view"]["turn"]["asks"] != "take":
                pass
            await client.send('{"forfeit": true}')
            await client.send('{"next": true}')
            while "dealt" not in await client.recv():
                pass
            async with connect(f"{host}/1?since={news['moment']}", proxy=None) as late:
                log = json.loads(await late.recv())["log"]
            return [event["type"] for events in log for event in events]

    told = asyncio.run(visit())
    assert told.index("forfeited") < told.index("ended") < told.index("dealt")


@contextmanager
def running(path):
    command = [sys.executable, server.__file__, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip().removesuffix("/new")
        finally:
            process.kill()


def test_killed_in_mid_race_it_goes_on_with_nothing_lost_or_rolled_again(tmp_path):
    start = table_at(POINTING)
    before = [(0, "point 2"), (2, "point 1"), (1, "no-point")]  # the last two are held
    after = [(2, "no-retort")]  # so seat 2's point counts first, and its hand is scattered

    def play(host, moves):
        for seat, step in moves:
            with connect_now(f"{host}/{seat}", proxy=None) as client:
                client.send(json.dumps({"step": step, "at": json.loads(client.recv(60))["moment"]}))
                assert "error" not in json.loads(client.recv(60))

    path = stored(tmp_path / "db", start)
    for moves in (before, after):
        with running(path) as host:
            play(host, moves)
    for seat, step in before + after:
        start = start.play(seat, step)
    assert [step.verb for step in start.history[-3:]] == ["point", "scatter", "no-point"]
    ours = server.Server(path)
    with closing(ours.db):
        assert ours.places["/0"][0].table == start
