"""Friends who share one link: they give their names, and a room is made round them.

Like a room, a party is a value with no I/O. A guest is known by a key that its browser made up.
"""

import json
import re
from typing import Any, NamedTuple, Self

from attrs import evolve, frozen

from cardrules._core.errors import CardRulesError, UsageError
from cardrules._core.language import Message, Voice
from cardrules._core.values import titles
from cardrules._games import find_game
from cardrules._render.menu import BOT_NAMES
from cardrules._table.table import Table, insides
from cardrules.records._matches import likeness
from cardrules.rooms import Refusal, Room
from cardrules.rooms._news import refusal_of

Json = dict[str, Any]
MARK = '{"cardrules-party"'
MOST_GUESTS = 40
LONGEST_NAME = 20
_OUR_LINE = re.compile(f"^{re.escape(MARK)}.*\n", re.MULTILINE)


class Settings(NamedTuple):
    game: str
    options: Json  # `players` is the least: the table grows if more friends sit down
    difficulty: str
    seconds: float | None
    lang: str  # of the bots' names


class Guest(NamedTuple):
    key: str
    name: str
    sits: bool = True  # whether it wants a seat in the next game
    played: int = 0  # the number of its last game


@frozen
class Party:
    settings: Settings
    guests: tuple[Guest, ...] = ()
    room: Room | None = None
    present: frozenset[str | None] = frozenset()

    @classmethod
    def restore(cls, text: str, now: float) -> Self:
        """Nobody is there."""
        line = json.loads(_OUR_LINE.findall(text)[-1])
        party = cls(Settings(**line["settings"]), tuple(Guest(**each) for each in line["guests"]))
        if rest := _OUR_LINE.sub("", text):
            return evolve(party, room=party._with_presence(Room.restore(rest, now), now))
        return party

    def snapshot(self, since: "Party | None" = None) -> str:
        text = ""
        if since is None or since.guests != self.guests:
            guests = [each._asdict() for each in self.guests]
            line = {"cardrules-party": 1, "settings": self.settings._asdict(), "guests": guests}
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
            "seats": max(self._fewest, min(self._most, len(self._sitting))),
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
            "next": self._next_to_play(),
            "leader": leader and leader.name,
            "starts": bool(guest and self._may_start(guest)),
        }
        if self.room is None:
            return {"party": party}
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
            party = self._with(guest, Guest(key, self._free(name, key)))
        elif len(self.guests) < MOST_GUESTS:
            party = evolve(self, guests=(*self.guests, Guest(key, self._free(name, key))))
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

    def _free(self, name: str, key: str) -> str:
        """A name that anyone has played under would open that player's past to its new holder."""
        name = " ".join(name.split())
        if not (0 < len(name) <= LONGEST_NAME and likeness(name).isprintable()):
            raise UsageError(Message("A name has 1 to {most} letters.", most=LONGEST_NAME))
        taken = [each.name for each in self.guests if each.key != key]
        taken += [each.name or "" for each in self.room.table.standings] if self.room else []
        if _plain(name) in map(_plain, taken):
            raise UsageError(Message("Someone here has that name. Please choose another."))
        return name

    # The seats.

    @property
    def _fewest(self) -> int:
        return int(find_game(self.settings.game).options(**self.settings.options).players)

    @property
    def _most(self) -> int:
        return int(find_game(self.settings.game).steering.options[-1].players)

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
        game, options, difficulty, seconds, _ = self.settings
        people = self._next_to_play()
        names = self._seating(people)
        bots = {seat: difficulty for seat, name in enumerate(names) if name not in people}
        if self.room:
            room = self.room.next_game(now, names=names, bots=bots)
        else:
            options = options | ({"players": len(names)} if self._most > 2 else {})
            room = Room(Table(game, names=names, **options), now, bots, seconds)
        guests = tuple(
            each._replace(played=_number(room)) if each.name in people else each
            for each in self.guests
        )
        return evolve(self, guests=guests, room=self._with_presence(room, now))

    def _next_to_play(self) -> list[str]:
        return [each.name for each in sorted(self._sitting, key=self._claim)[: self._most]]

    def _claim(self, guest: Guest) -> tuple[bool, int, int]:
        """Where seats are short: those who are here, who have waited longest, who did best."""
        outcome = self.room.table.outcome if self.room else None
        seat = self._seat(guest.key)
        rank = outcome.ranks[seat] if outcome and seat is not None else 0
        return guest.key not in self.present, guest.played, rank

    def _seating(self, people: list[str]) -> list[str]:
        """Those who stay keep their order round the table, and so do bots."""
        before = self.room.table.names if self.room else ()
        guests = [_plain(each.name) for each in self.guests]
        say = Voice(self.settings.lang)
        usual = [say(name) for name in BOT_NAMES]
        spare = [*before, *usual, *(f"{usual[0]} {n}" for n in range(2, MOST_GUESTS + 3))]
        bots = [name for name in dict.fromkeys(spare) if _plain(name) not in guests]
        # A bot that has earned a title stays if it can, or else everyone's would lapse.
        titled = [name for name in bots if name in self._titled()][: self._most - len(people)]
        names = people + titled
        names += [name for name in bots if name not in titled][: max(0, self._fewest - len(names))]
        return [name for name in dict.fromkeys([*before, *names]) if name in names]

    def _titled(self) -> list[str]:
        if self.room is None:
            return []
        table = self.room.table
        seats = titles(table.game.next_game(table.state)).values()
        return [table.names[seat] for seat in seats if seat is not None]


def _number(room: Room) -> int:
    return insides(room.table)[1].opening.number


def _plain(name: str) -> str:
    return likeness(name).casefold()
