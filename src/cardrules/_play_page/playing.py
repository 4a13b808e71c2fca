"""The Play page as a room's host: a person at seat 0, and bots at the others.

Each reply has a frame for the table element, the seconds until the next `tick`, and what to save.
"""

from collections.abc import Callable
from time import monotonic

from attrs import evolve

from cardrules._core.actions import declines
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._play_page.hinting import hint
from cardrules._table import Table
from cardrules.bots._names import DIFFICULTIES
from cardrules.records import Record, dumps
from cardrules.records._names import canonical_name
from cardrules.rooms import Room
from cardrules.rooms._frames import Json
from cardrules.rooms._menu import BOT_NAMES
from cardrules.rooms._offers import is_race
from cardrules.rooms.games import stage_of

YOU = 0
_PATIENCE = {"easy": 16, "normal": 11, "hard": 7}  # the person's seconds for a whole race
_SKIPPED_AT_ONCE = 40  # moves


def names_for(yours: str, players: int, say: Voice) -> tuple[str, ...]:
    yours = yours.strip() or say("Guest")
    bots = [say(name) for name in BOT_NAMES]
    return (yours, *(f"{name} 2" if name == canonical_name(yours) else name for name in bots))[
        :players
    ]


def named(record: Record, say: Voice) -> Record:
    """The first releases saved no names."""
    return evolve(record, names=record.names or names_for("", record.options.players, say))


class Playing:
    def __init__(self, table: Table, lang: str, clock: Callable[[], float] = monotonic) -> None:
        self.game = find_game(table.game)
        self.lang = lang
        self._clock = clock
        self._skipped = 0.0  # seconds
        self.room = Room(table, self._now)
        self._pace: tuple[str, bool] | None = None
        self._timed = False
        self._wishes: Json = {}  # the options for the next game
        self._told: Room | None = None
        self._saved = table, dumps(table.records)

    @property
    def _now(self) -> float:
        return self._clock() + self._skipped

    def take_up(self, difficulty: str, timed: bool, options: Json) -> Json:
        """The room goes on as it was, clock and all, unless the pace is another."""
        if self._pace != (one_of("difficulty", difficulty, DIFFICULTIES), timed):
            self._pace = difficulty, timed
            self._timed = timed
            seconds = _PATIENCE[difficulty] if timed else None
            table = self.room.table
            self.room = Room(
                table, self._now, self._bots(table.options.players), race_seconds=seconds
            )
        real_time = stage_of(self.game).real_time
        # The menu may have been showing the other game's.
        ours = {
            name: on for name, on in options.items() if name in stage_of(self.game).explanations
        }
        self._wishes = ours | ({real_time: timed} if real_time else {})
        self._told = None
        return self.watch(True)

    def watch(self, watching: bool) -> Json:
        """With nobody there, the room's clock stops."""
        return self._moved_to((self.room.arrive if watching else self.room.leave)(YOU, self._now))

    def receive(self, message: Json) -> Json:
        try:
            if "record" in message:
                return self._reply({"record": self.room.record(YOU)})
            if "next" in message and self.room.table.outcome:
                return self._moved_to(self._next_game())
            return self._moved_to(self.room.receive(YOU, message, self._now))
        except CardRulesError as error:
            return self._reply(self.room.refusal(error, YOU, self.lang, message))

    def tick(self) -> Json:
        return self._moved_to(self.room if self._waits else self.room.tick(self._now))

    def skip(self) -> Json:
        """Some way toward the end, or until a bomb brings the person back."""
        for _ in range(_SKIPPED_AT_ONCE):
            if self._may_skip and (due := self.room.due) is not None:
                self._skipped += max(0, due - self._now)
                self.room = self.room.tick(self._now)
        self._told = None
        return self._moved_to(self.room)

    def hint(self) -> Json:
        table = self.room.table
        return hint(table, YOU, Voice(self.lang, table.names, YOU))

    def _bots(self, players: int) -> dict[int, str]:
        assert self._pace is not None
        return {seat: self._pace[0] for seat in range(players) if seat != YOU}

    def _next_game(self) -> Room:
        table = self.room.table
        players = self._wishes.get("players", table.options.players)
        names = table.names
        if players != len(names):
            names = names_for(names[YOU], players, Voice(self.lang))
        return self.room.next_game(self._now, names=names, bots=self._bots(players), **self._wishes)

    @property
    def _waits(self) -> bool:
        """Bots wait for a learner."""
        table = self.room.table
        return not self._timed and is_race(table) and YOU in table.turn.seats

    @property
    def _may_skip(self) -> bool:
        table = self.room.table
        seats = table.turn.seats
        return bool(seats) and YOU not in seats and stage_of(self.game).is_out(table.view(YOU))

    def _moved_to(self, room: Room) -> Json:
        # Among people, so quick an answer would give away that there was no choice.
        while len(legal := room.table.legal_actions(YOU)) == 1 and declines(legal[0]):
            room = room.receive(YOU, {"step": str(legal[0]), "at": room.table.moment}, self._now)
        self.room = room
        told, self._told = self._told, room
        if told and not room.has_news(YOU, told):
            return self._reply(None)
        since = told.table.moment if told else None
        news = room.news(YOU, since, lang=self.lang, stage=True, now=self._now)
        if "notice" in news["stage"]:  # time ran out, but the seat is never given to a bot
            self.room = room.receive(YOU, {"away": False}, self._now)
        return self._reply(news)

    def _reply(self, frame: object) -> Json:
        due = None if self._waits else self.room.due
        table = self.room.table
        held = table.held(YOU)
        return {
            "frame": frame,
            "due": None if due is None else max(0, due - self._now),
            "skippable": self._may_skip,
            "waiting": any(getattr(table.options, name) != on for name, on in self._wishes.items()),
            "saved": {"game": self.game.name, "record": self.record, "held": held and str(held)},
        }

    @property
    def record(self) -> str:
        old, text = self._saved
        table = self.room.table
        if new := table.moment - old.moment:
            if table.outcome or old.outcome:
                text = dumps(table.records)
            else:  # writing it afresh would replay the whole match
                text += "".join(f"{action}\n" for action in table.history[-new:])
        self._saved = table, text
        return text
