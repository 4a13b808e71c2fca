"""The forward-backward algorithm, for a hidden Markov chain whose states are integers.

The chain starts in state 0. Each transition gives the states that may follow one, each with a
weight that already allows for what was observed at that step.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from cardrules._core.randomness import Lottery, stable_sum

Weights = dict[int, float]  # by state
Transition = Callable[[int], Iterable[tuple[int, float]]]


class ForwardBackward:
    """A solved chain, which gives the odds of each state and samples paths.

    Beyond `most` states at once, the forward pass is thinned to a sample, and is not `exact`.
    """

    def __init__(self, transitions: Sequence[Transition], most: int) -> None:
        self.exact = True
        self._transitions = transitions
        #: Before each step: how likely each state is, given all the steps so far.
        self._forward: list[Weights] = []
        #: Before each step: the factor by which each state that was kept makes up for the rest.
        self._corrections: list[Weights | None] = []
        last = self._run_forward(most)
        self.possible = bool(last)
        #: After each step: how likely all later steps are, given each state.
        self._backward = self._run_backward(last)

    def _run_forward(self, most: int) -> Weights:
        weights = {0: 1.0}
        rng = Random(0)
        for transition in self._transitions:
            corrections = None
            if len(weights) > most:
                self.exact = False
                corrections = _resampled(weights, most, rng)
                weights = {state: weights[state] * by for state, by in corrections.items()}
            self._forward.append(weights)
            self._corrections.append(corrections)
            after: Weights = {}
            for state, weight in weights.items():
                for successor, factor in transition(state):
                    after[successor] = after.get(successor, 0.0) + weight * factor
            weights = _normalised(after)
        return weights

    def _run_backward(self, last: Weights) -> list[Weights]:
        messages = [dict.fromkeys(last, 1.0)]
        for step in reversed(range(1, len(self._transitions))):
            message = self._likelihoods_before(step, messages[-1])
            if corrections := self._corrections[step]:
                message = {state: each * corrections[state] for state, each in message.items()}
            messages.append(_normalised(message))
        return messages[::-1]

    def _likelihoods_before(self, step: int, after: Weights) -> Weights:
        """Carry the backward pass through one step."""
        before: Weights = {}
        for state in self._forward[step]:
            for successor, factor in self._transitions[step](state):
                if successor in after:
                    before[state] = before.get(state, 0.0) + factor * after[successor]
        return before

    def posterior_before(self, step: int) -> Weights:
        """Give the odds of each state before this step, given every step."""
        forward = self._forward[step]
        backward = self._likelihoods_before(step, self._backward[step])
        return _normalised({state: forward[state] * each for state, each in backward.items()})

    def sample_path(self, rng: Random) -> list[int]:
        """Draw the state before each step, and after the last."""
        path = [0]
        for transition, backward in zip(self._transitions, self._backward, strict=False):
            ways = [
                (successor, factor * backward[successor])
                for successor, factor in transition(path[-1])
                if successor in backward
            ]
            path.append(ways[0][0] if len(ways) == 1 else Lottery(ways).draw(rng))
        return path


def _normalised(weights: Weights) -> Weights:
    total = stable_sum(weights.values())
    return {state: weight / total for state, weight in weights.items() if weight}


def _resampled(weights: Weights, most: int, rng: Random) -> Weights:
    """Choose the `most` states to keep, and how many times each then counts.

    This is Fearnhead and Clifford's resampling. No state's expected weight changes.
    """
    heaviest_first = sorted(weights, key=weights.__getitem__, reverse=True)

    # A state that outweighs an even share of what is left is kept as it is.
    heavy = 0
    left = 1.0
    while heavy < most - 1 and weights[heaviest_first[heavy]] * (most - heavy) >= left:
        left -= weights[heaviest_first[heavy]]
        heavy += 1
    corrections = dict.fromkeys(heaviest_first[:heavy], 1.0)

    # The others are sampled systematically, in an order that puts like states side by side.
    light = heaviest_first[heavy:]
    share = stable_sum(weights[state] for state in light) / (most - heavy)
    until_next = rng.random() * share
    for state in sorted(light):
        until_next -= weights[state]
        if until_next < 0:
            corrections[state] = share / weights[state]
            until_next += share
    return corrections
