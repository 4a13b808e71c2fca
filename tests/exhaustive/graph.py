"""Exploring every state of a reduced game."""

from array import array
from itertools import permutations

from attrs import frozen


@frozen
class Graph:
    states: list
    sources: list  # for each state's number, the numbers of those that lead to it

    @property
    def edges(self):
        return sum(map(len, self.sources))

    def cannot_reach(self, is_goal):
        """The states from which no play leads to a goal."""
        reaching = [number for number, state in enumerate(self.states) if is_goal(state)]
        left = set(range(len(self.states))).difference(reaching)
        for number in reaching:
            found = left.intersection(self.sources[number])
            left -= found
            reaching += found
        return [self.states[number] for number in left]


def explore(starts, successors, check):
    states = list(dict.fromkeys(starts))
    numbers = {state: number for number, state in enumerate(states)}
    sources = [array("I") for _ in states]
    for number, state in enumerate(states):
        check(state)
        for successor in successors(state):
            target = numbers.setdefault(successor, len(states))
            if target == len(states):
                states.append(successor)
                sources.append(array("I"))
            sources[target].append(number)
    return Graph(states, sources)


def every_step(game, state):
    """All that can be played, chance's distinct outcomes included. For small bags only."""
    turn = game.turn(state)
    if turn.kind == "chance":
        draw = game.chance(state)
        return [draw.action(items) for items in set(permutations(draw.bag, draw.count))]
    return [action for seat in turn.seats for action in game.legal_actions(state, seat)]
