"""Inference about cards that have been shuffled together, and only partly seen since.

Each shuffle makes an *urn*: cards go in, and as many come out in a random order. What is not known
is how many of each kind each urn still holds. All those counts are packed into one integer, and we
carry the weight of every such integer forward through the shuffles. A sample is drawn backward.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from heapq import nlargest
from random import Random

from attrs import define

from cardrules._core.errors import UsageError
from cardrules._core.randomness import Lottery, added
from cardrules.bakabakashika._cards import DEER, Card

KINDS = tuple(Card)
_BITS = 5  # no kind has more than 16 cards
_COUNT = 2**_BITS - 1
_SHIFT = {kind: _BITS * place for place, kind in enumerate(KINDS)}

#: Beyond this many alternatives at once, the least likely are dropped.
BEAM = 600

Weights = dict[int, float]


@define(eq=False)
class Token:
    """A physical card, from one shuffle to the next."""

    kind: Card | None = None  # once it has been seen


@define
class _Shuffle:
    before: Sequence[Token]
    after: Sequence[Token]


@define
class _Verdict:
    tokens: Sequence[Token]
    horses: Sequence[bool]
    matched: bool


@define
class _Move:
    """One unseen card goes from urn to urn. `weights` are those before the move."""

    token: Token
    source: int
    target: int
    weights: Weights
    offset: int  # what the seen cards have added since the last move


class Urns:
    def __init__(self) -> None:
        self.past: list[_Shuffle | _Verdict] = []
        self._solution: Solution | None = None

    def shuffle(self, tokens: Iterable[Token]) -> list[Token]:
        before = list(tokens)
        self.past.append(_Shuffle(before, after := [Token() for _ in before]))
        self._solution = None
        return list(after)

    def see(self, token: Token, kind: Card) -> None:
        assert kind in KINDS
        assert token.kind in (None, kind)
        if token.kind is None:
            token.kind, self._solution = kind, None

    def judge(self, tokens: Sequence[Token], horses: Sequence[bool], matched: bool) -> None:
        """These cards were, or were not, horses in just these places."""
        self.past.append(_Verdict(tokens, horses, matched))
        self._solution = None

    def solved(self) -> "Solution":
        beam = BEAM
        while self._solution is None:
            solution = Solution(self.past, beam)
            if solution.weights:
                self._solution = solution
            elif solution.exact:
                raise UsageError("No deal of these cards gives this log.")
            beam *= 4
        return self._solution


class Solution:
    def __init__(self, past: Sequence[_Shuffle | _Verdict], beam: int) -> None:
        self.weights: Weights = {0: 1.0}
        self.exact, self._beam = True, beam
        self._urn_of: dict[Token, int] = {}  # an urn is the bit at which its counts begin
        self._alone: set[Token] = set()  # those with an urn to themselves
        self._moves: list[_Move] = []
        self._urns = self._offset = 0
        for event in past:
            if isinstance(event, _Shuffle):
                self._shuffle(event)
            else:
                self._judge(event)
        self._unseen: dict[int, list[Token]] = defaultdict(list)
        for token, urn in self._urn_of.items():
            self._unseen[urn].append(token)

    @cached_property
    def _ends(self) -> Lottery[int]:
        return Lottery(self.weights.items())

    def _new_urn(self) -> int:
        self._urns += 1
        return (self._urns - 1) * _BITS * len(KINDS)

    def _shuffle(self, shuffle: _Shuffle) -> None:
        urn = self._new_urn()
        for token in shuffle.before:
            if token.kind is None:
                self._move(token, urn)
                del self._urn_of[token]
        # Whatever is ever seen of the new order is used at once, to keep the alternatives few.
        seen = sum(1 << urn + _SHIFT[token.kind] for token in shuffle.before if token.kind)
        weights = {counts + seen: weight for counts, weight in self.weights.items()}
        for token in shuffle.after:
            if token.kind is None:
                self._urn_of[token] = urn
                continue
            bit = urn + _SHIFT[token.kind]
            seen -= 1 << bit
            weights = {
                counts - (1 << bit): weight * copies
                for counts, weight in weights.items()
                if (copies := counts >> bit & _COUNT)
            }
        total = added(weights.values())
        self.weights = {counts: weight / total for counts, weight in weights.items()}
        self._offset += seen

    def _judge(self, verdict: _Verdict) -> None:
        places = list(zip(verdict.tokens, verdict.horses, strict=True))
        if any(token.kind and (token.kind is not DEER) != horse for token, horse in places):
            self.weights = {} if verdict.matched else self.weights
            return
        mask = wanted = 0
        for token, horse in places:
            if token.kind is None:
                if token not in self._alone:
                    self._move(token, self._new_urn())
                    self._alone.add(token)
                is_deer = 1 << self._urn_of[token] + _SHIFT[DEER]
                mask, wanted = mask | is_deer, wanted | is_deer * (not horse)
        self.weights = {
            counts: weight
            for counts, weight in self.weights.items()
            if (counts & mask == wanted) == verdict.matched
        }

    def _move(self, token: Token, target: int) -> None:
        if len(self.weights) > self._beam:
            likeliest = nlargest(self._beam, self.weights, key=self.weights.__getitem__)
            self.weights, self.exact = {counts: self.weights[counts] for counts in likeliest}, False
        source, before = self._urn_of[token], self.weights
        self._moves.append(_Move(token, source, target, before, self._offset))
        self._urn_of[token], self._offset = target, 0
        after: Weights = {}
        for shift in _SHIFT.values():
            bit, change = source + shift, (1 << target + shift) - (1 << source + shift)
            for counts, weight in before.items():
                if copies := counts >> bit & _COUNT:
                    moved = counts + change
                    after[moved] = after.get(moved, 0.0) + weight * copies
        self.weights = after

    def odds(self) -> Callable[[Token], dict[str, float]]:
        by_urn = {}
        for urn, tokens in self._unseen.items():
            means = (
                added(
                    weight * (counts >> urn + shift & _COUNT)
                    for counts, weight in self.weights.items()
                )
                for shift in _SHIFT.values()
            )
            scale = self._ends.totals[-1] * len(tokens)
            by_urn[urn] = {
                str(k): mean / scale for k, mean in zip(KINDS, means, strict=True) if mean
            }
        return lambda token: (
            {str(token.kind): 1.0} if token.kind else dict(by_urn[self._urn_of[token]])
        )

    def sample(self, rng: Random, *, past: bool) -> Callable[[Token], Card]:
        """A kind for each card now on the table, and with `past` for every card there has been."""
        counts = self._ends.draw(rng)
        kinds: dict[Token, Card] = {}
        for urn, tokens in self._unseen.items():
            pile = [k for k in KINDS for _ in range(counts >> urn + _SHIFT[k] & _COUNT)]
            for token in tokens:
                kinds[token] = pile.pop(int(rng.random() * len(pile)))
        counts -= self._offset
        for move in reversed(self._moves) if past else ():
            ways = {}
            for kind, shift in _SHIFT.items():
                before = counts + (1 << move.source + shift) - (1 << move.target + shift)
                if counts >> move.target + shift & _COUNT and before in move.weights:
                    ways[kind, before] = move.weights[before] * (
                        before >> move.source + shift & _COUNT
                    )
            kinds[move.token], counts = Lottery(ways.items()).draw(rng)
            counts -= move.offset
        return lambda token: token.kind or kinds[token]
