"""Any of the games for one agent, against our bots. This needs the extra `gymnasium`."""

from collections.abc import Callable
from random import Random
from types import ModuleType
from typing import Any

from cardrules._core.errors import require

require("gymnasium", "gymnasium")

from itertools import islice

import gymnasium
import numpy as np

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import SEAT, flag, within
from cardrules._core.errors import IllegalAction, UsageError
from cardrules._core.game import Game
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules._table.table import Table
from cardrules.adapters._observing import (
    RENDER_MODES,
    Observation,
    ObservationEncoder,
    checked_mode,
    rendered,
)
from cardrules.bots import Beliefs, Bot
from cardrules.bots._names import check_entrant, new_bot
from cardrules.bots._seats import bot_moves
from cardrules.records import Record

__all__ = ["env"]


def env(
    game: Game | ModuleType | str,
    *,
    bots: str | Callable[[], Bot] = "greedy",
    seat: int = 0,
    skip_forced: bool = False,
    memory: bool = False,
    render_mode: str | None = None,
    max_steps: int = 1000,
    **options: object,
) -> "gymnasium.Env[Observation, Any]":
    """An environment with these options, in which `bots` play every seat but the agent's.

    That is a name for `cardrules.bots.create`, or something that makes a bot. With `skip_forced`,
    the agent is asked only when it has a choice. Observations are as in PettingZoo. An illegal
    action forfeits the game, and `info["illegal"]` names the clause that it broke.
    """
    chosen = find_game(game).options(**options)
    check_entrant(bots)
    return _Env(
        chosen,
        bots,
        within(SEAT, seat, 0, chosen.players - 1),
        flag("skip_forced", skip_forced),
        flag("memory", memory),
        checked_mode(render_mode),
        within("max_steps", max_steps, 1),
    )


class _Env(gymnasium.Env[Observation, Any]):
    def __init__(
        self,
        options: Options,
        bots: str | Callable[[], Bot],
        seat: int,
        skip_forced: bool,
        memory: bool,
        render_mode: str | None,
        max_steps: int,
    ) -> None:
        self.encoding = ObservationEncoder(options)
        self.seat = seat
        self.max_steps = max_steps
        self.render_mode, self._maker = render_mode, bots
        self._skips, self._remembers = skip_forced, memory
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.observation_space = self.encoding.space(memory)
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self._table: Table | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        chosen = self.encoding.options_for_one_game(options)
        super().reset(seed=seed)
        self._rng = Random(self.np_random.bytes(16))
        self._moves = 0
        self._ended = False
        others = (seat for seat in range(chosen.players) if seat != self.seat)
        self._bots = {seat: new_bot(self._maker) for seat in others}
        self._beliefs = Beliefs(chosen, self.seat) if self._remembers else None
        self._heard = 0
        return self._go_on(Table.from_records(Record(chosen), seed=self.np_random.bytes(16))), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        table = self._now()
        info = {}
        if self._ended:
            raise UsageError("This game has ended. Call reset().")
        move = self.encoding.action(self.seat, action)
        try:
            if self._goes_on(table):
                table = table.play(self.seat, move)
        except IllegalAction as error:
            table = table.forfeit(self.seat)
            info = {"illegal": error.clause}
        self._moves += 1
        seen = self._go_on(table)
        table = self._now()
        self._ended = not self._goes_on(table)
        over = table.outcome is not None
        reward = self.encoding.payoffs(table.outcome)[self.seat]
        return seen, reward, over, self._ended and not over, info

    def _goes_on(self, table: Table) -> bool:
        return table.outcome is None and self._moves < self.max_steps

    def _go_on(self, table: Table) -> Observation:
        while self._goes_on(table):
            moves = bot_moves(table, self._bots, self._rng, by_lot=True)
            for later in islice(moves, self.max_steps - self._moves):
                table = later
                self._moves = self._moves + 1
            legal = table.legal_actions(self.seat)
            if not (self._skips and len(legal) == 1 and self._goes_on(table)):
                break
            table = table.play(self.seat, legal[0])
            self._moves = self._moves + 1
        self._table = table
        if self._beliefs:
            for events in table.log(self.seat, since=self._heard):
                self._beliefs.observe(events)
        self._heard = table.moment
        if self.render_mode == "human":
            self.render()
        return self.encoding.observation(table.view(self.seat), self._legal(), self._beliefs)

    def _legal(self) -> tuple[PlayerAction, ...]:
        return self._now().legal_actions(self.seat) if self._goes_on(self._now()) else ()

    def action_masks(self) -> Any:
        """Under the name that maskable policies look for."""
        return np.frombuffer(self.encoding.mask(self._legal()), np.int8).astype(bool)

    def render(self) -> Any:
        return rendered(self._now().view(self.seat), self.render_mode)

    def _now(self) -> Table:
        if self._table is None:
            raise UsageError("Call reset() first.")
        return self._table
