"""Any of the games as a PettingZoo AEC environment. This needs the extra `pettingzoo`."""

from random import Random
from types import ModuleType
from typing import Any

from cardrules._core.errors import require

require("pettingzoo", "pettingzoo")

from copy import deepcopy

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from cardrules._core.actions import Action, Position
from cardrules._core.checks import as_whole_number, flag, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.phase import Phase, Step
from cardrules._core.randomness import generator, pick
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.adapters._encoding import Encoding
from cardrules.adapters._environments import (
    RENDER_MODES,
    Observation,
    ObservationEncoder,
    checked_render_mode,
    checked_start,
    rendered,
)
from cardrules.adapters.games import tensors_of
from cardrules.bots._beliefs import Beliefs, observe_real

__all__ = ["env"]


def env(
    game: Game | ModuleType | str,
    *,
    render_mode: str | None = None,
    max_steps: int = 1000,
    memory: bool = False,
    position: Position | str | None = None,
    **options: object,
) -> "AECEnv[str, Observation, Any]":
    """Make an environment with these options, whose agents are `player_0` and so on.

    After `max_steps` moves the game is truncated. An illegal action raises `IllegalAction`, and
    changes nothing. Rendering shows what an onlooker sees, and `state()` holds every secret.
    With `memory`, each observation also has what its seat has seen and can work out. With a
    `position`, each game starts from it.
    """
    return _PettingZooEnv(
        *checked_start(find_game(game), position, options),
        checked_render_mode(render_mode),
        within("max_steps", max_steps, 1),
        flag("memory", memory),
    )


def _seeded(seed: int) -> Random:
    """Make a generator from any whole number, and refuse anything else."""
    number = as_whole_number(seed)
    if number is not None and number < 0:
        return generator(number)  # `Random` would treat -1 as 1
    return Random(within("seed", seed, 0))


class _PettingZooEnv(AECEnv):  # type: ignore[misc]
    """A game in which every seat is an agent. It steps the rules directly, with no table."""

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        options: Options,
        position: Position | None,
        render_mode: str | None,
        max_steps: int,
        memory: bool,
    ) -> None:
        super().__init__()
        self.game = find_game(options.game)
        self.options = options
        self.encoding = ObservationEncoder(options, position)
        self.render_mode, self.max_steps = render_mode, max_steps
        self.metadata = deepcopy(self.metadata) | {"name": f"{options.game}_v{Encoding.VERSION}"}
        self.possible_agents = [f"player_{seat}" for seat in range(options.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {a: self.encoding.space(memory) for a in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(self.encoding.actions)) for agent in self.possible_agents
        }
        size = len(self._all_seeing_tensor(self.game.start(options)))
        self.state_space = spaces.Box(0, 1, (size,), np.int8)
        self._has_memory = memory
        self._beliefs: list[Beliefs] = []
        self._rng = Random()
        self._state: Phase | None = None
        self._acting_seat: int | None = None  # `None` once the game is over or truncated

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        chosen, position = self.encoding.start_for_reset(options)
        start = self.game.start(chosen)
        if seed is not None:
            self._rng = _seeded(seed)
        seats = range(start.options.players) if self._has_memory else ()
        self._beliefs = [Beliefs(start.options, seat) for seat in seats]
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._moves = 0
        self._advance(self._apply_and_observe(start, position) if position else start)

    def observe(self, agent: str) -> Observation:
        seat = self._seats.get(agent)
        state = self._current_state()
        if seat is None:
            raise UsageError(f"There is no agent {quoted(agent)}.")
        # Once truncated, every mask shows what would be legal, for a learner to value the state.
        is_asked = self._acting_seat in (seat, None)
        legal = self.game.legal_actions(state, seat) if is_asked else ()
        beliefs = self._beliefs[seat] if self._has_memory else None
        return self.encoding.observation(self.game.view(state, seat), legal, beliefs)

    def state(self) -> NDArray[np.int8]:
        return np.frombuffer(self._all_seeing_tensor(self._current_state()), np.int8)

    def _all_seeing_tensor(self, state: Phase) -> bytearray:
        view = self.game.reveal(state)
        return self.encoding.tensor(view) + b"".join(tensors_of(self.game).secrets(view))

    def step(self, action: Any) -> None:
        state = self._current_state()
        if self._acting_seat is None:
            if not self.agents:
                raise UsageError("Every agent has finished. Call reset().")
            self._was_dead_step(action)  # PettingZoo's way to remove an agent that has finished
            return
        move = self.encoding.action(self._acting_seat, action)
        if self._has_memory:
            state = self._apply_and_observe(state, move)
        else:
            state = self.game.apply(state, move)  # quicker, since it makes no events
        self._moves += 1
        self._advance(state)

    def _apply_and_observe(self, state: Phase, action: Action) -> Phase:
        """Apply a step, and tell each seat's beliefs of its events."""
        step: Step[Phase] = self.game.step(state, action)
        for seat, beliefs in enumerate(self._beliefs):
            observe_real(beliefs, step.events(seat))
        return step.state

    def _advance(self, state: Phase) -> None:
        """Play chance's steps, and then select the next agent or end the game."""
        if self._has_memory:  # step by step, since the beliefs need the events
            while not (state.seats or state.outcome):
                state = self._apply_and_observe(state, self.game.chance(state).sample(self._rng))
        elif not state.seats:
            state = self.game.rules.rolled(state, self._rng)
        self._state = state
        seats = state.seats
        if seats and self._moves < self.max_steps:
            selected = seats[0] if len(seats) == 1 else pick(self._rng, seats)
            self._acting_seat = selected
        else:
            self._finish(state)
            selected = seats[0] if seats else 0  # PettingZoo needs one even now
        self.agent_selection = self.possible_agents[selected]
        if self.render_mode == "human":
            self.render()

    def _finish(self, state: Phase) -> None:
        """End the game for every agent, and give the rewards. It is truncated if a seat is asked.

        No agent finishes sooner: a bomb can bring a seat back, and the fool acts when out.
        """
        self._acting_seat = None
        ended = self.truncations if state.seats else self.terminations
        ended.update(dict.fromkeys(self.agents, True))
        payoffs = self.encoding.payoffs(self.game.outcome(state))
        self.rewards = dict(zip(self.agents, payoffs, strict=True))
        self._accumulate_rewards()

    def render(self) -> str | None:
        return rendered(self.game.view(self._current_state(), None), self.render_mode)

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _current_state(self) -> Phase:
        if self._state is None:
            raise UsageError("Call reset() first.")
        return self._state
