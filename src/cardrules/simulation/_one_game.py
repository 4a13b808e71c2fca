"""Playing one game of a simulation, which follows from the plan and the game's number alone."""

import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from random import Random

from attrs import field, frozen

from cardrules._core.actions import Action, PlayerAction, Position
from cardrules._core.errors import CardRulesError, message_of, quoted
from cardrules._core.game import Log
from cardrules._core.json_writing import to_json
from cardrules._core.randomness import generator
from cardrules._core.values import Options, Outcome, View
from cardrules._table import Table
from cardrules.bots import Bot
from cardrules.bots._driver import bot_moves
from cardrules.bots._names import BOTS, BotSource, new_bot
from cardrules.records import Record, dumps
from cardrules.simulation._options import bore_on_play, chosen_options
from cardrules.simulation.games import ROUNDS


class BotError(CardRulesError):
    """A bot raised an exception, or chose an illegal move. `record` is the game so far."""

    __module__ = "cardrules.simulation"

    record: Record

    def __init__(self, message: str, record: Record) -> None:
        super().__init__(f"{message}\nThis is the game so far:\n\n{dumps(record)}")
        self.args = (message, record)
        self.record = record

    def __str__(self) -> str:
        return str(message_of(self))


@frozen
class GameResult:
    """The result of one simulated game."""

    number: int  #: From 0.
    seating: tuple[int, ...]  #: For each seat, the index of its bot.
    outcome: Outcome | None  #: `None` if the step cap stopped it.
    steps: int
    first: int | None  #: The seat that acted first.
    last_move: str | None  #: The verb of the last step that a seat played.
    rounds: int  #: Its calls in Bakabakashika, or its days in Babakobuta.
    #: By id, the steps in which each took effect, or `None` if they were not counted.
    clauses: Mapping[str, int] | None = field(hash=False)
    #: Each option that is not at its default, and without which this game would have differed.
    options_that_bore: tuple[str, ...] = ()


@frozen
class SimulationPlan:
    """All that is needed to play any game of a simulation. It is sent to each worker."""

    options: Options
    bots: tuple[BotSource, ...]
    key: str  # the seed, as text
    max_steps: int
    position: Position | None = None
    counts_clauses: bool = False

    @property
    def names(self) -> list[str]:
        """The bots' names for the report. Those that clash get their module, or else a number."""
        names = [_name_of(bot) for bot in self.bots]
        for longer_name in (_name_with_module, self._name_with_number):
            clashing = self._clashing(names)
            names = [
                longer_name(bot) if name in clashing else name
                for bot, name in zip(self.bots, names, strict=True)
            ]
        return names

    def _clashing(self, names: list[str]) -> set[str]:
        """Those of these names that two different bots share."""
        return {
            names[one]
            for one, other in combinations(range(len(names)), 2)
            if names[one] == names[other] and self.bots[one] != self.bots[other]
        }

    def _name_with_number(self, bot: BotSource) -> str:
        return f"{_name_of(bot)} #{self.bots.index(bot) + 1}"

    @cached_property
    def chosen(self) -> list[str]:
        """The names of the options that change a rule in these games."""
        return chosen_options(self.options)

    def deal_of(self, number: int) -> int:
        """The number of the deal that the game with this number uses.

        Games in a row share a deal, until the bots have played it in each different seating.
        """
        return number // self._different_seatings

    @cached_property
    def _different_seatings(self) -> int:
        """Count the seatings that the bots pass through, as they move round, before one repeats.

        A, B, C, D has four, A, B, A, B has two, and A, A, A, A has one.
        """
        seated = [self.bots[index] for index in self._seating(0)]
        shift = 1
        while seated[shift:] + seated[:shift] != seated:
            shift += 1
        return shift

    def _seating(self, number: int) -> tuple[int, ...]:
        """For each seat, the index of its bot in this game. They move round a seat each game."""
        players = self.options.players
        last = len(self.bots) - 1  # it fills the seats that are left
        return tuple(min((seat - number) % players, last) for seat in range(players))

    def play(self, number: int) -> tuple[GameResult, Record]:
        """Play the game with this number. Raise `BotError` if a bot fails."""
        deal = self.deal_of(number)
        seating = self._seating(number)
        bots = {seat: _GuardedBot(self, number, seat, index) for seat, index in enumerate(seating)}
        table = Table(
            self.options.game, self.options, seed=f"{self.key} {deal}", position=self.position
        )
        try:
            for later in bot_moves(table, bots, generator(self.key, "races", deal)):
                table = later
                if table.moment >= self.max_steps:
                    break
        except _BotFailure as failure:
            raise BotError(str(failure), table.records[0]) from failure.__cause__
        # The steps that follow a move by themselves may have taken the table past the cap.
        record = Record(self.options, table.history[: self.max_steps])
        moves = [step for step in record.steps if isinstance(step, PlayerAction)]
        result = GameResult(
            number=number,
            seating=seating,
            outcome=table.outcome if table.moment <= self.max_steps else None,
            steps=len(record.steps),
            first=moves[0].seat if moves else None,
            last_move=moves[-1].verb if moves else None,
            rounds=ROUNDS[self.options.game].count_in(moves),
            clauses=_count_clauses(record) if self.counts_clauses else None,
            options_that_bore=tuple(name for name in self.chosen if bore_on_play(name, record)),
        )
        return result, record


