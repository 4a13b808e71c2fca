"""Importing this registers each game with OpenSpiel, as `cardrules_` and its name.

The game's options are its parameters, with -1 for `None`; and `max_steps` caps the players' moves.
`memory` gives the information states a tensor. `position` is where each game starts, with
semicolons for its commas, which OpenSpiel keeps for itself. This needs the extra `openspiel`.
"""

import json
from collections.abc import Callable
from math import prod
from random import Random
from typing import Any

from cardrules._core.errors import require

require("openspiel", "pyspiel")

import numpy as np
import pyspiel
from numpy.typing import NDArray

from cardrules._core.checks import flag, within
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.json_writing import to_json
from cardrules._core.values import View
from cardrules._games import GAMES, find_game
from cardrules.adapters._encoding import Encoding
from cardrules.adapters._sequential import (
    TreeNode,
    beliefs_at,
    first_node,
    log_text,
    log_to,
    steps_to,
)

__all__ = ["is_truncated", "log", "view"]

_NONE = -1  # OpenSpiel's parameters cannot be `None`
_MAX_STEPS = 1000
_CHANCE_PER_MOVE = 80  # the most is after a bomb, when up to seven seats draw five and shuffle
_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def view(state: object, seat: int | None) -> View:
    """What that seat has before it, in one of our games' OpenSpiel states."""
    node = _node(state)
    seen: View = node.game.view(node.history.state, seat)
    return seen


def log(state: object, seat: int | None) -> Log:
    """That seat's log in an OpenSpiel state. With `view`, it is what one of our bots needs."""
    return log_to(_node(state).history, seat)


def is_truncated(state: Any) -> bool:
    """Whether `max_steps` ended the game. It then has no outcome, and every return is 0."""
    return bool(_node(state).turn.asks and state.is_terminal())


def _node(state: object) -> TreeNode:
    if not isinstance(state, _State):
        raise UsageError(f"Expected a state of one of our games, not a {type(state).__name__}.")
    return state._node


