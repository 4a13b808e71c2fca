"""When each question runs out, and when each bot acts. Times are on the room's own clock.

Nothing here may depend on a card, or on how many moves a seat has: everyone can see time pass.
"""

from typing import NamedTuple

from cardrules._core.randomness import generator
from cardrules._core.values import TurnKind
from cardrules._table.table import Table, insides

#: A bot's usual seconds to act in a race. Any other bot is as quick as `normal`.
REACTION = {"easy": 4.5, "normal": 3.0, "hard": 1.9}
UNHURRIED = 0.7  # seconds, where nobody is racing
SECOND_THOUGHT = 0.4  # of a reaction, for a later step of one scramble


class Question(NamedTuple):
    asked_at: int
    began: float
    #: By seat: when it last acted on this question, or a bot took it over.
    acted: dict[int, float]

    def delayed(self, seconds: float) -> "Question":
        acted = {seat: time + seconds for seat, time in self.acted.items()}
        return Question(self.asked_at, self.began + seconds, acted)


class Timing(NamedTuple):
    clock: float  # the seconds for which the room has not been empty
    question: Question
    #: A race that has been stopped, as it stood when the present question began.
    race: Question | None = None

    @classmethod
    def start(cls, table: Table) -> "Timing":
        return cls(0, Question(table.asked_at, 0, {}))

    def after(self, table: Table, seat: int | None) -> "Timing":
        """Once a seat has acted. A stopped race goes on with the time that it had left."""
        clock, question, race = self
        if seat is not None:
            question = question._replace(acted=question.acted | {seat: clock})
        if table.asked_at == question.asked_at:
            return Timing(clock, question, race)
        _, link = insides(table)
        if race and race.asked_at == link.race_asked:
            race = race.delayed(clock - question.began)
        else:
            race = question if question.asked_at == link.race_asked else None
        if race and race.asked_at == table.asked_at:
            return Timing(clock, race)
        return Timing(clock, Question(table.asked_at, clock, {}), race if link.state.race else None)

    def bot_due(self, table: Table, seat: int, bot: str) -> float:
        key, _ = insides(table)
        since = self.question.acted.get(seat)
        rng = generator(key, "pace", self.question.asked_at, seat, since is None)
        if table.turn.kind not in (TurnKind.RACE, TurnKind.SCRAMBLE):
            pace = UNHURRIED * (0.6 + 0.6 * rng.random())
        else:
            pace = REACTION.get(bot, REACTION["normal"]) * (0.65 + 0.7 * rng.random())
            if since is not None:
                pace *= SECOND_THOUGHT
        return (self.question.began if since is None else since) + pace