def _count_clauses(record: Record) -> dict[str, int]:
    """Replay a game in the spec, and count by clause id the steps in which each took effect."""
    from cardrules_spec import RULEBOOKS, Referee  # it is slow to load

    referee = Referee(RULEBOOKS[record.options.game], **to_json(record.options))
    clauses = Counter(sorted(referee.took_effect))
    for action in record.steps:
        referee.play(str(action))
        clauses.update(sorted(referee.took_effect))
    return dict(clauses)


class _BotFailure(Exception):
    """A `BotError` that has yet to be given its record."""


class _GuardedBot:
    """Wraps a bot for one game, to give it a generator of its own and report its failures."""

    def __init__(self, plan: SimulationPlan, number: int, seat: int, index: int) -> None:
        """Stand in for `plan.bots[index]`, at this seat in the game with this number."""
        self.plan, self.number, self.seat, self.index = plan, number, seat, index
        self.rng = generator(plan.key, "bot", number, seat)
        source = plan.bots[index]
        self.is_ours = isinstance(source, str) and source in BOTS  # and so needs no guarding
        self.__wrapped__: Bot | None = new_bot(source) if self.is_ours else None

    @property
    def who(self) -> str:
        name = quoted(self.plan.names[self.index])
        return f"In game {self.number}, the bot {name} at seat {self.seat}"

    def choose(
        self, view: View, log: Log, legal: Sequence[PlayerAction], rng: Random
    ) -> PlayerAction:
        """Ask the bot, with its own generator in place of `rng`, and check its answer."""
        try:
            if self.__wrapped__ is None:  # made here, so that a failure to make it is reported too
                self.__wrapped__ = new_bot(self.plan.bots[self.index])
            if self.is_ours:
                return self.__wrapped__.choose(view, log, legal, self.rng)
            move = self.__wrapped__.choose(view, tuple(log), legal, self.rng)
        except (Exception, SystemExit) as error:
            # Leave out the heading and our own frame.
            trace = "".join(traceback.format_exception(error)[2:]).rstrip()
            raise _BotFailure(f"{self.who} raised an exception:\n{trace}") from error
        if not isinstance(move, Action):
            raise _BotFailure(f"{self.who} gave {quoted(move)}. It must give an item of `legal`.")
        if move not in legal:
            raise _BotFailure(f"{self.who} chose '{move}', which is not one of its legal actions.")
        return move


def _name_of(bot: BotSource) -> str:
    if isinstance(bot, str):
        return bot
    return getattr(_unwrapped(bot), "__name__", type(bot).__name__)


def _name_with_module(bot: BotSource) -> str:
    if isinstance(bot, str):
        return bot
    return f"{_unwrapped(bot).__module__}:{_name_of(bot)}"


def _unwrapped(factory: object) -> object:
    """The function or class inside a `functools.partial`, or else the factory itself."""
    return getattr(factory, "func", factory)
