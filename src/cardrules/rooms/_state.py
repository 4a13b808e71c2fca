"""What a room holds, and how time, bots and people change it. `Room` is its public face."""

from functools import cached_property
from math import inf
from typing import Any, Self

from attrs import evolve, field, frozen

from cardrules._core.actions import PlayerAction
from cardrules._core.values import Standing
from cardrules._table.history import changes_after
from cardrules._table.snapshot_lines import chained
from cardrules._table.table import Table, generator_for, history_of
from cardrules.bots import Bot, create
from cardrules.bots._driver import early_point, move_of, someone_has_yet_to_look
from cardrules.rooms._controls import is_race
from cardrules.rooms._news import Company, company
from cardrules.rooms._people import GRACE, People
from cardrules.rooms._played_for import CLOCK, STAND_IN, PlayedFor
from cardrules.rooms._timing import LEAST_TO_GET_READY, Pace, Timing

_STAND_IN_BOT = "normal"
_INSTANT = 1e-6  # seconds: `tick(due)` must find something due, however the sum was rounded


@frozen(kw_only=True)
class RoomState:
    """A table with its people and its clock. The host's own time has no bearing on equality."""

    table: Table
    people: People
    timing: Timing
    pace: Pace
    played_for: PlayedFor = ()
    now: float = field(eq=False)  #: The host's time at the last change.
    #: The clock at the last change that all could see.
    clock_at_last_news: float = field(default=0, eq=False)
    changes: int = field(default=0, eq=False)  #: So far, so that no two are stored alike.
    is_resumed: bool = field(default=False, eq=False)  #: Whether `now` is later than was stored.
    #: By seat and name. Later states share them, so that a bot need not read its whole log again.
    minds: dict[tuple[int, str], Bot] = field(factory=dict, eq=False)
    # These follow from the rest. Every seat's news needs them, so they are carried along.
    standings: tuple[Standing, ...] = field(eq=False)
    company: Company = field(eq=False)

    @standings.default
    def _standings(self) -> tuple[Standing, ...]:
        return self.table.standings

    @company.default
    def _company(self) -> Company:
        return company(self.table, self.people)

    # What is stored.

    @cached_property
    def as_json(self) -> dict[str, Any]:
        """What a snapshot's line holds: all but the table and `played_for`."""
        bots, absent, away, ready, time_outs, watched = self.people
        # Dicts by seat go as pairs, since a JSON object's keys cannot be numbers.
        people = [[*bots.items()], [*absent.items()], sorted(away), sorted(ready)]
        return {
            "changes": self.changes,
            "seconds": self.pace,
            "people": [*people, time_outs, watched],
            "now": self.now,
            "clock": self.timing.clock,
            "told": self.clock_at_last_news,
            "moved": self.timing.moved,
            "questions": [
                [each.asked_at, each.began, [*each.acted.items()], each.looked]
                for each in (self.timing.question, self.timing.race)
                if each
            ],
        }

    @cached_property
    def digest(self) -> str:
        """The digest of `as_json`."""
        return chained("", self.as_json)

    # Time.

    @property
    def allowed(self) -> float | None:
        """The seconds allowed for the present question, or `None` if there is no limit.

        Between games they are for getting ready, and apply only once someone is ready and another
        is not.
        """
        seconds, race_seconds, _ = self.pace
        if self.table.outcome:
            if seconds and self.people.ready and self._not_ready:
                return max(seconds, LEAST_TO_GET_READY)
            return None
        return race_seconds if race_seconds and is_race(self.table) else seconds

    @property
    def deadline(self) -> float:
        """When the time `allowed` is up, on the room's clock, or `inf` if there is no limit.

        Between games it runs from when the first person was ready.
        """
        question = self.timing.question
        began = question.began
        if self.table.outcome:
            began = min(question.acted.values(), default=began)
        return began + (self.allowed or inf)

    @property
    def due(self) -> float | None:
        """When `ticked` next has something to do, on the host's clock."""
        if self.company.is_empty:
            return None
        takeovers = [since + GRACE for since in self.people.absent.values() if since is not None]
        soonest = min([self.deadline, *takeovers, *self._bots_due().values()])
        return None if soonest == inf else self.now + max(0, soonest - self.timing.clock)

    def clock_at(self, now: float) -> float:
        """Turn the host's time into the room's, which stands still while nobody is there."""
        return self.timing.clock + (0 if self.company.is_empty else max(0, now - self.now))

    # Changes.

    def changed(self, now: float, table: Table, people: People, actor: int | None = None) -> Self:
        """Give the state with this table and these people, and its times brought up to `now`.

        `actor` is the seat whose step led to the table. If everyone is now ready, the next game
        begins. If nothing is new, the state is this very one.
        """
        if people == self.people:
            if table is self.table:
                return self
            people = self.people  # so that `is` can tell below that they have not changed
        timing = self.timing._replace(clock=self.clock_at(now))
        for seat in people.ready - self.people.ready:
            timing = timing.with_act(seat)
        if table.outcome and people.all_are_ready(table.options.players):
            table = table.next_game()
            people = people._replace(ready=frozenset())
        has_moved = table.moment != self.table.moment
        if has_moved:
            timing = timing.after(table, actor)
        new_company = self.company
        if people is not self.people or self.table.outcome:
            new_company = company(table, people)
            for seat in table.turn.seats:
                if people.is_kept_by_a_bot(seat) and not self.people.is_kept_by_a_bot(seat):
                    timing = timing.with_act(seat)  # a stand-in starts to think only now
        return evolve(
            self,
            table=table,
            people=people,
            timing=timing,
            now=max(self.now, now),
            clock_at_last_news=timing.clock
            if has_moved or new_company != self.company
            else self.clock_at_last_news,
            changes=self.changes + 1,
            is_resumed=False,
            standings=table.standings if table.outcome or self.table.outcome else self.standings,
            company=new_company,
        )

    def ticked(self, now: float) -> Self:
        """Do what is due by `now`: hand absent people's seats to bots, play the bots' moves, and
        time out whoever is late. It stops once a new question is put.
        """
        due = self.due
        if due is None or now + _INSTANT < due:
            return self
        clock = self.clock_at(now) + _INSTANT
        absent = {  # `None` hands the seat to a bot
            seat: None if since is None or since + GRACE <= clock else since
            for seat, since in self.people.absent.items()
        }
        state = self.changed(now, self.table, self.people._replace(absent=absent))
        while state.table.asked_at == self.table.asked_at:
            bots_due = state._bots_due()
            is_late = state.deadline <= clock
            if seats := [seat for seat in bots_due if bots_due[seat] <= clock]:
                if state._bots_are_waiting and not is_late:
                    state = state._looked_for_a_point(now)
                else:
                    state = state._bot_played(now, min(seats, key=bots_due.__getitem__))
            elif is_late:
                return state._timed_out(now)
            else:
                break
        return state

    @property
    def _not_ready(self) -> list[int]:
        return self.people.not_ready(self.table.options.players)

    def _timed_out(self, now: float) -> Self:
        """Play the default for whoever is still asked. Between games, go on without them."""
        table, people = self.table, self.people
        if table.outcome:
            return self.changed(now, table, people._replace(away=people.away | {*self._not_ready}))
        later = table.time_out()
        defaults: PlayedFor = tuple(
            (node.moment, CLOCK)
            for node in changes_after(history_of(later), table.moment)
            if not node.follows  # a default answer, and not a step that it set off
        )
        state = self.changed(now, later, people.timed_out(table.turn.seats))
        return evolve(state, played_for=self.played_for + defaults)

    # Bots.

    @property
    def _kept_by_bots(self) -> list[int]:
        return [*filter(self.people.is_kept_by_a_bot, range(self.table.options.players))]

    @property
    def _bots_are_waiting(self) -> bool:
        return self.pace.bots_wait and someone_has_yet_to_look(self.table, self._kept_by_bots)

    def _bots_due(self) -> dict[int, float]:
        """Say when each bot that is asked will act, on the room's clock."""
        table, people = self.table, self.people
        asked = table.turn.seats
        bots = [seat for seat in asked if people.is_kept_by_a_bot(seat)]
        if self.timing.question.looked and self._bots_are_waiting:
            return dict.fromkeys(bots, self.deadline)
        against_people = len(bots) < len(asked)
        due = {}
        for seat in bots:
            name = people.bots.get(seat, _STAND_IN_BOT)
            own_pace = self.timing.bot_due(table, seat, name, against_people)
            due[seat] = min(self.deadline, own_pace)
        return due

    def _bots(self) -> dict[int, Bot]:
        """Give the bot for each seat that one plays. A new one is made, and kept in `minds`."""
        bots = {}
        for seat in self._kept_by_bots:
            name = self.people.bots.get(seat, _STAND_IN_BOT)
            if (seat, name) not in self.minds:
                self.minds[seat, name] = create(name)
            bots[seat] = self.minds[seat, name]
        return bots

    def _bot_played(self, now: float, seat: int) -> Self:
        rng = generator_for(self.table, "bot", self.table.moment, seat)
        return self._after_a_bot(now, move_of(self.table, seat, self._bots(), rng))

    def _looked_for_a_point(self, now: float) -> Self:
        """Let a waiting bot point, if one wants to. If none does, they wait for the people."""
        rng = generator_for(self.table, "early point", self.table.moment)
        if point := early_point(self.table, self._bots(), rng, set()):
            return self._after_a_bot(now, point)
        timing = self.timing._replace(question=self.timing.question._replace(looked=True))
        return evolve(self, timing=timing, changes=self.changes + 1)

    def _after_a_bot(self, now: float, move: PlayerAction) -> Self:
        """Play a bot's move. If the bot is a stand-in, note that in `played_for`."""
        state = self.changed(now, self.table.play(move.seat, move), self.people, move.seat)
        if move.seat in self.people.bots:
            return state
        return evolve(state, played_for=(*self.played_for, (self.table.moment + 1, STAND_IN)))
