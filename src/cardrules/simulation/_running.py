"""`simulate`: checking its arguments, sharing the games out, and gathering the results in order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from types import ModuleType
from typing import NamedTuple

from cardrules._core.actions import Position
from cardrules._core.checks import flag, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.randomness import key_from_seed
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.bots import Bot
from cardrules.bots._names import BotSource, check_bot_source
from cardrules.simulation._one_game import BotError, GameResult, SimulationPlan
from cardrules.simulation._report import Report
from cardrules.simulation.games import idle_options

MAX_STEPS = 2000
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 200


def simulate(
    game: Game | ModuleType | str,
    bots: Sequence[str | Callable[[], Bot]],
    games: int,
    *,
    options: Options | None = None,
    seed: int | str | bytes = 0,
    max_steps: int = MAX_STEPS,
    executor: Executor | None = None,
    in_flight: int = 32,
    on_game: Callable[[GameResult], object] | None = None,
    position: Position | str | None = None,
    clauses: bool = False,
) -> Report:
    """Play so many games, and report on them. Ctrl-C gives the results so far.

    Each bot is a name for `cardrules.bots.create`, or something that makes one. There is one for
    each seat, or the last fills the seats that are left. Unless they are all alike, each deal is
    played from every seat. With a `position`, every game starts from it. An option that could do
    nothing in these games is refused. With `clauses`, each game is played again in the spec, to
    count how often each clause took effect.

    The games run here, or on any `executor`, with the same results. Set `in_flight`, the batches
    that are out at once, to at least twice its workers. `on_game` gets each result, in order.
    """
    plan = checked_plan(game, bots, options, seed, max_steps, position, clauses)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise UsageError(f"Expected an Executor, not {quoted(executor)}.")
    if on_game is not None and not callable(on_game):
        raise UsageError(f"on_game must be a function, not {quoted(on_game)}.")
    games = within("games", games, 0)
    in_flight = within("in_flight", in_flight, 1)
    report = Report(plan)
    if executor:
        results = _play_on(executor, plan, games, in_flight)
    else:
        results = (plan.play(number)[0] for number in range(games))
    try:
        with closing(results):
            for result in results:
                report._add(result)
                if on_game:
                    on_game(result)
    except KeyboardInterrupt:
        report.interrupted = True
    return report


def checked_plan(
    game: Game | ModuleType | str,
    bots: Sequence[BotSource],
    options: Options | None,
    seed: int | str | bytes,
    max_steps: int = MAX_STEPS,
    position: Position | str | None = None,
    clauses: bool = False,
) -> SimulationPlan:
    """Check the arguments that decide a simulation's games, and make its plan."""
    game = find_game(game)
    position = None if position is None else game.rules.read_position(position)
    state = game.start(game.options_for(position) if options is None else options)
    if position:
        state = game.apply(state, position)  # refuses one that does not suit the options
    options = state.options
    for reason in idle_options(options, position is not None):
        raise UsageError(reason)  # the first option that could do nothing in these games
    if isinstance(bots, str) or not isinstance(bots, Sequence) or not bots:
        raise UsageError(f"bots must be a list of one bot or more, not {quoted(bots)}.")
    if len(bots) > options.players:
        raise UsageError(f"There are {len(bots)} bots, but only {options.players} seats.")
    for bot in bots:
        check_bot_source(bot)
    flag("clauses", clauses)
    max_steps = within("max_steps", max_steps, 1)
    return SimulationPlan(options, tuple(bots), key_from_seed(seed), max_steps, position, clauses)


class Batch(NamedTuple):
    """What a worker gives back for a run of games."""

    results: list[GameResult]
    seconds: float
    #: Given back and not raised, since Dask replaces an exception that has a long message.
    failure: BotError | None


def play_batch(plan: SimulationPlan, numbers: range) -> Batch:
    """Play these games in a worker, and stop at the first in which a bot fails."""
    began = time.perf_counter()
    results = []
    failure = None
    try:
        for number in numbers:
            results.append(plan.play(number)[0])
    except BotError as error:
        failure = error
    return Batch(results, time.perf_counter() - began, failure)


def _play_on(
    executor: Executor, plan: SimulationPlan, games: int, in_flight: int
) -> Generator[GameResult, None, None]:
    """Send the games out in batches, and yield their results in order.

    Each batch is sized from the speed of the last, so that it takes about `_BATCH_SECONDS`. At most
    `in_flight` batches are out at once.
    """
    pending: deque[Future[Batch]] = deque()
    sent, size = 0, 1
    try:
        while pending or sent < games:
            while sent < games and len(pending) < in_flight:
                batch = range(sent, min(sent + size, games))
                pending.append(executor.submit(play_batch, plan, batch))
                sent = batch.stop
            # It stays in `pending` while we wait, so that Ctrl-C cancels it too.
            results, seconds, failure = pending[0].result()
            pending.popleft()
            yield from results
            if failure:
                raise failure
            games_per_second = len(results) / max(seconds, 1e-6)  # a coarse clock may give 0
            size = max(1, min(int(_BATCH_SECONDS * games_per_second), _LARGEST_BATCH))
    finally:
        for future in pending:
            future.cancel()
