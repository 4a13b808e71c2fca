"""Any of the games as a PettingZoo AEC environment. This needs the extra `pettingzoo`."""

from random import Random
from types import ModuleType
from typing import Any, NoReturn

from cardrules._core.extras import require

require("pettingzoo", "pettingzoo")

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from cardrules._core.actions import PlayerAction
from cardrules._core.caching import by_identity
from cardrules._core.checks import one_of, whole, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.phase import Phase
from cardrules._core.randomness import pick
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.adapters._encoding import Encoding

__all__ = ["env"]

Observation = dict[str, Any]
_INT8 = np.dtype(np.int8)
_RENDER_MODES = ["ansi", "human"]


def env(
    game: Game | ModuleType | str,
    *,
    render_mode: str | None = None,
    max_steps: int = 1000,
    **options: object,
) -> "AECEnv[str, Observation, Any]":
    """An environment with these options, whose agents are `player_0` and so on.

    After `max_steps` moves the game is truncated. An illegal action raises `IllegalAction`, and
    changes nothing. Rendering shows what an onlooker sees.
    """
    if render_mode is not None:
        one_of("render_mode", render_mode, _RENDER_MODES)
    return _Env(find_game(game).options(**options), render_mode, within("max_steps", max_steps, 1))


class _Masking(Encoding):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.mask = by_identity(self._mask)

    def _mask(self, legal: tuple[PlayerAction, ...]) -> bytes:
        mask = bytearray(len(self.actions))
        for action in legal:
            mask[self.number(action)] = 1
        return bytes(mask)


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, options: Options, render_mode: str | None, max_steps: int) -> None:
        super().__init__()
        self.game, self.options, self.encoding = find_game(options.game), options, _Masking(options)
        self.render_mode, self.max_steps = render_mode, max_steps
        self.metadata = {
            "name": f"{options.game}_v{Encoding.VERSION}",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(options.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        sizes = {"observation": self.encoding.size, "action_mask": len(self.encoding.actions)}
        self.observation_spaces = {
            agent: spaces.Dict(
                {key: spaces.Box(0, 1, (size,), np.int8) for key, size in sizes.items()}
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {
            a: spaces.Discrete(sizes["action_mask"]) for a in self.possible_agents
        }
        self._rng = Random()
        self._state: Phase | None = None
        self._acting: int | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._rng.seed(within("seed", abs(whole(seed) or 0) or seed, 0))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._moves = 0
        self._go_on(self.game.start(self.options))

    def observe(self, agent: str) -> Observation:
        seat, state = self._seats.get(agent), self._state or self._not_reset()
        if seat is None:
            raise UsageError(f"There is no agent {quoted(agent)}.")
        game = self.game
        mask = self.encoding.mask(game.legal_actions(state, seat) if seat == self._acting else ())
        tensor = self.encoding.tensor(game.view(state, seat))
        return {
            "observation": np.frombuffer(tensor, _INT8),
            "action_mask": np.frombuffer(bytearray(mask), _INT8),
        }

    def step(self, action: Any) -> None:
        state = self._state or self._not_reset()
        if self._acting is None:
            if not self.agents:
                raise UsageError("Every agent has finished. Call reset().")
            self._was_dead_step(action)
            return
        state = self.game.apply(state, self.encoding.action(self._acting, action))
        self._moves += 1
        self._go_on(state)

    def _go_on(self, state: Phase) -> None:
        game = self.game
        self._state = state = state if state.seats else game.rules.rolled(state, self._rng)
        seats = state.seats
        if seats and self._moves < self.max_steps:
            self._acting = seats[0] if len(seats) == 1 else pick(self._rng, seats)
        else:
            # Nobody finishes before this: a bomb can bring a seat back, and the fool acts when out.
            self._acting, ended = None, self.truncations if seats else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
            self.rewards = dict(
                zip(self.agents, self.encoding.payoffs(game.outcome(state)), strict=True)
            )
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self._acting or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = str(self.game.view(self._state or self._not_reset(), None))
        if self.render_mode is None:
            logger.warn("Give env() a render_mode to render.")
        elif self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _not_reset(self) -> NoReturn:
        raise UsageError("Call reset() first.")
