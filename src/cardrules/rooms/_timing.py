"""When each question runs out, and when each bot acts. Times are on the room's own clock.

Nothing here may depend on a card, or on how many moves a seat has: everyone can see time pass.
"""

from typing import NamedTuple

from cardrules._core.randomness import generator
from cardrules._render.offers import is_race
from cardrules._table.history import Link, backwards
from cardrules._table.table import Table, insides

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
        return self._replace(acted=self.acted | {seat: time})

    def delayed(self, seconds: float) -> "Question":
        acted = {seat: time + seconds for seat, time in self.acted.items()}
        return self._replace(began=self.began + seconds, acted=acted)


class Timing(NamedTuple):
    clock: float  # the seconds for which the room has not been empty
    moved: float  # when the last step was played
    question: Question
    #: A race that has been stopped, as it stood when the present question began.
    race: Question | None = None

    @classmethod
    def start(cls, table: Table) -> "Timing":
        return cls(0, 0, Question(table.asked_at, 0, {}))

    def after(self, table: Table, seat: int | None) -> "Timing":
        """Once a seat has acted. A stopped race goes on with the time that it had left."""
        clock, _, question, race = self
        if seat is not None:
            question = question.with_act(seat, clock)
        if table.asked_at == question.asked_at:
            return Timing(clock, clock, question, race)
        _, link = insides(table)
        if race and race.asked_at == link.race_asked:
            race = race.delayed(clock - question.began)
        else:
            race = question if question.asked_at == link.race_asked else None
        if race and race.asked_at == table.asked_at:
            return Timing(clock, clock, race)
        question = Question(table.asked_at, clock, {})
        return Timing(clock, clock, question, race if link.state.race else None)

    def bot_due(self, table: Table, seat: int, bot: str, against_people: bool) -> float:
        """A bot lets people see the last move, and races only while one of them does."""
        key, link = insides(table)
        since = self.question.acted.get(seat)
        luck = generator(key, "pace", self.question.asked_at, seat, since is None).random()
        start = self.question.began if since is None else since
        unhurried = UNHURRIED * (0.6 + 0.6 * luck)
        pause = _pause(link)
        seen = self.moved + pause
        if not is_race(table):
            return (max(start, seen) if pause else start) + unhurried
        reaction = REACTION.get(bot, REACTION["normal"]) * (0.65 + 0.7 * luck)
        due = start + reaction * (1 if since is None else SECOND_THOUGHT)
        if pause:
            due = max(due, seen + reaction * SECOND_THOUGHT)
        return due if against_people else min(due, max(start, seen) + unhurried)


def _pause(link: Link) -> float:
    """How long the last move takes to show, by what an onlooker saw of it."""
    seconds = 0.0
    for each in backwards(link):
        if each.step:
            seconds += each.opening.game.stage.pause(each.step.events(None))
        if (each.step and not each.follows) or each.moment == link.opening.moment:
            break
    return seconds
