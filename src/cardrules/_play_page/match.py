"""The Play page as a room's host: a person at seat 0, and bots at the others.

Each reply has a message for the table element, the seconds until the next `tick`, and what to save.
"""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

from attrs import evolve

from cardrules._core.actions import declines
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError
from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._play_page.hints import hint
from cardrules._table.table import Table, history_of
from cardrules.bots._names import DIFFICULTIES
from cardrules.records import Record, dumps
from cardrules.records._names import canonical_name
from cardrules.rooms import Room
from cardrules.rooms._controls import is_race
from cardrules.rooms._menu import BOT_NAMES
from cardrules.rooms._room import room_with, state_of
from cardrules.rooms._timing import Timing
from cardrules.rooms.games import stage_of

YOU = 0
_RACE_SECONDS = {"easy": 16, "normal": 11, "hard": 7}  # the person's time for a whole race
_MOST_MOVES_PER_SKIP = 40


def names_for(yours: str, players: int, say: Voice) -> tuple[str, ...]:
    """Name the person and then the bots."""
    return _beside(yours.strip() or say("Guest"), map(say, BOT_NAMES[: players - 1]))


def _beside(yours: str, bots: Iterable[str]) -> tuple[str, ...]:
    """List the person's name and the bots'. A bot that would share the person's name gets a 2."""
    return (yours, *(f"{name} 2" if name == canonical_name(yours) else name for name in bots))


def with_default_names(record: Record, say: Voice) -> Record:
    """Name the seats of a saved game that has no names, as the first releases saved none."""
    return evolve(record, names=record.names or names_for("", record.options.players, say))


def renamed(record: Record, name: str, say: Voice) -> Record:
    """Give the person another name in one game of a match."""
    yours = name.strip() or say("Guest")
    return evolve(record, names=_beside(yours, record.names[1:]))


class Level(NamedTuple):
    """How hard the game is."""

    difficulty: str
    timed: bool


def _has_a_race(table: Table) -> bool:
    """Say whether a race is on, even if it is stopped."""
    return is_race(table) or history_of(table).state.race is not None


