"""The public face of a room."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NoReturn, Self, cast, final

from cardrules._core.caching import by_identity
from cardrules._core.checks import SEAT, expect, one_of, within
from cardrules._core.errors import CardRulesError, IllegalAction, UsageError, quoted
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules._core.notation import MAX_LENGTH
from cardrules._core.randomness import generator
from cardrules._core.values import Standing
from cardrules._core.wire import to_json
from cardrules._render.offers import is_race
from cardrules._table.table import Table, insides
from cardrules.bots import Bot, create
from cardrules.bots._seats import move_of
from cardrules.records import SeatRecord, dumps
from cardrules.records._matches import seat_in
from cardrules.rooms import _snapshots
from cardrules.rooms._news import Company, News, Refusal, company, of_the_table, refusal_of
from cardrules.rooms._people import GRACE, People
from cardrules.rooms._staging import Staging
from cardrules.rooms._timing import Timing

_STAND_IN = "normal"
_INSTANT = 1e-6  # seconds: `tick(due)` must find something due, however the sum was rounded
_KINDS = {"step", "forfeit", "next", "away"}
_as_json = by_identity(to_json)


@final
class Room:
    """People, bots and a clock round a table, as an immutable value.

    `now` is seconds on any clock that never runs back. `bots` gives, by seat, names for
    `cardrules.bots.create`. Each question may take `seconds`, or else as long as people like. A
    race may have `race_seconds` instead. People count as present until you say that they `leave`.
    """

    _table: Table
    _people: People
    _timing: Timing
    _seconds: float | None
    _race_seconds: float | None
    _now: float
    _changes: int
    _told: float  # the clock at the last change that everyone could see
    _minds: dict[tuple[int, str], Bot]  # shared, so that a bot need not read its whole log again
    # These follow from the rest. Every seat's news needs them, so they are worked out once.
    _standings: tuple[Standing, ...]
    _company: Company

    def __init__(
        self,
        table: Table,
        now: float,
        bots: Mapping[int, str] | None = None,
        seconds: float | None = None,
        *,
        race_seconds: float | None = None,
    ) -> None:
        expect(table, Table, "a table")
        if insides(table)[0] is None:
            raise UsageError("A room needs a table that rolls chance.")
        people = People(_checked_bots(bots, table), {})
        limits = _limit("seconds", seconds), _limit("race_seconds", race_seconds)
        self._fill(_snapshots.Stored(table, people, Timing.start(table), *limits, 0), now)

    def _fill(self, stored: _snapshots.Stored, now: float) -> None:
        fields = {f"_{name}": value for name, value in stored._asdict().items()}
        vars(self).update(fields, _now=_time("now", now), _told=stored.timing.clock, _minds={})
        vars(self).update(
            _standings=stored.table.standings, _company=company(stored.table, stored.people)
        )

    @classmethod
    def restore(cls, text: str, now: float) -> Self:
        """The room that gave this `snapshot`, or these appended ones. Its clock goes on from where
        it was then, so nobody loses time by a restart.
        """
        expect(text, str, "a snapshot's text")
        room = object.__new__(cls)
        room._fill(_snapshots.read(text), now)
        return room

    def snapshot(self, since: "Room | None" = None) -> str:
        """The whole room as text, secrets too. Given the room that you last stored, it gives only
        what is new, to append to that text.
        """
        expect(since, Room | None, "the room that was last stored")
        changes = (
            max(self._changes, since._changes + 1) if since and since is not self else self._changes
        )
        return _snapshots.written(
            self._stored()._replace(changes=changes), since._table if since else None
        )

    @property
    def table(self) -> Table:
        """The table as it stands. It holds every secret."""
        return self._table

    # What happens.

    def receive(self, seat: int | None, message: object, now: float) -> Self:
        """The room after a client's decoded JSON. Whatever is refused raises a `CardRulesError`.

        A message is `{"step": text, "at": moment}`, `{"forfeit": true}`, `{"next": true}` or
        `{"away": true or false}`. A forfeit or a `next` that carries a late `at` is refused.
        """
        if seat is None or self._seat(seat) in self._people.bots:
            raise UsageError(Message("Only a person in a seat may send anything."))
        seat = self._seat(seat)
        room = self._at(now)
        table, people = self._table, self._people.back(seat)
        is_one = isinstance(message, dict) and len(_KINDS & message.keys()) == 1
        match message if is_one else None:
            case {"step": str(step), "at": at}:
                return room._after(table.play(seat, step, at=self._moment(at)), people, seat)
            case {"forfeit": True, **rest}:
                ended = insides(table)[1].opening.last_game
                self._refuse_before(ended.moment + 1 if ended else 0, rest)
                return room._after(table.forfeit(seat), people)
            case {"next": True, **rest}:
                self._refuse_before(table.moment, rest)
                if table.outcome is None:
                    raise UsageError(Message("There is no next game until this one is over."))
                return room._after(table, people._replace(ready=people.ready | {seat}))
            case {"away": bool(away)}:
                return room._after(
                    table, people._replace(away=people.away | {seat}) if away else people
                )
        raise UsageError(Message("A message has one of: step with at, forfeit, next, away."))

    @property
    def due(self) -> float | None:
        """When `tick` next has something to do, or `None`."""
        if self._company.is_empty:
            return None
        leaving = [since + GRACE for since in self._people.absent.values() if since is not None]
        soonest = min([self._deadline, *leaving, *self._bots_due().values()])
        return None if soonest == inf else self._now + max(0, soonest - self._timing.clock)

    def tick(self, now: float) -> Self:
        """The room after what is due: bots' moves, or a time-out. With nothing due, it is this one.

        However late you are, only the present question runs out, so nobody misses one unseen.
        """
        due = self.due
        if due is None or _time("now", now) + _INSTANT < due:
            return self
        room = self._at(now)
        clock = room._timing.clock + _INSTANT
        absent = {
            seat: None if since is None or since + GRACE <= clock else since
            for seat, since in self._people.absent.items()
        }
        room = room._after(self._table, self._people._replace(absent=absent))
        while room._table.asked_at == self._table.asked_at:
            waiting = room._bots_due()
            if seats := [seat for seat in waiting if waiting[seat] <= clock]:
                room = room._bot_played(min(seats, key=waiting.__getitem__))
            elif room._deadline <= clock:
                return room._after(
                    room._table.time_out(), room._people.timed_out(room._table.turn.seats)
                )
            else:
                break
        return room

    def leave(self, seat: int | None, now: float) -> Self:
        """That seat's last connection has gone, or for `None`, the last onlooker's.

        A bot keeps the seat after 30 seconds. With nobody left, the clock stops.
        """
        room, people = self._at(now), self._people
        if seat is None:
            return room._after(self._table, people._replace(watched=False))
        if self._seat(seat) in people.bots or seat in people.absent:
            return self
        return room._after(
            self._table,
            people._replace(absent=people.absent | {self._seat(seat): room._timing.clock}),
        )

    def arrive(self, seat: int | None, now: float) -> Self:
        """That seat's person is there again, or for `None`, an onlooker is."""
        people = self._people
        if seat is None:
            return self._at(now)._after(self._table, people._replace(watched=True))
        absent = {
            other: since for other, since in people.absent.items() if other != self._seat(seat)
        }
        return self._at(now)._after(self._table, people._replace(absent=absent))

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
        table = self._table.next_game(names=names, **options)
        old, new = (insides(each)[1].opening.header for each in (self._table, table))
        was = {seat: seat_in(old, new, seat) for seat in range(table.options.players)}
        people = self._people
        if bots is None:
            bots = {seat: people.bots[at] for seat, at in was.items() if at in people.bots}
        bots = _checked_bots(bots, table)
        stayed = {seat: at for seat, at in was.items() if seat not in bots}
        absent = {seat: people.absent[at] for seat, at in stayed.items() if at in people.absent}
        away = frozenset(seat for seat, at in stayed.items() if at in people.away)
        return self._at(now)._after(table, People(bots, absent, away, watched=people.watched))

    # What to send.

    def news(
        self,
        seat: int | None,
        since: int | None = 0,
        *,
        lang: str | None = None,
        picture: bool = False,
        stage: bool = False,
        now: float | None = None,
    ) -> News:
        """All that this seat is to be sent, as JSON data. `None` is an onlooker.

        `since` is the last `moment` that it was sent, or `None` to do without the log so far.
        `lang` adds sentences, `picture` an SVG, and `stage` what the table element draws. The time
        `left` is as of `now`, or else of the last change that everyone could see.
        """
        table, people = self._table, self._people
        viewer = seat if seat is None else self._seat(seat)
        known = table.moment if since is None else within("since", since, 0)
        news = of_the_table(table, viewer, known, lang, picture)
        left = self._deadline - (self._told if now is None else self._clock_at(now))
        news["left"] = None if left == inf else round(max(0, left), 3)
        news["paused"] = self._company.is_empty
        news["seats"] = [sitter.copy() for sitter in self._company.sitters]
        news["standings"] = [standing.copy() for standing in _as_json(self._standings)]
        if stage:
            staging = Staging(table, people, viewer, lang or "en")
            news["stage"] = staging.since(since, self._standings) | {"seconds": self._allowed}
        return cast(News, news)

    def has_news(self, seat: int | None, since: "Room") -> bool:
        """Whether this seat has anything to be sent that it had not in an earlier room.

        Send nothing otherwise: a needless message could tell of another seat's held answer.
        """
        expect(since, Room, "an earlier room")
        if self._table.moment != since._table.moment or self._company != since._company:
            return True
        return seat is not None and self._table.held(seat) != since._table.held(seat)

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
        say = Voice(one_of("language", lang or "en", LANGUAGES), self._table.names, seat)
        refusal = refusal_of(error, say)
        match message:
            case {"step": str(step), "at": int(at)}:
                early = refusal["clause"] == "turn.interrupted"
                late = bool(refusal["clause"]) and at < self._table.moment and not early
                refusal.update({"step": step[:MAX_LENGTH], "late": late, "early": early})
        return refusal

    def record(self, seat: int | None) -> str:
        """The record that this seat may have: the whole match once a game is over, and in mid-game
        only what it has seen of this one. An onlooker then gets the games that are finished.
        """
        *finished, last = self._table.records
        if self._table.outcome:
            return dumps([*finished, last])
        if seat is not None:
            return dumps(SeatRecord.of(last, self._seat(seat)))
        if not finished:
            raise UsageError(Message("An onlooker has no record until a game is over."))
        return dumps(finished)

    # The insides.

    def _stored(self) -> _snapshots.Stored:
        return _snapshots.Stored(
            self._table,
            self._people,
            self._timing,
            self._seconds,
            self._race_seconds,
            self._changes,
        )

    def _with(self, **fields: object) -> Self:
        room = object.__new__(type(self))
        vars(room).update(vars(self), **fields)
        return room

    @property
    def _allowed(self) -> float | None:
        """The seconds for the present question."""
        if self._table.outcome:
            return None
        return self._race_seconds if self._race_seconds and is_race(self._table) else self._seconds

    @property
    def _deadline(self) -> float:
        return self._timing.question.began + (self._allowed or inf)

    def _clock_at(self, now: float) -> float:
        passed = max(0, _time("now", now) - self._now)
        return self._timing.clock + (0 if self._company.is_empty else passed)

    def _at(self, now: float) -> Self:
        timing = self._timing._replace(clock=self._clock_at(now))
        return self._with(_timing=timing, _now=max(self._now, float(now)))

    def _after(self, table: Table, people: People, actor: int | None = None) -> Self:
        if table.outcome and people.all_are_ready(table.options.players):
            table = table.next_game()
            people = people._replace(ready=frozenset())
        timing = self._timing
        has_moved = table.moment != self._table.moment
        if has_moved:
            timing = timing.after(table, actor)
        if people is not self._people:
            for seat in table.turn.seats:
                if people.is_kept_by_a_bot(seat) and not self._people.is_kept_by_a_bot(seat):
                    # A stand-in starts to think only now.
                    timing = timing._replace(question=timing.question.with_act(seat, timing.clock))
        room = self._with(_table=table, _people=people, _timing=timing, _changes=self._changes + 1)
        if table.outcome or self._table.outcome:
            vars(room)["_standings"] = table.standings
        if people is not self._people or self._table.outcome:
            vars(room)["_company"] = company(table, people)
        if has_moved or room._company != self._company:
            vars(room)["_told"] = timing.clock
        return room

    def _bots_due(self) -> dict[int, float]:
        table, people = self._table, self._people
        asked = table.turn.seats
        bots = [seat for seat in asked if people.is_kept_by_a_bot(seat)]
        due = {}
        for seat in bots:
            name = people.bots.get(seat, _STAND_IN)
            own_pace = self._timing.bot_due(table, seat, name, len(bots) < len(asked))
            due[seat] = min(self._deadline, own_pace)
        return due

    def _bot_played(self, seat: int) -> Self:
        table, people = self._table, self._people
        bots = {}
        for at in filter(people.is_kept_by_a_bot, range(table.options.players)):
            name = people.bots.get(at, _STAND_IN)
            if (at, name) not in self._minds:
                self._minds[at, name] = create(name)
            bots[at] = self._minds[at, name]
        rng = generator(insides(table)[0], "bot", table.moment, seat)
        return self._after(table.play(seat, move_of(table, seat, bots, rng)), people, seat)

    def _seat(self, seat: int) -> int:
        return within(SEAT, seat, 0, self._table.options.players - 1)

    def _moment(self, at: object) -> int:
        return within("at", at, 0, self._table.moment)

    def _refuse_before(self, moment: int, message: Mapping[object, object]) -> None:
        if "at" in message and self._moment(message["at"]) < moment:
            raise IllegalAction("turn.wrong-step", "This answer was meant for an earlier question.")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Room is immutable: each change gives a new one.")

    def __reduce__(self) -> tuple[object, ...]:
        return Room.restore, (self.snapshot(), self._now)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Room):
            return NotImplemented
        return self._stored()._replace(changes=0) == other._stored()._replace(changes=0)

    def __hash__(self) -> int:
        return hash(self._table)

    def __repr__(self) -> str:
        return f"<Room round {self._table!r}>"


def _time(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise UsageError(f"{name} must be a number of seconds, not {quoted(value)}.")
    return float(value)


def _checked_bots(bots: Mapping[int, str] | None, table: Table) -> dict[int, str]:
    expect(bots, Mapping | None, "a dict of bots' names by seat")
    for name in (bots or {}).values():
        create(name)
    last = table.options.players - 1
    return {within(SEAT, seat, 0, last): name for seat, name in (bots or {}).items()}


def _limit(name: str, seconds: float | None) -> float | None:
    if seconds is not None and _time(name, seconds) <= 0:
        raise UsageError(f"{name} must be more than 0, not {quoted(seconds)}.")
    return None if seconds is None else float(seconds)
