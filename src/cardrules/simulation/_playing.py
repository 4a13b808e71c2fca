"""One game of a simulation. It follows from the plan and its number alone."""

import time
import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from attrs import field, frozen

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.errors import CardRulesError, message_of, quoted
from cardrules._core.game import Log
from cardrules._core.randomness import generator
from cardrules._core.values import Options, Outcome, View
from cardrules._games import find_game
from cardrules._table import Table
from cardrules.bots import Bot
from cardrules.bots._names import BotSource, new_bot
from cardrules.bots._seats import bot_moves
from cardrules.records import Record, dumps
from cardrules.testing.games import blame_of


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
    rounds: int  #: Its calls in Bakabakashika, or its days in Babakobuta.
    clauses: Mapping[str, int] = field(hash=False)  #: By id, the steps in which each took effect.


@frozen
class Plan:
    options: Options
    bots: tuple[BotSource, ...]
    key: str
    max_steps: int
    position: Position | None = None

    @property
    def names(self) -> list[str]:
        """Different bots get different names, by their modules if need be, or else by number."""
        names = [_name_of(bot) for bot in self.bots]
        for longer in (_name_with_module, self._name_with_number):
            clashing = {
                name
                for (bot, name), (other, its) in combinations(zip(self.bots, names, strict=True), 2)
                if name == its and bot != other
            }
            names = [
                longer(bot) if name in clashing else name
                for bot, name in zip(self.bots, names, strict=True)
            ]
        return names

    def _name_with_number(self, bot: BotSource) -> str:
        return f"{_name_of(bot)} #{self.bots.index(bot) + 1}"

    def deal_of(self, number: int) -> int:
        """Each deal is played once for each different way of moving the bots round."""
        last = len(self.bots) - 1
        seated = [self.bots[min(seat, last)] for seat in range(self.options.players)]
        ways = next(by for by in count(1) if seated[by:] + seated[:by] == seated)
        return number // ways

    def play(self, number: int) -> tuple[GameResult, Record]:
        players = self.options.players
        deal = self.deal_of(number)
        moved = number % players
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
        steps = len(record.steps)
        result = GameResult(number, seating, outcome, steps, first, last_move, *_tally(record))
        return result, record


def _tally(record: Record) -> tuple[int, dict[str, int]]:
    """The game's rounds, and how often each clause took effect."""
    game = find_game(record.game)
    rounds = 0
    clauses = Counter(blame_of(game).at_start(record.options))
    state = game.start(record.options)
    for action in record.steps:
        step = game.step(state, action)
        rounds += sum(isinstance(event, blame_of(game).round_begins) for event in step.events(None))
        clauses.update(blame_of(game).in_step(state, action, step.state))
        state = step.state
    return rounds, dict(clauses)


class _Misplay(Exception):
    """A `BotError` that has yet to be given its record."""


class _Entered:
    """A bot in one game, with a generator of its own. It may be anyone's, so it is watched."""

    def __init__(self, plan: Plan, number: int, seat: int, entrant: int) -> None:
        self.who = f"In game {number}, the bot {quoted(plan.names[entrant])} at seat {seat}"
        self.entrant = plan.bots[entrant]
        self.rng = generator(plan.key, "bot", number, seat)
        self.__wrapped__: Bot | None = None

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        try:
            if self.__wrapped__ is None:
                self.__wrapped__ = new_bot(self.entrant)
            move = self.__wrapped__.choose(view, tuple(log), legal, self.rng)
        except (Exception, SystemExit) as error:
            trace = "".join(traceback.format_exception(error)[2:]).rstrip()
            raise _Misplay(f"{self.who} raised an exception:\n{trace}") from error
        if not isinstance(move, Action):
            raise _Misplay(f"{self.who} gave {quoted(move)}. It must give an item of `legal`.")
        if move not in legal:
            raise _Misplay(f"{self.who} chose '{move}', which is not one of its legal actions.")
        return move


class Batch(NamedTuple):
    results: list[GameResult]
    seconds: float
    #: Given back and not raised, since Dask replaces an exception that has a long message.
    failure: BotError | None


def play_batch(plan: Plan, numbers: range) -> Batch:
    began = time.perf_counter()
    results = []
    failure = None
    try:
        for number in numbers:
            results.append(plan.play(number)[0])
    except BotError as error:
        failure = error
    return Batch(results, time.perf_counter() - began, failure)


def _name_of(bot: BotSource) -> str:
    if isinstance(bot, str):
        return bot
    return getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)


def _name_with_module(bot: BotSource) -> str:
    if isinstance(bot, str):
        return bot
    return f"{getattr(bot, 'func', bot).__module__}:{_name_of(bot)}"
