"""Breadth-first search over classes of a game's states.

A *model* says which states count as one (`key`), and gives the steps that leave a state (`moves`).
Each move is a real state of that key, dealt so that a verdict goes one way, and a real action.
"""

from collections import deque

from cardrules import IllegalAction
from tests.proofs.failure import Broken


def traces_of(model, rng, play=None):
    """Yield, for each step of a model's graph, a shortest list of moves that ends with it.

    `play` takes a move, and gives the next state or `None` if it is refused. It may raise `Broken`.
    """

    def apply(state, action):
        try:
            return model.game.apply(state, action)
        except IllegalAction:
            return None

    reached = set()
    waiting = deque([((), model.starts(rng))])
    while waiting:
        trace, moves = waiting.popleft()
        for move in moves:
            try:
                after = (play or apply)(*move)
            except Broken as broken:
                broken.trace[:0] = trace
                raise
            if after is None:
                continue
            yield (*trace, move)
            if (key := model.key(after)) not in reached:
                reached.add(key)
                waiting.append(((*trace, move), model.moves(after, rng)))


def one_of_each(items, kind, rng):
    """Choose one item of each kind, by lot."""
    items = list(items)
    rng.shuffle(items)
    return list({kind(item): item for item in items}.values())
