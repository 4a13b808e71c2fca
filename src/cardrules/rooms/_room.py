"""`Room`, which checks its caller's arguments and passes them to a `RoomState`."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, final

from attrs import frozen

from cardrules._core.caching import by_identity
from cardrules._core.checks import SEAT, expect, flag, one_of, within
from cardrules._core.errors import CardRulesError, IllegalAction, UsageError, quoted
from cardrules._core.game import AnyTypes
from cardrules._core.json_writing import Json, to_json
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules._core.notation import MAX_LENGTH
from cardrules._core.text import well_formed
from cardrules._core.values import Standing
from cardrules._table import restoring
from cardrules._table.snapshot_lines import ROOM, TABLE, lines_of
from cardrules._table.table import Table, history_of, rolls_chance
from cardrules.bots import create
from cardrules.records import SeatRecord, dumps
from cardrules.records._matches import seat_in
from cardrules.records._seat_record import with_playable
from cardrules.rooms import _snapshots
from cardrules.rooms._labels import move_in
from cardrules.rooms._news import News, Refusal, game_news, refusal_of
from cardrules.rooms._people import People
from cardrules.rooms._stage_news import StageNews
from cardrules.rooms._state import RoomState
from cardrules.rooms._timing import Pace, Timing

if TYPE_CHECKING:  # with a default, so that a bare `Room` means any game's
    import typing_extensions

    T_co = typing_extensions.TypeVar("T_co", bound=AnyTypes, default=AnyTypes, covariant=True)
else:
    T_co = TypeVar("T_co", covariant=True)

MESSAGES = frozenset({"step", "forfeit", "next", "away"})


@final
@frozen(init=False, repr=False, hash=False)
class Room(Generic[T_co]):
    """People, bots and a clock round a table, as an immutable value.

    `now` is seconds on any clock that never runs back. `bots` gives, by seat, names for
    `cardrules.bots.create`. Each question may take `seconds`, or else as long as people like. A
    race may have `race_seconds` instead. People count as present until you say that they `leave`.

    With `bots_wait`, bots take no card in a scramble until each person has acted, as in `let_play`.
    """

    _state: RoomState

    def __init__(
        self,
        table: Table[T_co],
        now: float,
        bots: Mapping[int, str] | None = None,
        seconds: float | None = None,
        *,
        race_seconds: float | None = None,
        bots_wait: bool = False,
    ) -> None:
        expect(table, Table, "a table")
        if not rolls_chance(table):
            raise UsageError("A room needs a table that rolls chance.")
        limits = _limit("seconds", seconds), _limit("race_seconds", race_seconds)
        state = RoomState(
            table=table,
            people=People(_checked_bots(bots, table), {}),
            timing=Timing.start(table),
            pace=Pace(*limits, flag("bots_wait", bots_wait)),
            now=_time("now", now),
        )
        self.__attrs_init__(state)

    @classmethod
    def restore(cls, text: str, now: float | None = None) -> Self:
        """Read a room back from a `snapshot`, or from appended ones.

        It is exactly as it was stored, with its `due` unchanged, so your clock must outlast your
        process, as `time.time()` does. After an outage, give `now`: the room's clock then goes on
        from where it was stored, and nobody loses time.
        """
        expect(text, str, "a snapshot's text")
        now = None if now is None else _time("now", now)
        restored = restoring.read(lines_of(text, [ROOM, TABLE]))
        return cast(Self, room_with(_snapshots.room_in(restored, now)))

    def snapshot(self, since: "Room | None" = None) -> str:
        """The whole room as text, secrets too. Given the room that you last stored, it gives only
        what is new, to append to that text. That is nothing if nothing has changed.
        """
        expect(since, Room | None, "the room that was last stored")
        return _snapshots.written(self._state, since._state if since else None)

    @property
    def table(self) -> Table[T_co]:
        """The table as it stands. It holds every secret."""
        return cast("Table[T_co]", self._state.table)

    # What happens. Whatever changes nothing gives this very room.

    def receive(self, seat: int | None, message: object, now: float) -> Self:
        """The room after a client's decoded JSON. Whatever is refused raises a `CardRulesError`.

        A message is `{"step": text, "at": moment}`, `{"forfeit": true}`, `{"next": true}` or
        `{"away": true or false}`. The text may also be a move's `label`. A forfeit or a `next` that
        carries a late `at` is refused.
        """
        if seat is None or self._seat(seat) in self._state.people.bots:
            raise UsageError(Message("Only a person in a seat may send anything."))
        seat = self._seat(seat)
        table, people = self._state.table, self._state.people.back(seat)
        is_of_one_kind = isinstance(message, dict) and len(MESSAGES & message.keys()) == 1
        match message if is_of_one_kind else None:
            case {"step": str(step), "at": at}:
                moment = self._moment(at)
                later = table.play(seat, move_in(step, table, seat), at=moment)
                return self._changed(now, later, people, seat)
            case {"forfeit": True, **rest}:
                last_game = table.previous  # a forfeit is late only if it was meant for that one
                self._refuse_before(last_game.moment + 1 if last_game else 0, rest)
                return self._changed(now, table.forfeit(seat), people)
            case {"next": True, **rest}:
                self._refuse_before(table.moment, rest)
                if table.outcome is None:
                    raise UsageError(Message("There is no next game until this one is over."))
                return self._changed(now, table, people._replace(ready=people.ready | {seat}))
            case {"away": True}:
                return self._changed(now, table, people._replace(away=people.away | {seat}))
            case {"away": False}:  # any message takes the seat back
                return self._changed(now, table, people)
        raise UsageError(Message("A message has one of: step with at, forfeit, next, away."))

    @property
    def due(self) -> float | None:
        """When `tick` next has something to do, or `None`."""
        return self._state.due

    def tick(self, now: float) -> Self:
        """The room after what is due: bots' moves, or a time-out. With nothing due, it is this one.

        However late you call it, only one question times out, so players see each one first.
        """
        return self._with(self._state.ticked(_time("now", now)))

    def leave(self, seat: int | None, now: float) -> Self:
        """That seat's last connection has gone, or for `None`, the last onlooker's.

        A bot keeps the seat after 30 seconds. With nobody left, the clock stops.
        """
        people = self._state.people
        if seat is None:
            people = people._replace(watched=False)
        elif self._seat(seat) not in (*people.bots, *people.absent):
            clock = self._state.clock_at(_time("now", now))
            people = people._replace(absent=people.absent | {self._seat(seat): clock})
        return self._changed(now, self.table, people)

    def arrive(self, seat: int | None, now: float) -> Self:
        """That seat's person is there again, or for `None`, an onlooker is."""
        people = self._state.people
        if seat is None:
            return self._changed(now, self.table, people._replace(watched=True))
        seat = self._seat(seat)
        absent = {other: since for other, since in people.absent.items() if other != seat}
        return self._changed(now, self.table, people._replace(absent=absent))

    def next_game(
        self,
        now: float,
        *,
        names: Sequence[str] | None = None,
        bots: Mapping[int, str] | None = None,
        **options: Any,
    ) -> Self:
        """Begin the next game at once, with other people, bots or options if you give them.

        Players are followed by name, as at a table. Without `bots`, those that stay keep playing.
        """
        table = self.table.next_game(names=names, **options)
        old, new = (history_of(each).opening.header for each in (self.table, table))
        old_seats = {seat: seat_in(old, new, seat) for seat in range(table.options.players)}
        people = self._state.people
        if bots is None:
            bots = {seat: people.bots[was] for seat, was in old_seats.items() if was in people.bots}
        bots = _checked_bots(bots, table)
        stayed = {seat: was for seat, was in old_seats.items() if seat not in bots}
        absent = {seat: people.absent[was] for seat, was in stayed.items() if was in people.absent}
        away = frozenset(seat for seat, was in stayed.items() if was in people.away)
        return self._changed(now, table, People(bots, absent, away, watched=people.watched))

    # What to send.

    def news(
        self,
        seat: int | None,
        since: int | None = 0,
        *,
        lang: str | None = None,
        board: bool = False,
        picture: bool = False,
        stage: bool = False,
        now: float | None = None,
    ) -> News:
        """All that this seat is to be sent, as JSON data. `None` is an onlooker.

        `since` is the last `moment` that it was sent, or `None` to do without the log so far. A
        moment that the room has not reached, as after a backup is restored, counts as `None`.
        `lang` adds sentences, `board` the table as text, `picture` an SVG, and `stage` what the
        table element draws. The time `left` is as of `now`, or else of the last change that
        everyone could see.
        """
        state, table = self._state, self._state.table
        viewer = seat if seat is None else self._seat(seat)
        if since is not None and within("since", since, 0) > table.moment:
            since = None
        log_from = table.moment if since is None else int(since)
        news = game_news(table, state.played_for, viewer, log_from, lang, board, picture)
        news |= _clock_and_seats(state, None if now is None else _time("now", now))
        news["standings"] = [standing.copy() for standing in _standings_as_json(state.standings)]
        if stage:
            news["stage"] = StageNews(state, viewer, lang or "en").since(since)
        return cast(News, news)

    def has_news(self, seat: int | None, since: "Room") -> bool:
        """Say whether this seat's news has changed since an earlier room.

        Send nothing otherwise: a needless message could tell of another seat's held answer.
        """
        expect(since, Room, "an earlier room")
        if self.table.moment != since.table.moment or self._state.company != since._state.company:
            return True
        return seat is not None and self.table.held(seat) != since.table.held(seat)

    def refusal(
        self,
        error: CardRulesError,
        seat: int | None = None,
        lang: str | None = None,
        message: object = None,
    ) -> Refusal:
        """What to send to a seat whose message was refused. Given that message, it also says
        which step was refused, and whether it came too late or too early.
        """
        expect(error, CardRulesError, "one of our errors")
        say = Voice(one_of("language", lang or "en", LANGUAGES), self.table.names, seat)
        refusal = refusal_of(error, say)
        match message:
            case {"step": str(step), "at": int(at)}:
                early = refusal["clause"] == "turn.interrupted"  # it answers a race that is stopped
                late = bool(refusal["clause"]) and at < self.table.moment and not early
                refusal.update(
                    {"step": well_formed(step[:MAX_LENGTH]), "late": late, "early": early}
                )
        return refusal

    def record(self, seat: int | None) -> str:
        """The record that this seat may have. Once a game is over, that is the whole match.

        In mid-game it is what the seat's player has seen of each game that they have played in. An
        onlooker then gets the games that are finished.
        """
        *finished, last = match = self.table.records
        if self.table.outcome:
            return dumps(match)
        if seat is not None:
            seats = ((game, seat_in(game, last, self._seat(seat))) for game in match)
            # Only the text leaves here, so the real game can save drawing one that looks like it.
            return dumps(
                with_playable(SeatRecord.of(game, at), game.steps)
                for game, at in seats
                if at is not None
            )
        if not finished:
            raise UsageError(Message("An onlooker has no record until a game is over."))
        return dumps(finished)

    def _changed(self, now: float, table: Table, people: People, actor: int | None = None) -> Self:
        return self._with(self._state.changed(_time("now", now), table, people, actor))

    def _with(self, state: RoomState) -> Self:
        return self if state is self._state else cast(Self, room_with(state))

    def _seat(self, seat: int) -> int:
        return within(SEAT, seat, 0, self.table.options.players - 1)

    def _moment(self, at: object) -> int:
        return within("at", at, 0, self.table.moment)

    def _refuse_before(self, moment: int, message: Mapping[object, object]) -> None:
        """Refuse a message whose `at`, if it has one, is earlier than this moment."""
        if "at" in message and self._moment(message["at"]) < moment:
            raise IllegalAction("turn.wrong-step", "This answer was meant for an earlier question.")

    def __reduce__(self) -> tuple[object, ...]:
        return Room.restore, (self.snapshot(),)

    def __hash__(self) -> int:
        return hash(self.table)

    def __repr__(self) -> str:
        return f"<Room round {self.table!r}>"


