"""Inference about cards that have been shuffled together, and only partly seen since.

Each shuffle makes an *urn*: cards go in, and as many come out in a random order. What is not known
is how many of each kind each urn holds. Those counts are the hidden state of a Markov chain, which
the forward-backward algorithm solves. An urn is closed, and drops out of the state, as soon as
nothing later depends on it: that keeps the states few.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random

from attrs import define

from cardrules._core.knowledge import ImpossibleLog, possible_only_if
from cardrules._core.randomness import shuffled, stable_sum
from cardrules.bakabakashika._beliefs.forward_backward import ForwardBackward, Transition, Weights
from cardrules.bakabakashika._cards import DEER, Card

KINDS = tuple(Card)
_BITS = 5  # for one count, since no kind has more than 16 cards
_COUNT_LIMIT = 1 << _BITS

#: Beyond this many states at once, the odds are estimated.
MOST_STATES = 4000
_LEAST_ESTIMATE = 0.002  # of a kind's odds, since an estimate can rule nothing out


@define(eq=False)
class Token:
    """A physical card, from one shuffle to the next."""

    kind: Card | None = None  # once it has been seen


@define
class _Shuffle:
    """One shuffle: the tokens that went in, and the new ones that came out."""

    before: Sequence[Token]
    after: Sequence[Token]


@define
class _Verdict:
    """A finding that some cards did, or did not, match a pattern of horses and deer."""

    tokens: Sequence[Token]
    pattern: Sequence[bool]  # for each card, whether it calls for a horse
    matched: bool


class Urns:
    """Every shuffle and verdict of a game so far, from which the odds are worked out on demand."""

    def __init__(self) -> None:
        self.past: list[_Shuffle | _Verdict] = []
        self._solution: Solution | None = None

    def shuffle(self, tokens: Iterable[Token]) -> list[Token]:
        """Shuffle these cards, and give a new token for each that comes out."""
        before = list(tokens)
        self.past.append(_Shuffle(before, after := [Token() for _ in before]))
        self._solution = None
        return list(after)

    def see(self, token: Token, kind: Card) -> None:
        """Learn what kind of card this is."""
        possible_only_if(token.kind in (None, kind))
        if token.kind is None:
            token.kind = kind
            self._solution = None

    def judge(self, tokens: Sequence[Token], pattern: Sequence[bool], matched: bool) -> None:
        """Learn whether these cards `matched` a `pattern`, which is true for each horse."""
        self.past.append(_Verdict(tokens, pattern, matched))
        self._solution = None

    def solved(self) -> "Solution":
        """Work out the odds. If an estimate finds no way to explain the past, try a finer one."""
        most_states = MOST_STATES
        while self._solution is None:
            solution = Solution(self.past, most_states)
            if solution.chain.possible:
                self._solution = solution
            elif solution.chain.exact:
                raise ImpossibleLog
            most_states *= 4
        return self._solution


class _Urn:
    """The place of one urn's counts in a state of the chain.

    A state is one integer, for speed, with a field of bits for each urn and kind.
    """

    def __init__(self, number: int) -> None:
        first = number * len(KINDS)
        self._shifts = {kind: (first + at) * _BITS for at, kind in enumerate(KINDS)}
        #: By kind, what one card in this urn adds to a state.
        self.increment = {kind: 1 << shift for kind, shift in self._shifts.items()}

    def count(self, state: int, kind: Card) -> int:
        return (state >> self._shifts[kind]) % _COUNT_LIMIT


@define
class _Move:
    """A transition that moves one unseen card from urn to urn.

    The card is of each kind as often as the source has it.
    """

    token: Token
    source: _Urn
    target: _Urn

    def __call__(self, state: int) -> Iterator[tuple[int, float]]:
        for kind in KINDS:
            if copies := self.source.count(state, kind):
                yield state - self.source.increment[kind] + self.target.increment[kind], copies

    def kind_moved(self, before: int, after: int) -> Card:
        count = self.target.count
        return next(kind for kind in KINDS if count(after, kind) > count(before, kind))


@define
class _AddAndDrawKnown:
    """A transition that puts known cards into an urn, and draws those that are seen later."""

    urn: _Urn
    entering: list[Card]
    leaving: list[Card]

    def __call__(self, state: int) -> Iterator[tuple[int, float]]:
        """Yield the next state with the number of ways to draw those cards, if there is any."""
        for kind in self.entering:
            state += self.urn.increment[kind]
        ways = 1
        for kind in self.leaving:
            ways *= self.urn.count(state, kind)
            if ways == 0:
                return
            state -= self.urn.increment[kind]
        yield state, ways


@define
class _KeepIfAgrees:
    """A transition that keeps only the states that agree with a verdict."""

    wants_horse: dict[_Urn, bool]  # for each unseen card, which is alone in its urn
    known_cards_fit: bool  # whether the other cards match the pattern
    matched: bool  # the verdict

    def __call__(self, state: int) -> Iterator[tuple[int, float]]:
        fits = self.known_cards_fit and all(
            (urn.count(state, DEER) == 0) == horse for urn, horse in self.wants_horse.items()
        )
        if fits == self.matched:
            yield state, 1


@define
class _Close:
    """A transition that forgets an urn's counts."""

    urn: _Urn
    tokens: list[Token]  # those that are in it to this day

    def __call__(self, state: int) -> Iterator[tuple[int, float]]:
        for kind in KINDS:
            state -= self.urn.count(state, kind) * self.urn.increment[kind]
        yield state, 1


