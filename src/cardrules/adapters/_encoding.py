"""`Encoding`: a game's actions, views and outcomes as the numbers that every adapter uses."""

from functools import cache
from math import prod
from typing import SupportsIndex

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import SEAT, as_whole_number, game_options, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.values import Options, Outcome, View, score
from cardrules._games import find_game
from cardrules.adapters.games import tensors_of
from cardrules.adapters.games._tensors import Part
from cardrules.bots._beliefs import Beliefs, knowledge_in


class Encoding:
    """Actions as numbers, views as tensors and ranks as payoffs, for a game with these options."""

    VERSION = 2  #: Within a version, no number and no place in a tensor changes its meaning.

    actions: tuple[str, ...]  #: By number, each step's text without its seat.
    layout: tuple[Part, ...]  #: The parts of a tensor, in order.
    size: int  #: A tensor's length.

    def __init__(self, options: Options) -> None:
        game_options(options)
        self._options = options
        self._tensors = tensors_of(find_game(options.game))
        self._view_type = find_game(options.game).view_type
        self._by_seat, self._numbers = _numbering(options.game, options.players)
        self.actions = tuple(self._tensors.actions)
        self.layout = tuple(self._tensors.layout(options))
        self.size = sum(prod(part.shape) for part in self.layout)

    def __reduce__(self) -> tuple[type["Encoding"], tuple[Options]]:
        return type(self), (self._options,)

    def number(self, action: PlayerAction) -> int:
        """An action's number, which is the same for every seat."""
        number = self._numbers.get(action) if isinstance(action, PlayerAction) else None
        if number is None:
            raise UsageError(f"This game has no number for {quoted(action)}.")
        return number

    def action(self, seat: int, number: SupportsIndex) -> PlayerAction:
        """The action that a number stands for. It may not be legal."""
        actions = self._by_seat[within(SEAT, seat, 0, len(self._by_seat) - 1)]
        index = as_whole_number(number)
        if index is not None and 0 <= index < len(actions):
            return actions[index]
        given = number.tolist() if hasattr(number, "tolist") else number  # without NumPy's types
        last = len(actions) - 1
        raise UsageError(f"action must be a whole number from 0 to {last}, not {quoted(given)}.")

    def tensor(self, view: View) -> bytearray:
        """A view as `size` bytes, each 0 or 1. `numpy.frombuffer` takes it without a copy."""
        if type(view) is not self._view_type or view.options.players != self._options.players:
            raise UsageError(f"Expected a view of a game like this one, not {quoted(view)}.")
        return bytearray().join(self._tensors.encode(view))

    @property
    def memory_layout(self) -> tuple[Part, ...]:
        """The parts of a memory, in order."""
        knowledge = find_game(self._options.game).knowledge(self._options, 0)
        return tuple(part for part, _ in self._tensors.memory(knowledge))

    def memory(self, beliefs: Beliefs) -> list[float]:
        """What a seat has seen and can work out, as a fixed count of numbers from 0 to 1."""
        options, knowledge = knowledge_in(beliefs)
        if (options.game, options.players) != (self._options.game, self._options.players):
            raise UsageError("Expected beliefs about a game like this one.")
        parts = self._tensors.memory(knowledge)
        # A sum of odds can round to just over 1.
        return [min(float(value), 1.0) for _, values in parts for value in values]

    def payoffs(self, outcome: Outcome | None) -> list[float]:
        """Each seat's payoff, from 1 for the best rank to -1 for the worst.

        They go in even steps, and add up to 0. With no outcome, all are 0.
        """
        players = len(self._by_seat)
        if outcome is None:
            return [0.0] * players
        if not isinstance(outcome, Outcome) or len(outcome.ranks) != players:
            raise UsageError(f"Expected an outcome of a game like this one, not {quoted(outcome)}.")
        return [2 * score(outcome, seat) - 1 for seat in range(players)]


@cache
def _numbering(name: str, players: int) -> tuple[list[list[PlayerAction]], dict[PlayerAction, int]]:
    """Number a game's actions. Give each seat's actions in order, and each action's number."""
    game = find_game(name)
    by_seat = []
    numbers = {}
    for seat in range(players):
        steps = [game.parse(f"{seat} {text}") for text in tensors_of(game).actions]
        actions = [step for step in steps if isinstance(step, PlayerAction)]
        by_seat.append(actions)
        numbers.update({action: number for number, action in enumerate(actions)})
    return by_seat, numbers
