"""Parties on a made-up clock, where anyone may come, go, or send anything at any time."""

import json
import secrets
from collections import defaultdict
from contextlib import suppress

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

from cardrules import CardRulesError
from cardrules.rooms._guest_list import GuestList
from cardrules.rooms._party import Party
from cardrules.rooms._seating import Settings
from cardrules.web import _hosted
from cardrules.web._hosted import Stored, restored, snapshot_of
from tests.support.planting import plant

# The times that the docs state, in seconds.
KEPT, NOTICE = 600, 30
MOST_LINES = 12  # between moves. The server's own limit is too many for a short run to reach
NAMES = ["Ann", "Bo", "Cy", "Di"]
KEYS = st.sampled_from([f"key-{name}" for name in NAMES])
MESSAGES = st.sampled_from(
    [
        *({kind: True} for kind in ("start", "stand", "afresh", "next", "away", "forfeit", "junk")),
        *({"remove": name} for name in NAMES),
        *({"claim": name} for name in NAMES),
        {"away": False},
        {"sit": "Someone else"},
        {"start": True, "stand": True},
    ]
)


class Evening(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(["babakobuta", "bakabakashika"]),
        seconds=st.sampled_from([None, 30]),
        is_lasting=st.booleans(),
        first=st.lists(KEYS, unique=True, max_size=3),
        has_begun=st.booleans(),
    )
    def open(self, game, seconds, is_lasting, first, has_begun):
        self.party = Party(Settings(game, {}, "random", seconds, "en", is_lasting))
        self.now, self.started = 0.0, 0.0
        self.text = snapshot_of(self.party)
        self.stored = Stored(self.party, 0)
        self.moves = 0
        self.came = {}
        self.last_seen = defaultdict(float)  # by key: when they last moved, or ended a visit
        self.has_left = set()  # by their own word
        for key in first:
            self.sit(key)
        if first and has_begun:
            self.send(first[0], {"start": True})

    def become(self, party, stores=True):
        before, self.party = self.party, party
        self.moves += party.table is not before.table
        if party is not before and (stores or party.table is not before.table):
            part, self.stored = self.stored.with_change(party)
            self.text += part
        for key in ("key-Ann", None):
            if not party.has_news(key, before):
                assert self.news(party, key) == self.news(before, key)
        if before.is_in_play and party.is_in_play and party.table.previous == before.table.previous:
            assert [each.key for each in party.players] == [each.key for each in before.players], (
                "a seat changed hands in mid-game"
            )
        assert "key-" not in json.dumps(self.news(party, "key-Bo"))

    def news(self, party, key):
        return party.news(key, None, lang=None)

    def players(self):
        return [each.key for each in self.party.players]

    def is_held(self):
        """Whether some player of the present game still has a claim to it."""
        return any(
            key not in self.has_left
            and self.party.guest(key).sits
            and (self.now < self.last_seen[key] + KEPT or self.is_thinking(key))
            for key in self.players()
        )

    def is_thinking(self, key):
        return key in self.party.present and self.party.settings.seconds is not None

    def send(self, key, message):
        self.come(key)
        before, is_held = self.party, self.is_held()
        try:
            self.become(before.receive(key, message, self.now))
        except CardRulesError as error:
            json.dumps(before.refusal(error, key, "ja", message))
            return
        after = self.party
        if after is before:  # it was taken, so what it asks for must already be so
            assert message.keys() <= {"sit", "stand", "away", "next", "remove", "claim"}
            warned = [each.name for each in after.guests if each.key in after.notices]
            assert "remove" not in message or message["remove"] in warned
        if "stand" in message:
            self.has_left.add(key)
        elif after is not before and after.guest(key) and after.guest(key).sits:
            self.has_left.discard(key)
        if before.seat(key) is None and before.is_in_play and is_held and "allow" not in message:
            one, other = (
                (each.room, each.players, [each.notices.get(p.key) for p in each.players])
                for each in (before, after)
            )
            assert one == other, "someone with no seat changed the game"
        if after.group != before.group:
            for guest in before.guests:
                if guest.played and guest.sits and guest.key not in self.has_left:
                    is_long_ago = self.now >= self.last_seen[guest.key] + KEPT
                    assert is_long_ago, "the table was not free"
                    assert guest.key not in before.present, "the table was not free"

    @rule(key=KEYS)
    def come(self, key):
        if key not in self.party.present:
            self.came[key] = self.now
            self.become(self.party.arrive(key, self.now), stores=False)

    @rule(key=KEYS)
    def go(self, key):
        if key in self.party.present:
            if (
                self.now >= self.came[key] + 30
                and self.party.guest(key)
                and self.party.guest(key).sits
            ):
                self.last_seen[key] = self.now
            self.become(self.party.leave(key, self.now), stores=False)

    @rule()
    def every_phone_drops(self):
        for key in self.players():
            self.go(key)

    @rule(key=KEYS)
    def sit(self, key):
        self.send(key, {"sit": key.removeprefix("key-")})

    @rule(key=KEYS, name=st.sampled_from(NAMES))
    def sit_under_any_name(self, key, name):
        self.send(key, {"sit": name})

    @invariant()
    def no_two_guests_have_one_name_and_so_one_seat(self):
        names = [each.name for each in self.party.guests]
        assert len(set(names)) == len(names)

    @rule(key=KEYS, message=MESSAGES)
    def say(self, key, message):
        self.send(key, message)

    @rule(key=KEYS, name=st.sampled_from(NAMES), judge=KEYS, is_allowed=st.booleans())
    def claim_a_place(self, key, name, judge, is_allowed):
        self.send(key, {"claim": name})
        for claim in self.party.claims:
            self.send(judge, {"allow" if is_allowed else "deny": claim.number})

    @rule(key=KEYS)
    def try_everything_as_a_passer_by(self, key):
        if self.party.seat(key) is None:
            self.sit(key)
            for message in ({"afresh": True}, *({"remove": n} for n in NAMES), {"start": True}):
                self.send(key, message)

    @rule(key=KEYS)
    def fidget(self, key):
        for _ in range(MOST_LINES):
            self.sit(key)
            self.send(key, {"stand": True})

    @rule(key=KEYS)
    def move(self, key):
        news = self.news(self.party, key)
        for step in news.get("legal", [])[:1]:
            self.send(key, {"step": step, "at": news["moment"]})
            self.last_seen[key] = self.now

    @rule(seconds=st.sampled_from([1, 29, 31, 125, KEPT - 40, KEPT + 1]))
    def wait(self, seconds):
        end = self.now + seconds
        has_nobody_playing = self.party.present.keys().isdisjoint(self.players())
        was_in_play, table = self.party.is_in_play, self.party.table
        while self.party.present and (due := self.party.due) is not None and due <= end:
            self.now = max(self.now, due)
            self.become(self.party.tick(self.now))
        self.now = end
        if was_in_play and has_nobody_playing:
            assert self.party.table == table, "the game went on with none of its players there"

    @rule()
    def restart(self):
        before = self.party
        self.party, self.stored = restored(self.text, {}, self.now, self.now)
        assert self.party.table == before.table
        # Only a minute is promised to someone whose last act was not stored.
        for key in self.last_seen:
            self.last_seen[key] = min(self.last_seen[key], self.now - KEPT + 60)

    @invariant()
    def what_is_stored_grows_only_with_what_was_played(self):
        assert self.text.count("\n") <= (self.moves + 1) * (MOST_LINES + 5)

    @rule(key=KEYS)
    def whoever_is_present_can_reach_a_next_game(self, key):
        """On a copy, where everyone else does nothing more. A player gives the present game up."""
        since = now = self.now
        party = self.party.arrive(key, now)
        name = party.guest(key).name if party.guest(key) else "Newcomer"
        party = party.receive(key, {"sit": name}, now)
        if party.is_in_play and party.seat(key) is not None:
            party = party.receive(key, {"forfeit": True}, now)
        if party.room is None:  # each idle guest who sat down earlier gets notice in turn
            limit = NOTICE * (len(NAMES) - 1)
        else:
            limit = KEPT if party.seat(key) is None else NOTICE
        first = party.table and (party.group, len(party.table.records))
        while True:
            told = self.news(party, key)["party"]
            messages = [{"remove": each} for each in told["removes"]]
            for message in (*messages, {"next": True}, {"start": True}):
                with suppress(CardRulesError):
                    party = party.receive(key, message, now)
            if party.table and (party.group, len(party.table.records)) != first:
                return
            assert party.due is not None, "it waits for ever"
            now = max(now, party.due)
            if party.is_in_play and party.room.due is not None:  # it is being played to its end
                since = now
            assert now <= since + limit + 1e-6, "it took too long"
            party = party.tick(now)


