"""What the PettingZoo and Gymnasium environments share: observations, resets and rendering."""

from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np
from gymnasium import logger, spaces

from cardrules._core.actions import PlayerAction, Position
from cardrules._core.caching import by_identity
from cardrules._core.card_game import AnyGame
from cardrules._core.checks import expect, one_of
from cardrules._core.errors import UsageError, quoted
from cardrules._core.values import Options, View, option_values
from cardrules._games import find_game
from cardrules.adapters._encoding import Encoding
from cardrules.bots import Beliefs

Observation = dict[str, Any]
RENDER_MODES = ("ansi", "human")
_INT8 = np.dtype(np.int8)


class ObservationEncoder(Encoding):
    """An `Encoding` that also makes an environment's observations, and their space."""

    def __init__(self, options: Options, position: Position | None) -> None:
        super().__init__(options)
        self._position = position
        self.mask = by_identity(self._mask)

    def __reduce__(self) -> tuple[Any, Any]:
        return type(self), (self._options, self._position)

    def _mask(self, legal: tuple[PlayerAction, ...]) -> bytes:
        """A byte for each action's number, which is 1 if it is legal."""
        mask = bytearray(len(self.actions))
        for action in legal:
            mask[self.number(action)] = 1
        return bytes(mask)

    def space(self, memory: bool) -> spaces.Dict:
        """The space of observations, which with `memory` has a third key."""
        sizes = {"observation": self.size, "action_mask": len(self.actions)}
        boxes: dict[str, spaces.Space[Any]] = {
            key: spaces.Box(0, 1, (size,), np.int8) for key, size in sizes.items()
        }
        if memory:
            size = sum(prod(part.shape) for part in self.memory_layout)
            boxes["memory"] = spaces.Box(0, 1, (size,), np.float32)
        return spaces.Dict(boxes)

    def observation(
        self, view: View, legal: tuple[PlayerAction, ...], beliefs: Beliefs | None
    ) -> Observation:
        """Encode what an agent observes. It has a `memory` only if there are `beliefs`."""
        seen: Observation = {
            "observation": np.frombuffer(self.tensor(view), _INT8),
            "action_mask": np.frombuffer(bytearray(self.mask(legal)), _INT8),
        }
        if beliefs:
            seen["memory"] = np.array(self.memory(beliefs), np.float32)
        return seen

    def start_for_reset(self, asked: object) -> tuple[Options, Position | None]:
        """Work out one game's options and position, from `asked`, the `options` given to `reset`.

        They may change the position, and any option that leaves the spaces as they are.
        """
        usual = self._options
        if asked is None:
            return usual, self._position
        expect(asked, Mapping, "a dict of options")
        assert isinstance(asked, Mapping)
        game = find_game(usual.game)
        names = game.rules.option_names
        for name in asked:
            # It is no error, since PettingZoo's own test sends an unknown option.
            if name not in names and name != "position":
                logger.warn("%s has no option %s, so it is ignored.", usual.game, quoted(name))
        options: Options = game.options(
            **{name: asked.get(name, getattr(usual, name)) for name in names}
        )
        if options.players != usual.players:
            raise UsageError(
                "Other players would change the spaces. Give their number to env() instead."
            )
        position = asked.get("position", self._position)
        return checked_start(game, position, option_values(options))


def checked_start(
    game: AnyGame, position: object, options_by_name: dict[str, object]
) -> tuple[Options, Position | None]:
    """Read the options and any position, and check that they suit each other."""
    start = None if position is None else game.rules.read_position(position)
    options = game.options_for(start, **options_by_name)
    if start:
        game.apply(game.start(options), start)  # raises if they do not
    return options, start


def checked_render_mode(render_mode: str | None) -> str | None:
    return render_mode if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)


def rendered(view: View, render_mode: str | None) -> str | None:
    """Render a view: as a string in the mode `ansi`, or by printing it in `human`."""
    if render_mode is None:
        logger.warn("Give env() a render_mode to render.")
    elif render_mode == "human":
        print(view, end="\n\n")
    return str(view) if render_mode == "ansi" else None
