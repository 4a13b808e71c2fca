"""When each question runs out, and when each bot acts. Times are on the room's own clock.

Nothing here may depend on a card, or on how many moves a seat has: everyone can see time pass.
"""

from typing import NamedTuple

from cardrules._table.history import HistoryNode, backwards
from cardrules._table.table import Table, generator_for, history_of
from cardrules.rooms._controls import is_race
from cardrules.rooms.games import stage_of

#: A bot's usual seconds to act in a race. Any other bot is as quick as `normal`.
REACTION = {"easy": 4.5, "normal": 3.0, "hard": 1.9}
UNHURRIED = 0.7  # seconds, where nobody is racing
SECOND_THOUGHT = 0.4  # of a reaction, for a later step of one scramble
LEAST_TO_GET_READY = 120.0  # seconds, in a room that has a time limit


class Pace(NamedTuple):
    """What the host has chosen about time."""

    seconds: float | None
    race_seconds: float | None
    bots_wait: bool = False


class Question(NamedTuple):
    """The times of one question that a table has put."""

    asked_at: int
    began: float
    #: By seat: when it last acted on this question, or a bot took it over.
    acted: dict[int, float]
    #: Whether bots that wait for people have had their early look for someone to point at.
    looked: bool = False

    def with_act(self, seat: int, time: float) -> "Question":
        """Note that a seat has acted at this time."""
        return self._replace(acted=self.acted | {seat: time})

    def delayed(self, seconds: float) -> "Question":
        """Move every time later, as if these seconds had not passed."""
        acted = {seat: time + seconds for seat, time in self.acted.items()}
        return self._replace(began=self.began + seconds, acted=acted)


class Timing(NamedTuple):
    """A room's clock, with the times from which its deadlines and its bots' moves are counted."""

    clock: float  # the seconds for which the room has not been empty
    moved: float  # when the last step was played
    question: Question
    #: A race that has been stopped, as it stood when the present question began.
    race: Question | None = None

    @classmethod
    def start(cls, table: Table) -> "Timing":
        """Start the clock at 0, with the table's question just put."""
        return cls(0, 0, Question(table.asked_at, 0, {}))

    @classmethod
    def in_mid_race(cls, table: Table, spent: float) -> "Timing":
        """Start the clock at 0, with so many seconds of the table's race gone already."""
        node = history_of(table)
        race = Question(node.race_asked, -spent, {})
        if node.state.race:  # it is stopped
            return cls(0, 0, Question(table.asked_at, 0, {}), race)
        return cls(0, -spent, race)

    def spent_racing(self, clock: float) -> float:
        """Give the seconds for which the present race has run, by this time on the room's clock."""
        return self.question.began - self.race.began if self.race else clock - self.question.began

    def with_act(self, seat: int) -> "Timing":
        """Note that a seat has acted just now."""
        return self._replace(question=self.question.with_act(seat, self.clock))

    def after(self, table: Table, seat: int | None) -> "Timing":
        """Bring the times up to date with a table that has moved on, by this seat's step if any.

        A stopped race goes on with the time that it had left.
        """
        clock, _, question, race = self
        if seat is not None:
            question = question.with_act(seat, clock)
        if table.asked_at == question.asked_at:  # others have still to answer it
            return Timing(clock, clock, question, race)
        node = history_of(table)
        if race and race.asked_at == node.race_asked:  # it stood still during the last question
            race = race.delayed(clock - question.began)
        elif question.asked_at == node.race_asked:  # the last question was itself the race
            race = question
        else:
            race = None
        if race and race.asked_at == table.asked_at:  # it goes on
            return Timing(clock, clock, race)
        question = Question(table.asked_at, clock, {})
        return Timing(clock, clock, question, race if node.state.race else None)

    def bot_due(self, table: Table, seat: int, bot: str, against_people: bool) -> float:
        """Say when the bot of this name will act for a seat, on the room's clock.

        It lets people see the last move first. It keeps to its racing pace only if it is
        `against_people`, and is quicker in a race among bots.
        """
        since = self.question.acted.get(seat)  # `None` before its first step on this question
        # From 0 to 1, to vary the pace. It is seeded, so asking again gives the same time.
        luck = generator_for(table, "pace", self.question.asked_at, seat, since is None).random()
        start = self.question.began if since is None else since
        unhurried = UNHURRIED * (0.6 + 0.6 * luck)
        pause = _pause(history_of(table))
        shown = self.moved + pause
        if not is_race(table):
            return (max(start, shown) if pause else start) + unhurried
        reaction = REACTION.get(bot, REACTION["normal"]) * (0.65 + 0.7 * luck)
        due = start + reaction * (1 if since is None else SECOND_THOUGHT)
        if pause:
            due = max(due, shown + reaction * SECOND_THOUGHT)
        return due if against_people else min(due, max(start, shown) + unhurried)


def _pause(node: HistoryNode) -> float:
    """Give the seconds that an onlooker is shown the last move, and the steps that it set off."""
    seconds = 0.0
    for each in backwards(node):
        if each.step:
            seconds += stage_of(each.opening.game).duration(each.step.events(None))
        is_the_move = each.step and not each.follows
        if is_the_move or each.moment == node.opening.moment:
            break
    return seconds