class Solution:
    """The chain of these shuffles and verdicts, and what it says of each unseen card."""

    def __init__(self, past: Sequence[_Shuffle | _Verdict], most_states: int) -> None:
        self._urn_of: dict[Token, _Urn] = {}
        self._alone: set[Token] = set()  # those with an urn to themselves
        self._planned: list[Transition] = []
        self._last_use: dict[_Urn, int] = {}  # an index into `_planned`, for every urn
        for event in past:
            if isinstance(event, _Shuffle):
                self._shuffle(event)
            else:
                self._judge(event)
        self._steps = self._with_urns_closed()
        self.chain = ForwardBackward(self._steps, most_states)

    def _with_urns_closed(self) -> list[Transition]:
        """List the planned steps, with each urn closed just after the last that uses it."""
        contents: dict[_Urn, list[Token]] = defaultdict(list)
        for token, urn in self._urn_of.items():
            contents[urn].append(token)
        runs = [[step] for step in self._planned]
        for urn, number in self._last_use.items():
            if contents[urn]:
                runs[number].append(_Close(urn, contents[urn]))
        return [step for run in runs for step in run]

    def _new_urn(self) -> _Urn:
        urn = _Urn(len(self._last_use))
        self._last_use[urn] = 0
        return urn

    def _plan(self, step: Transition, *urns: _Urn) -> None:
        """Add a transition to the chain, and note that it uses these urns."""
        for urn in urns:
            self._last_use[urn] = len(self._planned)
        self._planned.append(step)

    def _move(self, token: Token, target: _Urn) -> None:
        """Plan to move an unseen card from its present urn to the `target`."""
        source = self._urn_of[token]
        self._urn_of[token] = target
        self._plan(_Move(token, source, target), source, target)

    def _shuffle(self, shuffle: _Shuffle) -> None:
        """Plan a shuffle: all its cards go into a new urn, and those seen since are taken out."""
        urn = self._new_urn()
        for token in shuffle.before:
            if token.kind is None:
                self._move(token, urn)
                del self._urn_of[token]  # from here on, the new tokens stand for these cards
        self._urn_of |= {token: urn for token in shuffle.after if token.kind is None}
        entering = [token.kind for token in shuffle.before if token.kind]
        leaving = [token.kind for token in shuffle.after if token.kind]
        self._plan(_AddAndDrawKnown(urn, entering, leaving), urn)

    def _judge(self, verdict: _Verdict) -> None:
        """Plan a verdict. Each unseen card first moves to an urn of its own, to be tested there."""
        places = list(zip(verdict.tokens, verdict.pattern, strict=True))
        known_cards_fit = all((t.kind is not DEER) == horse for t, horse in places if t.kind)
        wants_horse = {}
        for token, horse in places:
            if known_cards_fit and token.kind is None:
                if token not in self._alone:
                    self._move(token, self._new_urn())
                    self._alone.add(token)
                wants_horse[self._urn_of[token]] = horse
        self._plan(_KeepIfAgrees(wants_horse, known_cards_fit, verdict.matched), *wants_horse)

    @cached_property
    def _odds(self) -> dict[Token, dict[str, float]]:
        """The odds of each kind for every unseen card, read off just before its urn is closed."""
        odds: dict[Token, dict[str, float]] = {}
        for number, step in enumerate(self._steps):
            if isinstance(step, _Close):
                posterior = self.chain.posterior_before(number)
                odds |= dict.fromkeys(step.tokens, self._odds_of_any_card(step, posterior))
        return odds

    def _odds_of_any_card(self, closing: _Close, posterior: Weights) -> dict[str, float]:
        """Give the odds of each kind, which are the same for every card left in an urn.

        `posterior` has the odds of each state of the chain just before the urn's `closing`.
        """
        floor = 0 if self.chain.exact else _LEAST_ESTIMATE
        odds = {}
        for kind in KINDS:
            mean = stable_sum(p * closing.urn.count(state, kind) for state, p in posterior.items())
            # Rounded, so that an even chance is even whichever way it was summed, but never to 0.
            share = round(mean / len(closing.tokens), 13) or mean
            if share or floor:
                odds[str(kind)] = floor + (1 - len(KINDS) * floor) * share
        return odds

    def odds(self, token: Token) -> dict[str, float]:
        """Give the odds of each kind for a card that is in a hand or on the field."""
        return {str(token.kind): 1.0} if token.kind else dict(self._odds[token])

    def sample(self, rng: Random) -> Callable[[Token], Card]:
        """Pick a kind for every card at random, by the odds. Give a function that looks it up."""
        kinds: dict[Token, Card] = {}
        path = pairwise(self.chain.sample_path(rng))
        for step, (before, after) in zip(self._steps, path, strict=True):
            if isinstance(step, _Move):
                kinds[step.token] = step.kind_moved(before, after)
            elif isinstance(step, _Close):
                pile = [kind for kind in KINDS for _ in range(step.urn.count(before, kind))]
                kinds |= zip(step.tokens, shuffled(rng, pile), strict=True)
        return lambda token: token.kind or kinds[token]
