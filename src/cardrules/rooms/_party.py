"""Friends who share one link: they give their names, and a room is made round them.

Like a room, a party is a value with no I/O. `GuestList` says who may do what, and this does it.
"""

from functools import cached_property
from typing import Any, NamedTuple, Self

from attrs import evolve, field, frozen

from cardrules._core.errors import CardRulesError, UsageError, quoted
from cardrules._core.json_writing import Json
from cardrules._core.language import Message, Voice
from cardrules._table.table import Table, game_number
from cardrules.rooms._guest_list import NO_SEAT, GuestList, Notice
from cardrules.rooms._guests import KEPT, MOST_GUESTS, Claim, Guest, as_read, free_name
from cardrules.rooms._news import Refusal, refusal_of
from cardrules.rooms._party_news import about_the_game, times_left, told_to, told_to_all
from cardrules.rooms._room import MESSAGES as ROOM_MESSAGES
from cardrules.rooms._room import Room, people_of

MESSAGES = frozenset({"sit", "stand", "start", "remove", "afresh", "claim", "allow", "deny"})
# The seconds that an idle guest has to act, once someone has asked to go on without them.
NOTICE = 30.0
NOTICE_IN_A_GAME = 120.0
_SHORTEST_VISIT = 30.0  # seconds. A phone that wakes now and then must not keep a table for ever
_NO_KEY = Message("To sit down, connect with ?guest=KEY.")