class _Game(pyspiel.Game):  # type: ignore[misc]
    """One of our games, as OpenSpiel's `Game`. Each game has a subclass that sets its `name`."""

    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = dict(params or {})
        self.max_steps = within("max_steps", given.pop("max_steps", _MAX_STEPS), 1)
        self.memory = flag("memory", given.pop("memory", False))
        text = given.pop("position", "")
        if "," in text:
            raise UsageError(
                "OpenSpiel keeps commas for itself. Write the position with semicolons."
            )
        game = find_game(self.name)
        position = game.rules.read_position(text.replace(";", ",")) if text else None
        options = {name: None if value == _NONE else value for name, value in given.items()}
        self.options = game.options(**options)
        self.first_node = first_node(self.options, position)
        self.encoding = Encoding(self.options)
        self.items = game.rules.chance_items
        self.item_numbers = {item: number for number, item in enumerate(self.items)}
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=len(self.items),
            num_players=self.options.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.max_steps,
        )
        super().__init__(_game_type(self.name, self.memory), info, params or {})

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return _load, (str(self),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _CHANCE_PER_MOVE * (self.max_steps + 1)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        # When OpenSpiel has no type to give, it passes the parameters in the type's place.
        if params or (iig_obs_type and isinstance(iig_obs_type, dict)):
            raise UsageError("Observers take no parameters.")
        return _Observer(self, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


def _load(name: str) -> Any:
    """Rebuild a game that was pickled."""
    return pyspiel.load_game(name)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel's mutable `State`, which points at one immutable node of the tree."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._node = game.first_node
        self._max_steps = game.max_steps

    def current_player(self) -> int:
        node = self._node
        is_capped = node.turn.seats and node.moves >= self._max_steps  # chance may still finish
        if node.turn.asks is None or is_capped:
            return _TERMINAL
        return _CHANCE if node.actor is None else node.actor

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        legal = self._node.game.legal_actions(self._node.history.state, player)
        return sorted(map(self.get_game().encoding.number, legal))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers = self.get_game().item_numbers
        return sorted((numbers[item], odds) for item, odds in self._node.odds().items())

    def _apply_action(self, action: int) -> None:
        if is_truncated(self):
            raise UsageError("This game has been truncated.")
        self._node = self._node.after(self._move(self.current_player(), action))

    def _move(self, player: int, action: int) -> Any:
        """The action, or the item of chance, that a number stands for."""
        game = self.get_game()
        if player == _CHANCE:
            return game.items[within("action", action, 0, len(game.items) - 1)]
        seat = max(player, 0)  # `_TERMINAL` is negative; the rules then refuse any seat's move
        return game.encoding.action(seat, action)

    def _action_to_string(self, player: int, action: int) -> str:
        move = self._move(player, action)
        return f"* {move}" if player == _CHANCE else str(move)

    def returns(self) -> list[float]:
        payoffs: list[float] = self.get_game().encoding.payoffs(
            self._node.game.outcome(self._node.history.state)
        )
        return payoffs

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """Sample a state that the player cannot tell from this one."""
        game: _Game = self.get_game()
        # OpenSpiel keeps its own history, which only apply_action can fill.
        state = game.new_initial_state()
        state._node, moves = self._node.resampled(player, Random(sampler()))
        for move in moves:
            by_chance = state._node.actor is None
            state.apply_action(game.item_numbers[move] if by_chance else game.encoding.number(move))
        return state

    def __str__(self) -> str:
        """The steps so far, secrets and all."""
        steps = map(str, steps_to(self._node.history))
        return "\n".join([*steps, *(f"* {item}" for item in self._node.drawn)])


class _Observer:
    """Gives OpenSpiel a seat's observation or information state, as a tensor or a string."""

    def __init__(self, game: _Game, kind: Any) -> None:
        """Make the tensor, and name its parts in `dict`. `kind` is an `IIGObservationType`."""
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise UsageError("An observer sees at most one seat's secrets.")
        self.encoding = game.encoding
        self.perfect_recall = kind.perfect_recall
        self.public = kind.public_info
        self.private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        # A log has no bound on its length, so perfect recall has a tensor only by way of a memory.
        self.has_memory = self.perfect_recall and game.memory and self.public and self.private
        if self.has_memory:
            layout = self.encoding.layout + self.encoding.memory_layout
        else:
            layout = () if self.perfect_recall else self.encoding.layout
        self.tensor = np.zeros(sum(prod(part.shape) for part in layout), np.float32)
        self.dict = {}
        start = 0
        for part in layout:
            end = start + prod(part.shape)
            self.dict[part.name] = self.tensor[start:end].reshape(part.shape)
            start = end

    def set_from(self, state: _State, player: int) -> None:
        """Fill `tensor` with what the player observes in this state."""

        def seen(seat: int | None) -> NDArray[np.int8]:
            return np.frombuffer(self.encoding.tensor(view(state, seat)), np.int8)

        if self.has_memory:
            memory = self.encoding.memory(beliefs_at(state._node.history, player))
            self.tensor[:] = np.concatenate([seen(player), memory])
        elif not self.perfect_recall:
            ours = seen(player if self.private else None)
            # Without the public part, keep only the ones that an onlooker's tensor lacks.
            self.tensor[:] = ours if self.public else ours > seen(None)

    def string_from(self, state: _State, player: int) -> str:
        """Write the player's view as JSON or, with perfect recall, its log.

        Unless public information is wanted, whatever an onlooker sees too is left out.
        """
        seat = player if self.private else None
        history = state._node.history
        if not self.perfect_recall:
            ours = to_json(view(state, seat))
            shared = {} if self.public else to_json(view(state, None))
            return json.dumps({k: v for k, v in ours.items() if (k, v) not in shared.items()})
        if self.public:
            return f"seat {seat}\n{log_text(history, seat)}to act: {state.current_player()}"
        lines = zip(
            log_text(history, seat).splitlines(), log_text(history, None).splitlines(), strict=True
        )
        return "\n".join(ours for ours, shared in lines if ours != shared)


def _game_type(name: str, memory: bool) -> Any:
    """Describe a game to OpenSpiel. With `memory`, its information states have a tensor."""
    game = find_game(name)
    player_counts = [options.players for options in game.rules.every_option]
    defaults = {k: _NONE if v is None else v for k, v in to_json(game.options()).items()}
    return pyspiel.GameType(
        short_name=f"cardrules_{name}",
        long_name=f"{name.capitalize()} (cardrules)",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(player_counts),
        min_num_players=min(player_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=memory,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults
        | {"max_steps": _MAX_STEPS, "memory": False, "position": ""},
    )


def _hold_the_interpreter_lock(bot: Any) -> None:
    """Patch one of OpenSpiel's bots to hold the interpreter lock while it plays our games.

    Its own `step` lets go of the lock and then calls into Python, which crashes. The base class's
    `step` runs the same search, and keeps it.
    """
    own_step = bot.step

    def step(self: object, state: object) -> Any:
        return (pyspiel.Bot.step if isinstance(state, _State) else own_step)(self, state)

    bot.step = step


_hold_the_interpreter_lock(pyspiel.MCTSBot)
_hold_the_interpreter_lock(pyspiel.ISMCTSBot)
for _name in GAMES:
    pyspiel.register_game(
        _game_type(_name, False), type(_name.capitalize(), (_Game,), {"name": _name})
    )
