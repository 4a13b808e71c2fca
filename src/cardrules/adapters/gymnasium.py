"""Any of the games for one agent, against our bots. This needs the extra `gymnasium`."""

from collections.abc import Callable
from random import Random
from types import ModuleType
from typing import Any, SupportsIndex

from cardrules._core.errors import require

require("gymnasium", "gymnasium")

from copy import deepcopy
from itertools import islice

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cardrules._core.actions import PlayerAction, Position
from cardrules._core.checks import SEAT, flag, within
from cardrules._core.errors import IllegalAction, UsageError
from cardrules._core.game import Game
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules._table.table import Table
from cardrules.adapters._encoding import Encoding
from cardrules.adapters._environments import (
    RENDER_MODES,
    Observation,
    ObservationEncoder,
    checked_render_mode,
    checked_start,
    rendered,
)
from cardrules.bots import Bot
from cardrules.bots._beliefs import Beliefs, observe_real
from cardrules.bots._driver import bot_moves
from cardrules.bots._names import check_bot_source, new_bot

__all__ = ["env"]

_OVERTIME = 1000  # moves: once the agent is out, bots could play on for ever


def env(
    game: Game | ModuleType | str,
    *,
    bots: str | Callable[[], Bot] = "greedy",
    seat: int = 0,
    skip_forced: bool = False,
    memory: bool = False,
    render_mode: str | None = None,
    max_steps: int = 1000,
    position: Position | str | None = None,
    **options: object,
) -> "gymnasium.Env[Observation, Any]":
    """Make an environment with these options, in which `bots` play every seat but the agent's.

    That is a name for `cardrules.bots.create`, or something that makes a bot. With `skip_forced`,
    the agent is asked only when it has a choice. Observations are as in PettingZoo. An illegal
    action forfeits the game, and `info["illegal"]` names the clause that it broke. With a
    `position`, each game starts from it.
    """
    chosen, position = checked_start(find_game(game), position, options)
    check_bot_source(bots)
    return _GymnasiumEnv(
        chosen,
        position,
        bots,
        within(SEAT, seat, 0, chosen.players - 1),
        flag("skip_forced", skip_forced),
        flag("memory", memory),
        checked_render_mode(render_mode),
        within("max_steps", max_steps, 1),
    )


class _GymnasiumEnv(gymnasium.Env[Observation, Any]):
    """A table at which the agent has one seat, and bots play between its steps."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        options: Options,
        position: Position | None,
        bots: str | Callable[[], Bot],
        seat: int,
        skip_forced: bool,
        memory: bool,
        render_mode: str | None,
        max_steps: int,
    ) -> None:
        self.encoding = ObservationEncoder(options, position)
        self.metadata = deepcopy(self.metadata)
        self.seat = seat
        self.max_steps = max_steps
        self.render_mode = render_mode
        self._bot_source = bots
        self._skip_forced = skip_forced
        self._has_memory = memory
        self.observation_space = self.encoding.space(memory)
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self._table: Table | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        chosen, position = self.encoding.start_for_reset(options)
        super().reset(seed=seed)
        self._rng = Random(self.np_random.bytes(16))
        self._moves = 0
        self._ended = False
        others = (seat for seat in range(chosen.players) if seat != self.seat)
        self._bots = {seat: new_bot(self._bot_source) for seat in others}
        self._beliefs = Beliefs(chosen, self.seat) if self._has_memory else None
        self._observed_until = 0  # how much of the log the beliefs have taken in
        table = Table(chosen.game, chosen, seed=self.np_random.bytes(16), position=position)
        return self._play_bots(table), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        table = self._current_table()
        info = {}
        if self._ended:
            raise UsageError("This game has ended. Call reset().")
        move = self.encoding.action(self.seat, action)
        try:
            if table.legal_actions(self.seat):  # the bots may have ended the game at `reset`
                table = table.play(self.seat, move)
        except IllegalAction as error:
            table = table.forfeit(self.seat)
            info = {"illegal": error.clause}
        self._moves += 1
        seen = self._play_bots(table)
        table = self._current_table()  # as the bots have left it
        self._ended = not self._is_running(table)
        terminated = table.outcome is not None
        truncated = self._ended and not terminated
        reward = self.encoding.payoffs(table.outcome)[self.seat]
        return seen, reward, terminated, truncated, info

    def _is_running(self, table: Table) -> bool:
        return table.outcome is None and self._moves < self.max_steps

    def _play_bots(self, table: Table) -> Observation:
        """Let the bots play until the agent's turn, keep that table, and give its observation.

        If forced moves are skipped, the agent's are played here too, and the bots go on.

        The bots play even past `max_steps`, since a learner estimates a truncated game's value from
        the last observation, which should be of the agent's own turn.
        """
        while table.outcome is None:
            moves = bot_moves(table, self._bots, self._rng, by_lot=True)
            limit = max(self.max_steps - self._moves, _OVERTIME)
            for later in islice(moves, limit):
                table = later
                self._moves += 1
            legal = table.legal_actions(self.seat)
            is_skipped = self._skip_forced and len(legal) == 1 and self._is_running(table)
            if not is_skipped:
                break
            table = table.play(self.seat, legal[0])
            self._moves += 1
        self._table = table
        if self._beliefs:
            for events in table.log(self.seat, since=self._observed_until):
                observe_real(self._beliefs, events)
        self._observed_until = table.moment
        if self.render_mode == "human":
            self.render()
        return self.encoding.observation(table.view(self.seat), self._legal(), self._beliefs)

    def _legal(self) -> tuple[PlayerAction, ...]:
        return self._current_table().legal_actions(self.seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal. Maskable policies look for a method of this name."""
        return np.frombuffer(self.encoding.mask(self._legal()), np.int8).astype(bool)

    def render(self) -> Any:
        return rendered(self._current_table().view(self.seat), self.render_mode)

    def _current_table(self) -> Table:
        if self._table is None:
            raise UsageError("Call reset() first.")
        return self._table


def _make(**arguments: Any) -> "gymnasium.Env[Observation, Any]":
    """The entry point for `gymnasium.make`."""
    return env(**arguments)


# `gymnasium.make` looks for the render modes on the entry point.
_make.metadata = _GymnasiumEnv.metadata  # type: ignore[attr-defined]
for _name in GAMES:
    gymnasium.register(
        f"cardrules/{_name.capitalize()}-v{Encoding.VERSION}",
        entry_point=f"{__name__}:_make",
        kwargs={"game": _name},
    )