@frozen
class Party(GuestList):
    """A guest list, with all that can happen to it and all that its guests are told."""

    group: int = 0  #: How many groups have had the table before.
    claims_made: int = field(default=0, eq=False)
    changes: int = field(default=0, eq=False)  #: To the guests, so that no two are stored alike.
    #: The groups that have had it, the oldest first.
    earlier: tuple["EarlierGroup", ...] = field(default=(), eq=False)

    # What happens.

    def receive(self, key: str | None, message: object, now: float) -> Self:
        """Take a guest's message. If it changes nothing, the party is this very one.

        The sender counts as `seen` only if everyone can see the change, so that a held answer stays
        secret.
        """
        before = self._at_time(now)
        after = before._received(key, message)
        if after.room is before.room and after._guests_state == before._guests_state:
            return self
        guest = after.guest(key)
        if guest and guest.sits and after.has_news(None, before):
            after = after._with_guest(evolve(guest, seen=after.now))
        return after._settled()

    @property
    def due(self) -> float | None:
        """When `tick` next has something to do, or `None`."""
        times = [each.seen + KEPT for each in self.guests if self.is_recent(each)]
        times += [notice.due for notice in self.notices.values()]
        if self.room and self.room.due is not None:
            times.append(self.room.due)
        return min(times, default=None)

    def tick(self, now: float) -> Self:
        """Do what is due: the room's moves, and taking the seats of those whose notice is up."""
        party = self._at_time(now)
        if party.room:
            party = party._moved_to(party.room.tick(party.now))._settled()
        for guest in party.guests:
            if guest.key in party.notices and party.notices[guest.key].due <= party.now:
                party = party._stood(guest)._settled()
        return party

    def arrive(self, key: str | None, now: float) -> Self:
        """Note that someone has connected."""
        party = self._at_time(now)
        return evolve(party, present={key: party.now} | self.present)._settled()

    def leave(self, key: str | None, now: float) -> Self:
        """Note that someone's last connection has gone."""
        party = self._at_time(now)
        guest = self.guest(key)
        visit = party.now - self.present.get(key, party.now)
        if guest and guest.sits and visit >= _SHORTEST_VISIT:
            party = party._with_guest(evolve(guest, seen=party.now))
        others = {other: since for other, since in self.present.items() if other != key}
        return evolve(party, present=others)._settled()

    @property
    def kept_until(self) -> float:
        """When the last guest loses their place, if nobody comes."""
        return max((each.seen + KEPT for each in self.guests), default=self.now)

    # What to send.

    def news(self, key: str | None, since: int | None, **more: Any) -> Json:
        """Give the room's news for this guest, if there is a room yet, with `party` added.

        `since` and the keywords in `more` are as for `Room.news`.
        """
        party = self.about(key, more["lang"] or "en", more.get("now"))
        if self.room is None:
            return {"party": party}
        return {**self.room.news(self.seat(key), since, **more), "party": party}

    def about(self, key: str | None, lang: str, now: float | None) -> Json:
        """Give the `party` of this guest's news."""
        return {
            **about_the_game(self.settings, lang),
            **self._told_to_all,
            **told_to(self, key),
            **times_left(self, now),
            "earlier": self.earlier_group(key) is not None,
        }

    def has_news(self, key: str | None, since: "Party") -> bool:
        """Say whether this guest has anything to be sent that they had not at an earlier party."""
        if self.group != since.group or (self.room is None) != (since.room is None):
            return True
        if self.room and since.room and self.room.has_news(self.seat(key), since.room):
            return True
        return self._told_to_all != since._told_to_all or told_to(self, key) != told_to(since, key)

    def refusal(
        self, error: CardRulesError, key: str | None, lang: str | None, message: object
    ) -> Refusal:
        """Word the answer to a message that was refused."""
        if self.room:
            return self.room.refusal(error, self.seat(key), lang, message)
        return refusal_of(error, Voice(lang or "en"))

    def record(self, key: object) -> str:
        """Give the record that this guest may have."""
        if self.room is None:
            raise UsageError(Message("An onlooker has no record until a game is over."))
        return self.room.record(self.seat(key))

    def earlier_group(self, key: object) -> "EarlierGroup | None":
        """Find the last of the earlier groups in which this key played."""
        return next((each for each in reversed(self.earlier) if key in each.players), None)

    @cached_property
    def _told_to_all(self) -> Json:
        return told_to_all(self)

    # Messages.

    def _received(self, key: str | None, message: object) -> Self:
        """Carry out a guest's message, or pass it to the room if it is one of the room's."""
        guest = self.guest(key)
        kinds = (MESSAGES | ROOM_MESSAGES) & message.keys() if isinstance(message, dict) else set()
        match message if len(kinds) == 1 else None:
            case {"sit": str(name)}:
                return self._sat(key, name)
            case {"stand": True}:
                if guest is None:
                    raise UsageError(NO_SEAT)
                # They give up their place at once, which someone who is removed does not.
                return self._stood(evolve(guest, seen=min(guest.seen, self.now - KEPT - 1)))
            case {"start": True}:
                _refuse(self.why_not_start(guest))
                cleared = self._afresh() if self.is_deserted else self._forfeited_if_abandoned()
                return cleared._with_claims_met()._begun()
            case {"remove": str(name)}:
                return self._removed(guest, name)
            case {"afresh": True}:
                return self._afresh()
            case {"claim": str(name)}:
                return self._claimed(key, name)
            case {"allow": int(number)}:
                return self._allowed(guest, self._claim(number))
            case {"deny": int(number)}:
                return self._denied(key, self._claim(number))
            case dict() if kinds <= ROOM_MESSAGES:
                return self._played(guest, message)
        raise UsageError(
            Message(
                "A message has one of: sit, stand, start, remove, afresh, claim, allow, deny, step "
                "with at, forfeit, next, away."
            )
        )

    def _played(self, guest: Guest | None, message: object) -> Self:
        """Pass a message to the room. As there, any message takes a player's seat back.

        A move also lifts the player's notice.
        """
        seat = self.seat(guest.key) if guest else None
        if self.room is None or guest is None or seat is None:
            raise UsageError(NO_SEAT)
        room = self.room.receive(seat, message, self.now)
        party = self
        if not guest.sits and seat not in people_of(room).away:
            party = party._with_guest(evolve(guest, sits=True))
        if guest.key in self.notices and room.table.moment != self.room.table.moment:
            others = {key: each for key, each in self.notices.items() if key != guest.key}
            party = evolve(party, notices=others)
        return party._moved_to(room)

    def _sat(self, key: str | None, name: str) -> Self:
        """Add a guest under this name. One who is known already is renamed, or sits down again."""
        if key is None:
            raise UsageError(_NO_KEY)
        guest = self.guest(key)
        if guest and guest.played:  # the match follows a player by name
            if as_read(name) != as_read(guest.name):
                raise UsageError(_keep_your_name(guest))
            return self._with_guest(evolve(guest, sits=True))._with_away(key, False)
        # Whoever has been gone for long without playing is forgotten, name and all.
        kept = [e for e in self.guests if e.played or self.is_waiting(e) or e.key == key]
        others = [each for each in kept if each.key != key]
        # A name that anyone has played under would open that player's past to its new holder.
        players = [each.name or "" for each in self.table.standings] if self.table else []
        new = Guest(key, free_name(name, [*players, *(each.name for each in others)]))
        if guest:
            return self._with_guests(kept)._with_guest(evolve(new, seen=guest.seen))
        if len(others) >= MOST_GUESTS:
            unseated = (each for each in others if self.seat(each.key) is None)
            gone = [each for each in unseated if not self.keeps_a_place(each)]
            if not gone:
                raise UsageError(Message("A room takes {most} people at most.", most=MOST_GUESTS))
            others.remove(min(gone, key=lambda each: (each.played, each.seen)))
        return self._with_guests([*others, evolve(new, seen=self.now)])

    def _stood(self, guest: Guest) -> Self:
        """Take a guest out of their seat. One who has never played is forgotten."""
        if not guest.played:
            return self._with_guests([each for each in self.guests if each.key != guest.key])
        return self._with_guest(evolve(guest, sits=False))._with_away(guest.key, True)

    def _removed(self, sender: Guest | None, name: str) -> Self:
        """Take the seat of the idle guest who has this name.

        They get notice first if they are here or are in the game, unless a bot already plays for
        them.
        """
        if sender is None or not sender.sits:
            raise UsageError(NO_SEAT)
        guest = self.named(name)
        if guest is None or not guest.sits:
            raise UsageError(Message("Nobody called {name} is sitting here.", name=quoted(name)))
        _refuse(self.why_not_remove(sender, guest))
        is_seated = self.seat(guest.key) is not None
        if self.is_away(guest) or not (is_seated or guest.key in self.present):
            return self._stood(guest)
        seconds = NOTICE_IN_A_GAME if self.is_in_play else NOTICE
        # A notice that is already running keeps its time.
        notices = {guest.key: Notice(self.now + seconds, seconds)} | self.notices
        return evolve(self, notices=notices)

    def _afresh(self) -> Self:
        """Put the last group's match away. Those who have been waiting for the table stay."""
        if not self.is_deserted:
            raise UsageError(
                Message(
                    "Only a lasting table starts afresh, once its players have left their seats "
                    "or been gone for {minutes} minutes.",
                    minutes=round(KEPT / 60),
                )
            )
        players = frozenset(each.key for each in self.guests if each.played)
        earlier = (*self.earlier, EarlierGroup(players, evolve(self, earlier=())))
        party = evolve(self, room=None, group=self.group + 1, notices={}, earlier=earlier)
        return party._with_guests([each for each in self.seating.waiting if not each.played])

    # Taking one's place back.

    def _claimed(self, key: str | None, name: str) -> Self:
        """Note that this key asks to go on as the guest who has this name."""
        if key is None:
            raise UsageError(_NO_KEY)
        guest, sender = self.named(name), self.guest(key)
        if guest is None:
            raise UsageError(Message("Nobody called {name} has been here.", name=quoted(name)))
        if guest == sender or any((e.key, e.name) == (key, guest.name) for e in self.claims):
            return self
        if sender and sender.played:
            raise UsageError(_keep_your_name(sender))
        others = (each for each in self.claims if each.key != key)
        claim = Claim(self.claims_made + 1, key, guest.name)
        return evolve(self, claims=(*others, claim), claims_made=claim.number)

    def _claim(self, number: int) -> Claim:
        for claim in self.claims:
            if claim.number == number:
                return claim
        raise UsageError(Message("That request has been answered or withdrawn."))

    def _allowed(self, sender: Guest | None, claim: Claim) -> Self:
        """Allow a claim, and drop any other to that place. A bot plays out the guest's game."""
        _refuse(self.why_not_allow(sender, claim))
        guest = self.named(claim.name)
        assert guest is not None
        others = (each for each in self.claims if each.name != claim.name)
        party = evolve(self, claims=(*others, evolve(claim, is_allowed=True)))
        return party._with_away(guest.key, True) if self.is_in_play else party

    def _denied(self, key: str | None, claim: Claim) -> Self:
        """Drop a claim, at the word of whoever made it or of someone who has a say."""
        if key != claim.key and not self.may_judge(self.guest(key), claim):
            raise UsageError(Message("Only someone who has played here can answer that request."))
        return evolve(self, claims=tuple(each for each in self.claims if each != claim))

    def _with_claims_met(self) -> Self:
        """Hand over each place whose claim is allowed, and drop the claims that have lapsed.

        A seat is never handed over during a game. The new browser could belong to another player,
        who would then see two seats' cards.
        """
        party, waiting = self, []
        for claim in self.claims:
            guest, sender = party.named(claim.name), party.guest(claim.key)
            if guest is None or (sender and sender.played):
                continue
            if claim.is_allowed and not (self.is_in_play and party.seat(guest.key) is not None):
                party = party._handed_over(guest, claim.key)
            elif claim.is_allowed or claim.key in self.present:
                waiting.append(claim)
        return evolve(party, claims=tuple(waiting)) if self.claims else self

    def _handed_over(self, guest: Guest, key: str) -> Self:
        """Give a guest's name, seat and points to another key. The old one can only watch."""
        back = evolve(guest, key=key, sits=True, seen=self.now)
        guests = [back if each == guest else each for each in self.guests if each.key != key]
        return self._with_guests(guests)._with_away(key, False)

    # The guests.

    @property
    def _guests_state(self) -> object:
        return self.guests, self.notices, self.claims, self.group

    def _at_time(self, now: float) -> Self:
        return evolve(self, now=max(self.now, now))

    def _with_guest(self, guest: Guest) -> Self:
        return self._with_guests([guest if each.key == guest.key else each for each in self.guests])

    def _with_guests(self, guests: list[Guest]) -> Self:
        changes = self.changes + (tuple(guests) != self.guests)
        return evolve(self, guests=tuple(guests), changes=changes)

    def _settled(self) -> Self:
        """Meet claims, tell the room who is there, and lift the notices of those no longer idle."""
        party = self._with_claims_met()
        if party.room:
            party = party._moved_to(party._with_presence(party.room))
        if not party.notices:
            return party
        idle = {each.key for each in party.guests if each.sits and party.is_idle(each)}
        return evolve(party, notices={key: n for key, n in party.notices.items() if key in idle})

    # The room.

    def _with_away(self, key: str, away: bool) -> Self:
        """Tell the room that a bot is to keep this guest's seat, or to give it back."""
        seat = self.seat(key)
        if self.room is None or seat is None:
            return self
        return self._moved_to(self.room.receive(seat, {"away": away}, self.now))

    def _with_presence(self, room: Room) -> Room:
        """Tell a room which of its players are connected.

        It is told of no onlooker, who would keep its clock running and so have bots play for absent
        players.
        """
        for guest in self.guests:
            if guest.name in room.table.names:
                seat = room.table.names.index(guest.name)
                # Someone who is waiting to have their place back must see their game go on.
                theirs = (e.key for e in self.claims if e.is_allowed and e.name == guest.name)
                is_here = not self.present.keys().isdisjoint([guest.key, *theirs])
                was_here = seat not in people_of(room).absent
                if is_here != was_here:
                    room = room.arrive(seat, self.now) if is_here else room.leave(seat, self.now)
        return room.leave(None, self.now)

    def _moved_to(self, room: Room) -> Self:
        """Give the party with this later state of its room.

        If the room has begun the next game by itself, that is dropped for one that seats whoever is
        waiting now.
        """
        assert self.room is not None
        if game_number(room.table) > game_number(self.room.table):
            return self._begun()
        return self if room is self.room else evolve(self, room=room)

    def _forfeited_if_abandoned(self) -> Self:
        """End any game that is still in play, and take all its players' seats.

        It counts as the forfeit of a player who was being waited for, if there is one.
        """
        if self.room is None or not self.is_in_play:
            return self
        table, players = self.room.table, self.players
        seats = [table.names.index(each.name) for each in players]
        loser = next((seat for seat in seats if seat in table.turn.seats), seats[0])
        party = evolve(self, room=self.room.receive(loser, {"forfeit": True}, self.now))
        for guest in players:
            party = party._with_guest(evolve(guest, sits=False))
        return party

    def _begun(self) -> Self:
        """Begin a game, with the people who are waiting now."""
        game, options, difficulty, seconds, *_ = self.settings
        people = self.seating.people()
        names = self.seating.names()
        bots = {seat: difficulty for seat, name in enumerate(names) if name not in people}
        if self.room:
            room = self.room.next_game(self.now, names=names, bots=bots)
        else:
            if self.seating.most > 2:  # a game for two has no such option
                options = options | {"players": len(names)}
            room = Room(Table(game, names=names, **options), self.now, bots, seconds)
        party = evolve(self, room=self._with_presence(room), notices={})
        for guest in self.guests:
            if guest.name in people:
                seen = self.now if guest.key in self.present else guest.seen
                party = party._with_guest(evolve(guest, played=game_number(room.table), seen=seen))
        return party


class EarlierGroup(NamedTuple):
    """A group that had a lasting table before. It is kept so that its players can get a record."""

    players: frozenset[str]  # their keys
    party: Party | str  # or its snapshot, which is read only when someone asks


def _keep_your_name(guest: Guest) -> Message:
    return Message("You have played here as {name}, so keep it.", name=quoted(guest.name))


def _refuse(why: Message | None) -> None:
    if why:
        raise UsageError(why)
