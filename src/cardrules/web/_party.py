"""Friends who share one link: they give their names, and a room is made round them.

Like a room, a party is a value with no I/O. A guest is known by a key that its browser made up.
"""

import json
import re
from typing import Any, Self

from attrs import evolve, frozen

from cardrules._core.errors import CardRulesError, UsageError
from cardrules._core.language import Message, Voice
from cardrules._games import find_game
from cardrules._table.table import Table, insides
from cardrules.rooms import Refusal, Room
from cardrules.rooms._news import refusal_of
from cardrules.web._seating import MOST_GUESTS, Guest, Seating, Settings

Json = dict[str, Any]
MARK = '{"cardrules-party"'
_OUR_LINE = re.compile(f"^{re.escape(MARK)}.*\n", re.MULTILINE)


@frozen
class Party:
    settings: Settings
    guests: tuple[Guest, ...] = ()
    room: Room | None = None
    present: frozenset[str | None] = frozenset()
    group: int = 0  # how many have had the table before. Their games stay in the stored text

    @classmethod
    def restore(cls, text: str, now: float) -> Self:
        """Nobody is there."""
        found = [(json.loads(each[0]), each.start()) for each in _OUR_LINE.finditer(text)]
        line, _ = found[-1]
        group = line.get("group", 0)
        start = next(at for each, at in found if each.get("group", 0) == group)
        guests = tuple(Guest(**each) for each in line["guests"])
        party = cls(Settings(**line["settings"]), guests, group=group)
        if rest := _OUR_LINE.sub("", text[start:]):
            return evolve(party, room=party._with_presence(Room.restore(rest, now), now))
        return party

    def snapshot(self, since: "Party | None" = None) -> str:
        since = since if since and since.group == self.group else None
        text = ""
        if since is None or since.guests != self.guests:
            line = {
                "cardrules-party": 1,
                "settings": self.settings._asdict(),
                "guests": [each._asdict() for each in self.guests],
                "group": self.group,
            }
            text = json.dumps(line) + "\n"
        return text + (self.room.snapshot(since.room if since else None) if self.room else "")

    @property
    def table(self) -> Table | None:
        return self.room.table if self.room else None

    # What happens.

    def receive(self, key: str | None, message: object, now: float) -> Self:
        guest, seat = self._guest(key), self._seat(key)
        match message:
            case {"sit": str(name)} if key:
                return self._sat(key, name, now)
            case {"afresh": True} if self._is_deserted:
                return type(self)(self.settings, present=self.present, group=self.group + 1)
            case {"stand": True} if guest:
                return self._stood(guest, now)
            case {"remove": str(name)} if guest and guest == self._leader:
                gone = [each for each in self._absent if each.name == name]
                return self._stood(gone[0], now) if gone else self
            case {"start": True} if guest and self._may_start(guest):
                return self._begun(now)
            case {"start": True} if guest and self.room:  # as with a double click
                return self
        if self.room and seat is not None:
            return self._moved_to(self.room.receive(seat, message, now), now)
        raise UsageError(Message("You have no seat in this game."))

    @property
    def due(self) -> float | None:
        return self.room.due if self.room else None

    def tick(self, now: float) -> Self:
        return self._moved_to(self.room.tick(now), now) if self.room else self

    def arrive(self, key: str | None, now: float) -> Self:
        return evolve(self, present=self.present | {key})._told_who_is_there(now)

    def leave(self, key: str | None, now: float) -> Self:
        return evolve(self, present=self.present - {key})._told_who_is_there(now)

    # What to send.

    def news(self, key: str | None, since: int | None, **more: Any) -> Json:
        guest, leader = self._guest(key), self._leader
        game = find_game(self.settings.game)
        say = Voice(more["lang"] or "en")
        options = self.settings.options
        party = {
            "title": say(game.words.title),
            "primer": say(game.words.primer),
            "options": [
                say(game.words.options[name])
                for name in game.stage.explanations
                if options.get(name) is True
            ],
            "seats": self._seating.seats,
            "guests": [
                {
                    "name": each.name,
                    "present": each.key in self.present,
                    "seated": self._seat(each.key) is not None,
                }
                for each in self._sitting
            ],
            "you": guest and guest.name,
            "sits": bool(guest and guest.sits),
            "next": self._seating.people(),
            "deserted": self._is_deserted,
            "leader": leader and leader.name,
            "starts": bool(guest and self._may_start(guest)),
        }
        if self.room is None:
            return {"party": party}
        if since is not None and since > self.room.table.moment:  # it was the last group's
            since = None
        return {**self.room.news(self._seat(key), since, **more), "party": party}

    def has_news(self, key: str | None, since: "Party") -> bool:
        if (self.guests, self._absent) != (since.guests, since._absent):
            return True
        return bool(self.room and since.room and self.room.has_news(self._seat(key), since.room))

    def refusal(
        self, error: CardRulesError, key: str | None, lang: str | None, message: object
    ) -> Refusal:
        if self.room:
            return self.room.refusal(error, self._seat(key), lang, message)
        return refusal_of(error, Voice(lang or "en"))

    def record(self, key: str | None) -> str:
        if self.room is None:
            raise UsageError(Message("An onlooker has no record until a game is over."))
        return self.room.record(self._seat(key))

    # The guests.

    def _guest(self, key: str | None) -> Guest | None:
        return next((each for each in self.guests if each.key == key), None)

    def _seat(self, key: str | None) -> int | None:
        guest = self._guest(key)
        names = self.room.table.names if self.room else ()
        return names.index(guest.name) if guest and guest.name in names else None

    @property
    def _sitting(self) -> list[Guest]:
        return [each for each in self.guests if each.sits]

    @property
    def _absent(self) -> list[Guest]:
        return [each for each in self.guests if each.key not in self.present]

    @property
    def _is_deserted(self) -> bool:
        return self.settings.reused and bool(self.room) and self._leader is None

    @property
    def _leader(self) -> Guest | None:
        return next((each for each in self._sitting if each.key in self.present), None)

    def _may_start(self, guest: Guest) -> bool:
        """A later game begins when its players are ready, unless they have all gone."""
        if guest != self._leader:
            return False
        if self.room is None:
            return True
        if self.room.table.outcome is None:
            return False
        return all(each["bot"] or each["away"] for each in self.room.news(None, None)["seats"])

    def _with(self, old: Guest, new: Guest | None) -> Self:
        guests = (new if each == old else each for each in self.guests)
        return evolve(self, guests=tuple(filter(None, guests)))

    def _sat(self, key: str, name: str, now: float) -> Self:
        guest = self._guest(key)
        if guest and guest.played:  # the match follows a player by name
            party = self._with(guest, guest._replace(sits=True))._away(key, False, now)
        elif guest:
            party = self._with(guest, Guest(key, self._seating.free_name(name, key)))
        elif len(self.guests) < MOST_GUESTS:
            party = evolve(
                self, guests=(*self.guests, Guest(key, self._seating.free_name(name, key)))
            )
        else:
            raise UsageError(Message("A room takes {most} people at most.", most=MOST_GUESTS))
        return party._told_who_is_there(now)

    def _stood(self, guest: Guest, now: float) -> Self:
        party = self._with(guest, guest._replace(sits=False) if guest.played else None)
        return party._away(guest.key, True, now)._told_who_is_there(now)

    def _away(self, key: str, away: bool, now: float) -> Self:
        seat = self._seat(key)
        if self.room is None or seat is None:
            return self
        return self._moved_to(self.room.receive(seat, {"away": away}, now), now)

    # The room.

    @property
    def _seating(self) -> Seating:
        return Seating(self.settings, self.guests, self.present, self.table)

    def _told_who_is_there(self, now: float) -> Self:
        return self._moved_to(self._with_presence(self.room, now), now) if self.room else self

    def _with_presence(self, room: Room, now: float) -> Room:
        """The clock runs for someone who waits for a seat, but not for a screen on the wall."""
        waiting = False
        for guest in self.guests:
            is_here = guest.key in self.present
            if guest.name in room.table.names:
                seat = room.table.names.index(guest.name)
                room = room.arrive(seat, now) if is_here else room.leave(seat, now)
            else:
                waiting = waiting or (is_here and guest.sits)
        return room.arrive(None, now) if waiting else room.leave(None, now)

    def _moved_to(self, room: Room, now: float) -> Self:
        """When the room begins the next game, we begin it instead, with the people of now."""
        assert self.room is not None
        if _number(room) > _number(self.room):
            return self._begun(now)
        return self if room is self.room else evolve(self, room=room)

    def _begun(self, now: float) -> Self:
        game, options, difficulty, seconds, *_ = self.settings
        people = self._seating.people()
        names = self._seating.names()
        bots = {seat: difficulty for seat, name in enumerate(names) if name not in people}
        if self.room:
            room = self.room.next_game(now, names=names, bots=bots)
        else:
            options = options | ({"players": len(names)} if self._seating.most > 2 else {})
            room = Room(Table(game, names=names, **options), now, bots, seconds)
        guests = tuple(
            each._replace(played=_number(room)) if each.name in people else each
            for each in self.guests
        )
        return evolve(self, guests=guests, room=self._with_presence(room, now))


def _number(room: Room) -> int:
    return insides(room.table)[1].opening.number
