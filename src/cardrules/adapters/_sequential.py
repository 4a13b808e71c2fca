"""A game as the tree that OpenSpiel expects: one actor at a time, and chance item by item.

A race or a scramble is ordered by a draw among the seats that may act. A sealed turn goes in seat
order, which tells nobody anything.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from random import Random
from typing import Any

from attrs import astuple

from cardrules._core.actions import Action, ChanceAction, PlayerAction, Position
from cardrules._core.errors import IllegalAction
from cardrules._core.game import Log
from cardrules._core.randomness import Lottery
from cardrules._core.values import Options, TurnKind
from cardrules._table.history import HistoryNode, actions_in, backwards, opened, stepped
from cardrules._table.logs import log_since
from cardrules.bots import Beliefs
from cardrules.records import Record


def steps_to(history: HistoryNode) -> tuple[Action, ...]:
    """Every step from the start to this point."""
    return actions_in(backwards(history))


def log_to(history: HistoryNode, seat: int | None) -> Log:
    """A seat's log from the start to this point."""
    return log_since(history, seat, 0)


def log_text(history: HistoryNode, seat: int | None) -> str:
    """The seat's log as text, a line for each step."""
    return "".join(reversed([_step_text(each, seat) for each in backwards(history)]))


@lru_cache(2**12)
def _step_text(history: HistoryNode, seat: int | None) -> str:
    return "; ".join(map(_event_text, history.step.events(seat))) + "\n" if history.step else ""


@lru_cache(2**6)
def beliefs_at(history: HistoryNode, seat: int) -> Beliefs:
    """A seat's beliefs at this point. They are cached, since a search asks for them often."""
    return Beliefs(history.state.options, seat, log_to(history, seat))


@lru_cache(2**14)
def _event_text(event: Any) -> str:
    """Write an event as its type and its fields, with `?` for whatever is hidden."""

    def words(value: object) -> str:
        if isinstance(value, tuple):
            return f"({' '.join(map(words, value))})"
        return "?" if value is None else str(value)

    return " ".join((event.type, *map(words, astuple(event))))


class TreeNode:
    """A node of the tree: the whole steps so far, and what chance has drawn since.

    It is immutable, so copies share it.
    """

    __slots__ = ("actor", "drawn", "game", "history", "moves", "turn")

    def __init__(self, history: HistoryNode, moves: int, drawn: tuple[Any, ...] = ()) -> None:
        self.game = history.opening.game
        self.history = history
        #: What chance has drawn so far: the items of its next step, or the seat that wins a race.
        self.drawn = drawn
        self.moves = moves  # how many the players have made
        self.turn = self.game.turn(history.state)
        seats = self.turn.seats
        by_lot = self.turn.kind in (TurnKind.RACE, TurnKind.SCRAMBLE) and len(seats) > 1
        candidates = drawn if by_lot else seats
        #: The seat to move, or `None` if chance is to, or the game is over.
        self.actor: int | None = candidates[0] if candidates else None

    def __deepcopy__(self, memo: object) -> "TreeNode":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.history.state.options, steps_to(self.history), self.drawn)

    def odds(self) -> dict[Any, float]:
        """The odds of each item that chance may draw next, or of each seat going next in a race."""
        if self.turn.seats:
            return dict.fromkeys(self.turn.seats, 1 / len(self.turn.seats))
        draw = self.game.chance(self.history.state)
        left = Counter(draw.bag) - Counter(() if draw.replace else self.drawn)
        total = left.total()
        return {item: copies / total for item, copies in left.items()}

    def after(self, move: Any) -> "TreeNode":
        """The child node for a move, which is a player's action or an item that chance draws."""
        if self.actor is not None or not self.turn.asks:
            return _stepped(self, move)
        drawn = (*self.drawn, move)
        if self.turn.seats:  # chance picks the seat that acts next in a race
            _check_possible(move in self.turn.seats)
            return TreeNode(self.history, self.moves, drawn)
        draw = self.game.chance(self.history.state)
        copies_needed = 1 if draw.replace else drawn.count(move)
        _check_possible(draw.bag.count(move) >= copies_needed)
        if len(drawn) < draw.count:  # chance's step needs more items
            return TreeNode(self.history, self.moves, drawn)
        return _stepped(self, draw.action(drawn))

    def resampled(self, seat: int, rng: Random) -> tuple["TreeNode", list[Any]]:
        """Sample a way through the tree to a node that the seat cannot tell from this one.

        Give the node at which it starts, and its moves, as `after` takes them.
        """
        moves: list[Any] = []
        first = node = first_node(self.history.state.options)
        for action in beliefs_at(self.history, seat).sample_history(rng):
            if isinstance(action, Position):
                first = _stepped(node, action)
            elif isinstance(action, ChanceAction):
                moves += action.items
            elif node.actor is None:  # a race, in which chance must first pick the seat
                moves += [action.seat, action]
            else:
                moves.append(action)
            node = _stepped(node, action)
        # Go as far into the unfinished step. A race's winner is kept, but items are drawn anew.
        for item in self.drawn:
            moves.append(item if self.turn.seats else Lottery(node.odds().items()).draw(rng))
            node = node.after(moves[-1])
        return first, moves


def first_node(options: Options, position: Position | None = None) -> TreeNode:
    """The root of the tree: before the deal, or at a position."""
    node = TreeNode(opened(None, Record(options)), 0)
    return _stepped(node, position) if position else node


def _check_possible(possible: bool) -> None:
    if not possible:
        raise IllegalAction("chance.possible", "Chance cannot draw that here.")


def _stepped(node: TreeNode, action: Action) -> TreeNode:
    moves = node.moves + 1 if isinstance(action, PlayerAction) else node.moves
    return TreeNode(stepped(node.history, action, follows=False), moves)


def _replayed(options: Options, steps: Sequence[Action], drawn: tuple[object, ...]) -> TreeNode:
    """Rebuild a node that was pickled."""
    node = reduce(_stepped, steps, first_node(options))
    return TreeNode(node.history, node.moves, drawn)