class MatchAgainstBots:
    """A room for one person, with the clock, the saving and the skipping that the page adds."""

    def __init__(
        self,
        table: Table,
        lang: str,
        clock: Callable[[], float] = monotonic,
        race: Json | None = None,
    ) -> None:
        """`race` is what was saved of a timed race that the table is in."""
        self.game = find_game(table.game)
        self.lang = lang
        self._clock = clock
        self._seconds_skipped = 0.0  # how far the room's time is ahead of the clock
        self.room = Room(table, self._now)
        self._level = self._chosen_level = Level("", timed=False)  # until `carry_on` seats the bots
        self._next_options: Json = {}
        self._last_sent: Room | None = None  # the room as the table element last heard of it
        self._saved = table, dumps(table.records)  # the table that was last saved, and its text
        if race and _has_a_race(table):
            self._play_at(Level(one_of("difficulty", race["difficulty"], DIFFICULTIES), timed=True))
            timing = Timing.in_mid_race(table, race["spent"])
            self.room = room_with(evolve(state_of(self.room), timing=timing))

    @property
    def _now(self) -> float:
        return self._clock() + self._seconds_skipped

    def carry_on(self, difficulty: str, timed: bool, options: Json) -> Json:
        """Start or go on playing with the menu's settings. The `options` are for the next game.

        `timed` is whether races run against the clock. A timed race is finished at the level at
        which it began, so that no time can be gained from the menu.
        """
        self._chosen_level = Level(one_of("difficulty", difficulty, DIFFICULTIES), timed)
        self._take_up_the_chosen_level()
        stage = stage_of(self.game)
        # Keep only this game's options: the menu may have been showing the other game's.
        self._next_options = {
            name: on for name, on in options.items() if name in stage.explanations
        }
        if stage.real_time:  # the name of the game's option for timed races
            self._next_options[stage.real_time] = timed
        self._last_sent = None  # so the reply draws the table afresh
        return self.watch(True)

    def watch(self, watching: bool) -> Json:
        """Note whether the person is looking at the table. While they are not, the clock stops."""
        if watching:
            return self._moved_to(self.room.arrive(YOU, self._now))
        return self._moved_to(self.room.leave(YOU, self._now))

    def receive(self, message: Json) -> Json:
        """Act on a message from the table element, or reply with why it is refused."""
        try:
            if "record" in message:
                return self._reply({"record": self.room.record(YOU)})
            if "next" in message and self.room.table.outcome:
                return self._moved_to(self._next_game())
            return self._moved_to(self.room.receive(YOU, message, self._now))
        except CardRulesError as error:
            return self._reply(self.room.refusal(error, YOU, self.lang, message))

    def tick(self) -> Json:
        """Do what is due: a bot's move, or a time-out."""
        return self._moved_to(self.room if self._bots_are_held else self.room.tick(self._now))

    def skip(self) -> Json:
        """Once the person is out, play a batch of the bots' moves without waiting for them."""
        for _ in range(_MOST_MOVES_PER_SKIP):
            if not self._may_skip or (due := self.room.due) is None:
                break
            self._seconds_skipped += max(0, due - self._now)  # moves `_now` on to the next move
            self.room = self.room.tick(self._now)
        self._last_sent = None  # so the reply draws the table afresh, and animates no skipped move
        return self._moved_to(self.room)

    def hint(self) -> Json:
        """Give the person's best moves and odds."""
        table = self.room.table
        return hint(table, YOU, Voice(self.lang, table.names, YOU))

    @property
    def _is_in_a_timed_race(self) -> bool:
        return self._level.timed and _has_a_race(self.room.table)

    def _take_up_the_chosen_level(self) -> None:
        if self._chosen_level != self._level and not self._is_in_a_timed_race:
            self._play_at(self._chosen_level)

    def _play_at(self, level: Level) -> None:
        """Make a new room round the table, with the bots and the clock of this level."""
        self._level = level
        table = self.room.table
        seconds = _RACE_SECONDS[level.difficulty] if level.timed else None
        self.room = Room(table, self._now, self._bots(table.options.players), race_seconds=seconds)

    def _bots(self, players: int) -> dict[int, str]:
        return {seat: self._level.difficulty for seat in range(players) if seat != YOU}

    def _next_game(self) -> Room:
        """Give the room with the next game begun, with the menu's options and number of players."""
        table = self.room.table
        players = self._next_options.get("players", table.options.players)
        names = table.names
        if players != len(names):
            names = names_for(names[YOU], players, Voice(self.lang))
        return self.room.next_game(
            self._now, names=names, bots=self._bots(players), **self._next_options
        )

    @property
    def _bots_are_held(self) -> bool:
        """Whether the bots must wait, as in an untimed race until the person has answered.

        A room's `bots_wait` would not do: it holds them only in a scramble, and lets them point.
        """
        table = self.room.table
        return not self._level.timed and is_race(table) and YOU in table.turn.seats

    @property
    def _may_skip(self) -> bool:
        """Whether the person is out, and only bots are being asked."""
        table = self.room.table
        seats = table.turn.seats
        return bool(seats) and YOU not in seats and stage_of(self.game).is_out(table.view(YOU))

    def _moved_to(self, room: Room) -> Json:
        """Keep this room, and reply with its news since `_last_sent`, or with all of it if none.

        First, if the person can only decline, that is done for them.
        """
        # A room leaves this to us: among people, the speed would show that there was no choice.
        while len(legal := room.table.legal_actions(YOU)) == 1 and declines(legal[0]):
            room = room.receive(YOU, {"step": str(legal[0]), "at": room.table.moment}, self._now)
        self.room = room
        earlier, self._last_sent = self._last_sent, room
        if earlier and not room.has_news(YOU, earlier):
            return self._reply(None)
        since = earlier.table.moment if earlier else None
        news = room.news(YOU, since, lang=self.lang, stage=True, now=self._now)
        news["stage"].pop("missed", None)  # the game waits for the person, so they miss nothing
        if "notice" in news["stage"]:  # time ran out: say we are here, or a bot takes the seat
            self.room = room.receive(YOU, {"away": False}, self._now)
        self._take_up_the_chosen_level()
        return self._reply(news)

    def _reply(self, message: object) -> Json:
        """Wrap a message for the table element, or `None`, in what the page itself needs."""
        due = None if self._bots_are_held else self.room.due
        table = self.room.table
        held = table.held(YOU)  # an answer to a stopped race, which is not in the record yet
        race = None
        if self._is_in_a_timed_race:
            state = state_of(self.room)
            spent = state.timing.spent_racing(state.clock_at(self._now))
            race = {"difficulty": self._level.difficulty, "spent": spent}
        options_differ = any(
            getattr(table.options, name) != on for name, on in self._next_options.items()
        )
        return {
            "message": message,
            "due": None if due is None else max(0, due - self._now),
            "skippable": self._may_skip,
            "waiting": options_differ,  # the menu's options are waiting for the next game
            "levelWaits": self._chosen_level != self._level,  # for the end of this race
            "racing": race is not None and is_race(table) and due is not None,  # its clock runs
            "saved": {
                "game": self.game.name,
                "record": self.record,
                "held": held and str(held),
                "race": race,
            },
        }

    @property
    def record(self) -> str:
        """The match so far, as the text that the page saves. It is cached in `_saved`."""
        saved_table, text = self._saved
        table = self.room.table
        if new_steps := table.moment - saved_table.moment:
            if table.outcome or saved_table.outcome:  # there is a result or a new header to write
                text = dumps(table.records)
            else:  # writing it afresh would replay the whole match
                text += "".join(f"{action}\n" for action in table.history[-new_steps:])
        self._saved = table, text
        return text
