"""Rooms on a made-up clock, with junk, duplicates, absences and restores at any moment.

Each has a twin, in which all that seat 0 cannot see is drawn afresh. For as long as the two games
look alike to that seat, it must get the same news at the same times.
"""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from jsonschema import Draft202012Validator

from cardrules import CardRulesError, Table, rooms, testing
from cardrules.records import SeatRecord
from cardrules.rooms import Room, _stage_news, _timing
from tests.support.planting import plant

SEATS = st.integers(0, 7)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=9)
    | st.just("flip 0"),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["step", "at", "next", "away"]), inner)
    ),
    max_leaves=4,
)


@cache
def validator(name):
    return Draft202012Validator({"$ref": "#/$defs/News", "$defs": rooms.json_schema(name)["$defs"]})


class Hosting(RuleBasedStateMachine):
    game = None

    @initialize(
        data=st.data(),
        seconds=st.sampled_from([None, 1, 30]),
        bots=st.sets(st.integers(1, 3)),
        bots_wait=st.booleans(),
    )
    def start(self, data, seconds, bots, bots_wait):
        record = data.draw(
            testing.histories(
                self.game,
                {"players": [2, 3, 4]} if "players" in self.game.rules.option_names else None,
                max_steps=30,
            )
        )
        twin = SeatRecord.of(record, 0).sample(Random(0))
        names = {seat: "easy" for seat in bots if seat < record.options.players}
        self.now, self.bots_wait = 0.0, bots_wait
        self.room, self.twin = (
            Room(Table.from_records(each, seed=1), 0, names, seconds, bots_wait=bots_wait)
            for each in (record, twin)
        )
        self.stored, self.text, self.sent = self.room, self.room.snapshot(), []
        self.drop_a_twin_that_shows()

    def drop_a_twin_that_shows(self):
        if self.twin and self.twin.table.match_log(0) != self.room.table.match_log(0):
            self.twin = None

    def do(self, change):
        before, twin_before = self.room, self.twin
        try:
            self.room = change(before)
        except CardRulesError as error:
            json.dumps(before.refusal(error, 0, "ja"))
        if self.twin:
            try:
                self.twin = change(self.twin)
            except CardRulesError:
                self.twin = self.twin if self.room is before else None
        if self.room is before and self.twin is not twin_before:
            self.twin = None
        self.drop_a_twin_that_shows()
        if self.twin:
            assert self.twin.has_news(0, twin_before) == self.room.has_news(0, before)
        for seat in (0, None):
            if not self.room.has_news(seat, before):
                assert self.room.news(seat) == before.news(seat)
        self.part = self.room.snapshot(since=self.stored)
        self.stored, self.text = self.room, self.text + self.part

    def send(self, seat, message):
        self.sent.append((seat, message))
        self.do(lambda room: room.receive(seat, message, self.now))

    @rule(seconds=st.floats(0, 40))
    def wait(self, seconds):
        self.now += seconds

    @rule(times=st.integers(1, 4))
    def tick(self, times):
        for _ in range(times):
            if (due := self.room.due) is not None:
                before, self.now = self.room, max(self.now, due)
                self.do(lambda room: room.tick(self.now))
                # Only waiting bots' early look can pass unseen, and it is taken once.
                assert self.room.has_news(None, before) or self.room.due != due
                self.twins_agree()

    @rule(rng=st.randoms(use_true_random=False), times=st.integers(1, 5))
    def play(self, rng, times):
        for _ in range(times):
            table = self.room.table
            phase = table.state.race or table.state
            if seats := rng.choice([phase.seats, table.turn.seats]):
                seat = rng.choice(seats)
                legal = table.legal_actions(seat) or table.game.legal_actions(phase, seat)
                self.now += 0.25
                self.send(seat, {"step": str(rng.choice(legal)), "at": table.moment})

    @rule(
        seat=SEATS,
        message=JUNK
        | st.sampled_from([{"away": True}, {"away": False}, {"next": True}, {"forfeit": True}]),
    )
    def say(self, seat, message):
        self.send(seat % (self.room.table.options.players + 1), message)

    @rule(back=st.integers(1, 5))
    def repeat(self, back):
        if len(self.sent) >= back:
            self.send(*self.sent[-back])

    @rule(seat=SEATS | st.none(), comes=st.booleans())
    def come_or_go(self, seat, comes):
        seat = seat and seat % self.room.table.options.players
        self.do(lambda room: (room.arrive if comes else room.leave)(seat, self.now))

    @rule(lost=st.floats(0, 1000), twice=st.booleans())
    def restart(self, lost, twice):
        self.do(lambda room: room.arrive(None, self.now).leave(None, self.now))
        before, due = self.room, self.room.due
        self.now += lost
        self.stored = self.room = Room.restore(self.text + (self.part if twice else ""), self.now)
        self.twin = self.twin and Room.restore(self.twin.snapshot(), self.now)
        self.text += self.room.snapshot(since=self.room)
        assert self.room == before
        assert self.room.due == (None if due is None else pytest.approx(due + lost))

    @rule()
    def keep_nothing_in_memory(self):
        before = self.room
        self.stored = self.room = Room.restore(self.text)
        assert (self.room, self.room.due) == (before, before.due)
        for now in (None, self.now):
            assert self.room.news(0, lang="en", now=now) == before.news(0, lang="en", now=now)

    @invariant()
    def twins_agree(self):
        if self.twin:
            assert self.twin.due == self.room.due
            assert self.twin.news(0, lang="en") == self.room.news(0, lang="en")
        if self.twin and not self.room.table.outcome:  # a game may end with its cards turned up
            for since in (None, max(0, self.room.table.moment - 2)):
                assert self.twin.news(0, since, stage=True) == self.room.news(0, since, stage=True)

    @invariant()
    def nothing_waits_for_ever(self):
        news = self.room.news(0, max(0, self.room.table.moment - 1), lang="ja")
        kept = [
            news["seats"][seat]["bot"] or news["seats"][seat]["away"]
            for seat in self.room.table.turn.seats
        ]
        # Bots that wait do so only for as long as a person has something to do.
        is_for_a_bot = any(kept) and (all(kept) or not self.bots_wait)
        if not news["paused"] and (is_for_a_bot or news["left"] is not None):
            assert self.room.due is not None

    def teardown(self):
        if hasattr(self, "room"):
            validator(self.game.name).validate(
                self.room.news(0, max(0, self.room.table.moment - 3), lang="en", picture=True)
            )


def run(game, **more):
    budget = settings(max_examples=settings().max_examples // 3, stateful_step_count=20, **more)
    run_state_machine_as_test(type("Machine", (Hosting,), {"game": game}), settings=budget)


def test_rooms(game):
    run(game)


def test_a_pace_that_depends_on_the_cards_is_caught(game, monkeypatch):
    plant(monkeypatch, _timing.Timing.bot_due, "seat, since is None)", "seat, repr(table.state))")
    with pytest.raises((AssertionError, ExceptionGroup)):
        run(game, phases=[Phase.generate])


def test_a_stage_that_draws_a_secret_is_caught(game, monkeypatch):
    plant(
        monkeypatch,
        _stage_news.StageNews._afresh,
        "Frame(self.view,",
        "Frame(game.reveal(table.state),",
    )
    with pytest.raises((AssertionError, ExceptionGroup)):
        run(game, phases=[Phase.generate])