def run(**more):
    budget = settings(max_examples=settings().max_examples, stateful_step_count=20, **more)
    run_state_machine_as_test(Evening, settings=budget)


@pytest.fixture(autouse=True)
def few_lines_and_one_deal(monkeypatch):
    monkeypatch.setattr(secrets, "token_hex", lambda length: "0" * 2 * length)
    monkeypatch.setattr(_hosted, "MOST_LINES_BETWEEN_MOVES", MOST_LINES)


def test_parties():
    run()


@pytest.mark.parametrize(
    ("function", "old", "new", "complaint"),
    [
        (GuestList.keeps_a_place, "self.is_recent(guest) or ", "False and ", "no seat|not free"),
        (GuestList.why_not_remove, "self.is_in_play or ", "", "no seat"),
        (
            GuestList.is_awaited,
            "return seat is not None and",
            "return False and",
            "too long|for ever",
        ),
        (Party._with_presence, "room.leave(None", "room.arrive(None", "none of its players"),
        (Party._with_claims_met, "self.is_in_play and", "False and", "changed hands"),
        (Stored.with_change, "not is_a_move and", "False and", "count"),
    ],
)
def test_the_machine_catches_a_fault_in_each_property(monkeypatch, function, old, new, complaint):
    plant(monkeypatch, function, old, new)
    with pytest.raises(AssertionError, match=complaint):
        run(phases=[Phase.generate], report_multiple_bugs=False)
