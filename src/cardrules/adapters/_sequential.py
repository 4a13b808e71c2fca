"""Any game, with one actor at a time and chance drawn item by item.

A race or a scramble is ordered by a draw among the seats that may act. A sealed turn goes in seat
order, which tells nobody anything.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from random import Random
from typing import Any

from attrs import astuple

from cardrules._core.actions import Action, ChanceAction, PlayerAction
from cardrules._core.errors import IllegalAction
from cardrules._core.game import Game
from cardrules._core.randomness import Lottery
from cardrules._core.step import Step
from cardrules._core.values import Event, Options, State, TurnKind
from cardrules._games import find_game
from cardrules.bots import Beliefs


class Moment:
    """A state after a whole step, with its past. It never changes, but for what it remembers."""

    __slots__ = ("_beliefs", "_told", "action", "moves", "previous", "state", "step")

    def __init__(self, state: State, past: tuple["Moment", Action, Step[State]] | None) -> None:
        self.state = state
        self.previous: Moment | None = past[0] if past else None
        self.action: Action | None = past[1] if past else None
        self.step: Step[State] | None = past[2] if past else None
        self.moves: int = past[0].moves + isinstance(past[1], PlayerAction) if past else 0
        self._told: dict[int | None, str] = {}
        self._beliefs: dict[int, Beliefs] = {}

    def backwards(self) -> Iterator[tuple["Moment", Step[State]]]:
        moment: Moment | None = self
        while moment and moment.step:
            yield moment, moment.step
            moment = moment.previous

    def actions(self) -> list[Action]:
        return [moment.action for moment, _ in self.backwards() if moment.action][::-1]

    def log(self, seat: int | None) -> list[tuple[Event, ...]]:
        return [step.events(seat) for _, step in self.backwards()][::-1]

    def told(self, seat: int | None) -> str:
        """The seat's log as text, a line for each step."""
        lines = []
        for moment, step in self.backwards():
            if seat in moment._told:
                lines.append(moment._told[seat])
                break
            lines.append("; ".join(map(_text, step.events(seat))) + "\n")
        self._told[seat] = "".join(reversed(lines))
        return self._told[seat]

    def beliefs(self, seat: int) -> Beliefs:
        if seat not in self._beliefs:
            self._beliefs[seat] = Beliefs(self.state.options, seat, self.log(seat))
        return self._beliefs[seat]


@lru_cache(2**14)
def _text(event: Any) -> str:
    def words(value: object) -> str:
        if isinstance(value, tuple):
            return f"({' '.join(map(words, value))})"
        return "?" if value is None else str(value)

    return " ".join((event.type, *map(words, astuple(event))))


class Node:
    """A moment, and what chance has drawn since. It is immutable, so copies share it."""

    __slots__ = ("actor", "drawn", "game", "moment", "turn")

    def __init__(self, game: Game, moment: Moment, drawn: tuple[Any, ...] = ()) -> None:
        self.game, self.moment, self.drawn = game, moment, drawn
        self.turn = self.game.turn(moment.state)
        seats = self.turn.seats
        by_lot = self.turn.kind in (TurnKind.RACE, TurnKind.SCRAMBLE) and len(seats) > 1
        self.actor: int | None = next(iter(drawn if by_lot else seats), None)

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.moment.state.options, self.moment.actions(), self.drawn)

    def odds(self) -> dict[Any, float]:
        """Of the next item, or of the next seat in a race."""
        if self.turn.seats:
            return dict.fromkeys(self.turn.seats, 1 / len(self.turn.seats))
        draw = self.game.chance(self.moment.state)
        left = Counter(draw.bag) - Counter(() if draw.replace else self.drawn)
        total = left.total()
        return {item: copies / total for item, copies in left.items()}

    def after(self, move: Any) -> "Node":
        """A move is a player's action, or an item that chance draws."""
        if self.actor is None and self.turn.asks:
            drawn = (*self.drawn, move)
            if self.turn.seats:
                possible = move in self.turn.seats
            else:
                draw = self.game.chance(self.moment.state)
                possible = draw.bag.count(move) >= (1 if draw.replace else drawn.count(move))
            if not possible:
                raise IllegalAction("chance.possible", "Chance cannot draw that here.")
            if self.turn.seats or len(drawn) < draw.count:
                return Node(self.game, self.moment, drawn)
            move = draw.action(drawn)
        return _stepped(self, move)

    def resampled(self, seat: int, rng: Random) -> list[Any]:
        """The moves to a node that the seat cannot tell from this one."""
        moves: list[Any] = []
        node = first_node(self.moment.state.options)
        for action in self.moment.beliefs(seat).sample_history(rng):
            if isinstance(action, ChanceAction):
                moves += action.items
            else:
                moves += [action.seat, action] if node.actor is None else [action]
            node = _stepped(node, action)
        for item in self.drawn:
            moves.append(item if self.turn.seats else Lottery(node.odds().items()).draw(rng))
            node = node.after(moves[-1])
        return moves


def first_node(options: Options) -> Node:
    game = find_game(options.game)
    return Node(game, Moment(game.start(options), None))


def _stepped(node: Node, action: Action) -> Node:
    step = node.game.step(node.moment.state, action)
    return Node(node.game, Moment(step.state, (node.moment, action, step)))


def _replayed(options: Options, steps: Sequence[Action], drawn: tuple[object, ...]) -> Node:
    node = reduce(_stepped, steps, first_node(options))
    return Node(node.game, node.moment, drawn)
