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

    Beyond `most_states` at once, the forward pass is thinned to a sample, and is not `exact`.
    """

    def __init__(self, transitions: Sequence[Transition], most_states: int) -> None:
        self.exact = True
        self._transitions = transitions
        #: Before each step: how likely each state is, given all the steps so far.
        self._forward: list[Weights] = []
        #: Before each step: the factor by which each state that was kept makes up for the rest.
        self._corrections: list[Weights | None] = []
        last = self._run_forward(most_states)
        self.possible = bool(last)
        #: After each step: how likely all later steps are, given each state.
        self._backward = self._run_backward(last)

    def _run_forward(self, most_states: int) -> Weights:
        """Fill `_forward` and `_corrections`, and give each state's odds after the last step."""
        weights = {0: 1.0}
        rng = None
        for transition in self._transitions:
            corrections = None
            if len(weights) > most_states:
                self.exact = False
                rng = rng or Random(0)  # so that the same chain always gives the same estimate
                corrections = _resampled(weights, most_states, rng)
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
        """List, for each step, how likely all the later steps are from each state just after it.

        This works back from `last`, which has the states that the chain can end in.
        """
        latest_first = [dict.fromkeys(last, 1.0)]  # after the last step, nothing is left to explain
        # Just before one step is just after the one before it. Step 0 has none before it.
        for step in reversed(range(1, len(self._transitions))):
            before = self._likelihoods_before(step, latest_first[-1])
            if corrections := self._corrections[step]:  # the forward pass was thinned here
                before = {state: each * corrections[state] for state, each in before.items()}
            latest_first.append(_normalised(before))
        return latest_first[::-1]

    def _likelihoods_before(self, step: int, after: Weights) -> Weights:
        """Give how likely this step and all later ones are, from each state just before it.

        `after` has how likely the later ones are, from each state just after it.
        """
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
        """Pick a path at random, by its odds: the state before each step, and after the last."""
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


def _resampled(weights: Weights, most_states: int, rng: Random) -> Weights:
    """Choose `most_states` states to keep, and give the factor that each one's weight gains.

    This is Fearnhead and Clifford's resampling. The weights sum to 1, and no state's expected
    weight changes.
    """
    heaviest_first = sorted(weights, key=weights.__getitem__, reverse=True)

    # A state that outweighs an even share of what is left is kept as it is.
    heavy = 0  # how many are
    left = 1.0  # the weight of the others
    while heavy < most_states - 1:
        weight = weights[heaviest_first[heavy]]
        if weight * (most_states - heavy) < left:
            break
        left -= weight
        heavy += 1
    corrections = dict.fromkeys(heaviest_first[:heavy], 1.0)

    # Lay the others' weights end to end, with like states side by side. From a random start, keep
    # one state in every `share` of weight.
    light = heaviest_first[heavy:]
    share = stable_sum(weights[state] for state in light) / (most_states - heavy)
    until_next = rng.random() * share
    for state in sorted(light):
        until_next -= weights[state]
        if until_next < 0:
            corrections[state] = share / weights[state]
            until_next += share
    return corrections
