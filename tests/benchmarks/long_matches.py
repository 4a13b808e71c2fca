"""Whether the cost of a match, or of one game, grows faster than its length."""

import tracemalloc
from functools import partial

from cardrules import Table, bots, records
from cardrules.rooms import Room
from tests.benchmarks.timing import duration, interleaved, ratio, seconds
from tests.support.playing import played_on

SHORT, LONG = 20, 200  # games
FEW, MANY = 100, 50_000  # steps of one game


def match(games):
    table = played_on(Table("bakabakashika", names=[*"ABCD"], seed=2027))
    for seed in range(games - 1):
        table = played_on(table.next_game(), seed=seed)
    return table


def catch_up(room):
    news = {"more": True, "moment": 0}
    while news["more"]:
        news = room.news(0, news["moment"], lang="en")


def jobs(table):
    room = Room(table, 0)
    return {
        "Opening a room from its snapshot": partial(Room.restore, room.snapshot()),
        "Catching up on its whole log, with sentences": partial(catch_up, room),
        "The table element's first news": partial(room.news, 0, None, stage=True),
        "Downloading its record": partial(room.record, 0),
        "Downloading one seat's record, in mid-game": partial(room.next_game(0).record, 0),
        "Reading its record": partial(records.loads, room.record(0)),
    }


def matches():
    short, long = jobs(match(SHORT)), jobs(match(LONG))
    for what in short:
        few, many = seconds(short[what]), seconds(long[what])
        yield what, f"{duration(few)} for {SHORT} games, and {duration(many)} for {LONG}"


def idle(table, steps):
    for _ in range(steps):
        seat = table.turn.seats[0]
        table = table.play(seat, table.default_action(seat), at=table.moment)
        table.events(seat)
    return table


def steps(table):
    return idle(table, 100).moment - table.moment


def saves(table):
    for _ in range(100):
        stored, table = table, idle(table, 1)
        table.snapshot(since=stored)
    return 100


class Idle:
    def choose(self, view, log, legal, rng):
        assert log[-1]
        return next(each for each in legal if each.verb == legal[-1].verb)


def bot_moves(table):
    """Make a work that plays on from a table, whose log the bots have caught up with."""
    seated = dict.fromkeys(range(4), Idle())
    latest = [bots.let_play(table, seated, moves=20)]

    def work():
        latest[0] = bots.let_play(latest[0], seated, moves=10)
        return 10

    return work


def one_long_game():
    # Two tables, since two branches of one would keep replacing each other's cached log.
    early, late = (idle(Table("bakabakashika", seed=0), count) for count in (FEW, MANY))
    late.snapshot()
    for what, make in (
        ("A step", lambda table: partial(steps, table)),
        ("Storing a step", lambda table: partial(saves, table)),
        ("A bot's move", bot_moves),
    ):
        rates = interleaved({"early": make(early), "late": make(late)}, rounds=5, seconds=0.05)
        times = ratio(rates, "early", "late")
        yield f"{what}, {MANY:,} steps into one game", f"{times:.2f} times its cost at {FEW}"
    text = records.dumps(late.records)
    tracemalloc.start()
    records.loads(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield "Peak memory of reading that game's record", f"{peak / MANY:.0f} bytes a line"


def rows():
    yield from matches()
    yield from one_long_game()
