"""Inference about cards that have been shuffled together, and only partly seen since.

Each shuffle makes an *urn*: cards go in, and as many come out in a random order. What is not known
is how many of each kind each urn holds. An *account* packs those counts into one integer. An urn is
closed, and drops out of the accounts, as soon as nothing later depends on it: that keeps them few.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random

from attrs import define

from cardrules._core.errors import UsageError
from cardrules._core.randomness import mixed
from cardrules.bakabakashika._bots.forward_backward import Accounts, Step
from cardrules.bakabakashika._cards import DEER, Card

KINDS = tuple(Card)
_BITS = 5  # no kind has more than 16 cards
_COUNT, _URN = 2**_BITS - 1, _BITS * len(KINDS)
_SHIFT = {kind: _BITS * place for place, kind in enumerate(KINDS)}

#: Beyond this many accounts at once, the odds are estimated.
MOST_ACCOUNTS = 4000
_NEVER_NONE = 0.002  # an estimate rules nothing out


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
        most = MOST_ACCOUNTS
        while self._solution is None:
            solution = Solution(self.past, most)
            if solution.accounts.possible:
                self._solution = solution
            elif solution.accounts.exact:
                raise UsageError("No deal of these cards gives this log.")
            most *= 4
        return self._solution


# An urn is the bit at which its counts begin.


def _copies(account: int, urn: int) -> list[int]:
    return [account >> urn + shift & _COUNT for shift in _SHIFT.values()]


@define
class _Move:
    """One unseen card goes from urn to urn."""

    token: Token
    source: int
    target: int

    def __call__(self, account: int) -> Iterator[tuple[int, float]]:
        source, change = self.source, (1 << self.target) - (1 << self.source)
        for shift in _SHIFT.values():
            if copies := account >> source + shift & _COUNT:
                yield account + (change << shift), copies


@define
class _Sight:
    """Known cards go into an urn. What is ever seen of its new order comes out at once."""

    urn: int
    entering: int
    leaving: list[int]  # each one's bit

    def __call__(self, account: int) -> Iterator[tuple[int, float]]:
        account, ways = account + self.entering, 1
        for bit in self.leaving:
            ways *= account >> bit & _COUNT
            account -= 1 << bit
        if ways:
            yield account, ways


@define
class _Test:
    mask: int
    wanted: int
    matched: bool

    def __call__(self, account: int) -> Iterator[tuple[int, float]]:
        if (account & self.mask == self.wanted) == self.matched:
            yield account, 1


@define
class _Close:
    urn: int
    tokens: list[Token]  # those that are in it to this day

    def __call__(self, account: int) -> Iterator[tuple[int, float]]:
        yield account & ~((1 << _URN) - 1 << self.urn), 1


class Solution:
    def __init__(self, past: Sequence[_Shuffle | _Verdict], most: int) -> None:
        self._urn_of: dict[Token, int] = {}
        self._alone: set[Token] = set()  # those with an urn to themselves
        self._planned: list[Step] = []
        self._last_use: dict[int, int] = {}  # by urn
        for event in past:
            if isinstance(event, _Shuffle):
                self._shuffle(event)
            else:
                self._judge(event)
        closes = {urn: _Close(urn, []) for urn in self._last_use}
        for token, urn in self._urn_of.items():
            closes[urn].tokens.append(token)
        runs = [[step] for step in self._planned]
        for urn, number in self._last_use.items():
            runs[number] += [closes[urn]] * bool(closes[urn].tokens)
        self._steps = [step for run in runs for step in run]
        self.accounts = Accounts(self._steps, most)

    def _new_urn(self) -> int:
        self._last_use[urn := len(self._last_use) * _URN] = 0
        return urn

    def _plan(self, step: Step, *urns: int) -> None:
        self._last_use |= dict.fromkeys(urns, len(self._planned))
        self._planned.append(step)

    def _move(self, token: Token, target: int) -> None:
        source, self._urn_of[token] = self._urn_of[token], target
        self._plan(_Move(token, source, target), source, target)

    def _shuffle(self, shuffle: _Shuffle) -> None:
        urn = self._new_urn()
        for token in shuffle.before:
            if token.kind is None:
                self._move(token, urn)
                del self._urn_of[token]
        self._urn_of |= {token: urn for token in shuffle.after if token.kind is None}
        entering = sum(1 << urn + _SHIFT[token.kind] for token in shuffle.before if token.kind)
        leaving = [urn + _SHIFT[token.kind] for token in shuffle.after if token.kind]
        self._plan(_Sight(urn, entering, leaving), urn)

    def _judge(self, verdict: _Verdict) -> None:
        places = list(zip(verdict.tokens, verdict.horses, strict=True))
        if any(token.kind and (token.kind is not DEER) != horse for token, horse in places):
            self._plan(_Test(0, 1, verdict.matched))
            return
        mask, wanted, urns = 0, 0, []
        for token, horse in places:
            if token.kind is None:
                if token not in self._alone:
                    self._move(token, self._new_urn())
                    self._alone.add(token)
                urns.append(self._urn_of[token])
                is_deer = 1 << urns[-1] + _SHIFT[DEER]
                mask, wanted = mask | is_deer, wanted | is_deer * (not horse)
        self._plan(_Test(mask, wanted, verdict.matched), *urns)

    @cached_property
    def _odds(self) -> dict[Token, dict[str, float]]:
        odds: dict[Token, dict[str, float]] = {}
        doubt = 0 if self.accounts.exact else _NEVER_NONE
        for number, step in enumerate(self._steps):
            if isinstance(step, _Close):
                means = [0.0] * len(KINDS)
                for account, share in self.accounts.odds_before(number).items():
                    for at, copies in enumerate(_copies(account, step.urn)):
                        means[at] += share * copies
                # Rounded, so that an even chance is even whichever way it was summed.
                shares = (round(mean / len(step.tokens), 13) or mean for mean in means)
                hedged = (doubt + (1 - len(KINDS) * doubt) * share for share in shares)
                each = {str(kind): p for kind, p in zip(KINDS, hedged, strict=True) if p}
                odds |= dict.fromkeys(step.tokens, each)
        return odds

    def odds(self, token: Token) -> dict[str, float]:
        return {str(token.kind): 1.0} if token.kind else dict(self._odds[token])

    def sample(self, rng: Random) -> Callable[[Token], Card]:
        """A kind for every card there has been."""
        kinds: dict[Token, Card] = {}
        path = pairwise(self.accounts.sample(rng))
        for step, (before, after) in zip(self._steps, path, strict=True):
            if isinstance(step, _Move):
                gained = (after >> step.target) - (before >> step.target)
                kinds[step.token] = KINDS[_copies(gained, 0).index(1)]
            elif isinstance(step, _Close):
                counts = zip(KINDS, _copies(before, step.urn), strict=True)
                pile = [kind for kind, copies in counts for _ in range(copies)]
                kinds |= zip(step.tokens, mixed(rng, pile), strict=True)
        return lambda token: token.kind or kinds[token]
