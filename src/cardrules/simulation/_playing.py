"""One game of a simulation. It follows from the plan and its number alone."""

import time
import traceback
from collections.abc import Sequence
from random import Random

from attrs import frozen

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.errors import CardRulesError, message_of, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import generator
from cardrules._core.values import Options, Outcome, View
from cardrules._table import Table
from cardrules.bots import Bot
from cardrules.bots._names import Entrant, new_bot
from cardrules.bots._seats import bot_moves
from cardrules.records import Record, dumps


class BotError(CardRulesError):
    """A bot raised an exception, or chose something that is not legal."""

    record: Record  #: The game up to that moment.

    def __init__(self, message: str, record: Record) -> None:
        super().__init__(f"{message}\nThis is the game so far:\n\n{dumps(record)}")
        self.args = (message, record)
        self.record = record

    def __str__(self) -> str:
        return str(message_of(self))


@frozen
class GameResult:
    """One simulated game."""

    number: int  #: From 0.
    seating: tuple[int, ...]  #: For each seat, the index of its bot.
    outcome: Outcome | None  #: `None` if the step cap stopped it.
    steps: int
    first: int | None  #: The seat that acted first.
    last_move: str | None  #: The verb of the last step that a seat played.


@frozen
class Plan:
    options: Options
    bots: tuple[Entrant, ...]
    key: str
    max_steps: int
    position: Position | None = None

    @property
    def names(self) -> list[str]:
        return [bot if isinstance(bot, str) else _name_of(bot) for bot in self.bots]

    def play(self, number: int) -> tuple[GameResult, Record]:
        """Each deal is played once for each seat, with the bots moved round by one."""
        players = self.options.players
        deal, moved = divmod(number, players)
        seating = tuple(
            min((seat - moved) % players, len(self.bots) - 1) for seat in range(players)
        )
        bots = {seat: _Entered(self, number, seat, bot) for seat, bot in enumerate(seating)}
        table = Table(
            self.options.game, self.options, seed=f"{self.key} {deal}", position=self.position
        )
        try:
            for later in bot_moves(table, bots, generator(self.key, "races", deal)):
                table = later
                if table.moment >= self.max_steps:
                    break
        except _Misplay as misplay:
            raise BotError(str(misplay), table.records[0]) from misplay.__cause__
        record = Record(self.options, table.history[: self.max_steps])
        moves = [step for step in record.steps if isinstance(step, PlayerAction)]
        outcome = table.outcome if table.moment <= self.max_steps else None
        first, last_move = (moves[0].seat, moves[-1].verb) if moves else (None, None)
        return GameResult(number, seating, outcome, len(record.steps), first, last_move), record


class _Misplay(Exception):
    """A `BotError` that has yet to be given its record."""


class _Entered:
    """A bot in one game, with a generator of its own. It may be anyone's, so it is watched."""

    def __init__(self, plan: Plan, number: int, seat: int, entrant: int) -> None:
        self.who = f"In game {number}, the bot {quoted(plan.names[entrant])} at seat {seat}"
        self.entrant = plan.bots[entrant]
        self.rng = generator(plan.key, "bot", number, seat)
        self.bot: Bot | None = None

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        try:
            if self.bot is None:
                self.bot = new_bot(self.entrant)
            move = self.bot.choose(view, tuple(log), legal, self.rng)
        except (Exception, SystemExit) as error:
            trace = "".join(traceback.format_exception(error)[2:]).rstrip()
            raise _Misplay(f"{self.who} raised an exception:\n{trace}") from error
        if not isinstance(move, Action):
            raise _Misplay(f"{self.who} gave {quoted(move)}. It must give an item of `legal`.")
        if move not in legal:
            raise _Misplay(f"{self.who} chose '{move}', which is not one of its legal actions.")
        return move


def play_batch(plan: Plan, numbers: range) -> tuple[list[GameResult], float]:
    began = time.perf_counter()
    return [plan.play(number)[0] for number in numbers], time.perf_counter() - began


def _name_of(factory: object) -> str:
    return getattr(getattr(factory, "func", factory), "__name__", type(factory).__name__)