def room_with(state: RoomState) -> Room:
    """Make the public room for a state."""
    room = object.__new__(Room)
    room.__attrs_init__(state)
    return room


def news_for_the_element(
    room: Room, seat: int | None, since: int | None, lang: str, now: float
) -> Json:
    """Make only that part of `Room.news` which the table element reads."""
    state, table = room._state, room._state.table
    return {
        "moment": table.moment,
        "held": None if seat is None else to_json(table.held(seat)),
        **_clock_and_seats(state, now),
        "stage": StageNews(state, seat, lang).since(since),
    }


def _clock_and_seats(state: RoomState, now: float | None) -> Json:
    left = state.deadline - (state.clock_at_last_news if now is None else state.clock_at(now))
    return {
        "left": None if left == inf else round(max(0, left), 3),
        "paused": state.company.is_empty,
        "seats": [sitter.copy() for sitter in state.company.sitters],
    }


def state_of(room: Room) -> RoomState:
    """Give all that a room holds."""
    return room._state


def people_of(room: Room) -> People:
    """Say who is in a room, and whose seats a bot keeps."""
    return room._state.people


@by_identity
def _standings_as_json(standings: tuple[Standing, ...]) -> list[dict[str, Any]]:
    return [to_json(each) | {"name": each.name and well_formed(each.name)} for each in standings]


def _time(name: str, value: object) -> float:
    """Check that the argument called `name` is a finite number of seconds."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise UsageError(f"{name} must be a number of seconds, not {quoted(value)}.")
    return float(value)


def _checked_bots(bots: Mapping[int, str] | None, table: Table) -> dict[int, str]:
    """Check that each bot's name is known, and that the table has its seat."""
    expect(bots, Mapping | None, "a dict of bots' names by seat")
    for name in (bots or {}).values():
        create(name)  # only for the error that an unknown name raises
    last = table.options.players - 1
    return {within(SEAT, seat, 0, last): name for seat, name in (bots or {}).items()}


def _limit(name: str, seconds: float | None) -> float | None:
    if seconds is not None and _time(name, seconds) <= 0:
        raise UsageError(f"{name} must be more than 0, not {quoted(seconds)}.")
    return None if seconds is None else float(seconds)
