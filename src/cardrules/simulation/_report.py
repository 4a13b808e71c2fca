"""`Report`: a simulation's totals and estimates, in the same memory for any number of games."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from copy import copy
from math import inf, sqrt

from attrs import frozen

from cardrules._core.checks import within
from cardrules._core.errors import UsageError
from cardrules._core.json_writing import Json, to_json
from cardrules._core.values import score
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.simulation._one_game import GameResult, SimulationPlan
from cardrules.simulation.games import ROUNDS

_Z = 1.96  # standard errors, for 95%


@frozen
class Estimate:
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float


class _ClusteredMean:
    """A mean with a cluster-robust variance. Games on one deal are not independent, so each deal
    is a cluster. They must come deal by deal.

    The variance is the sum over deals of (total - mean * count) squared, over the square of the
    whole count. The mean is known only at the end, so we keep the sums that this expands to.
    """

    def __init__(self) -> None:
        self.total, self.count = 0.0, 0
        self._deal = -1
        self._deal_total, self._deal_count = 0.0, 0
        self._totals_squared = self._counts_squared = self._products = 0.0  # of earlier deals

    def add(self, deal: int, value: float) -> None:
        """Count one game's value. `deal` is the number of its deal."""
        if deal != self._deal:  # the last deal is complete, so fold it into the sums
            self._totals_squared, self._counts_squared, self._products = self._sums()
            self._deal = deal
            self._deal_total = 0
            self._deal_count = 0
        self.total += value
        self.count += 1
        self._deal_total += value
        self._deal_count += 1

    def _sums(self) -> tuple[float, float, float]:
        """The three sums that the variance needs, including the present deal."""
        return (
            self._totals_squared + self._deal_total**2,
            self._counts_squared + self._deal_count**2,
            self._products + self._deal_total * self._deal_count,
        )

    def estimate(self, most: float) -> Estimate | None:
        """Give the mean and its interval, for values that lie from 0 to `most`."""
        if not self.count:
            return None
        mean = self.total / self.count
        totals_squared, counts_squared, products = self._sums()
        residuals = max(0, totals_squared - 2 * mean * products + mean**2 * counts_squared)
        is_a_share = most == 1
        has_one_deal = self.count == self._deal_count
        if is_a_share or has_one_deal:
            # A run of wins, or a lone deal, has no variance and would seem certain. So add one
            # imagined game, as far from the mean as a value can be.
            furthest = mean if most == inf else max(mean, most - mean)
            deal_size = counts_squared / self.count
            residuals += deal_size * furthest**2
        margin = _Z * sqrt(residuals) / self.count
        return Estimate(mean, max(0, mean - margin), min(most, mean + margin))


class _Shares:
    """For each of some names, the share of games that have it."""

    def __init__(self) -> None:
        self._means: dict[str, _ClusteredMean] = {}
        self._never = _ClusteredMean()  # of any name that no game has had yet

    def add(self, deal: int, present: Collection[str]) -> None:
        for name in present:
            if name not in self._means:
                self._means[name] = copy(self._never)
        self._never.add(deal, 0)
        for name, mean in self._means.items():
            mean.add(deal, name in present)

    def of(self, names: Iterable[str]) -> dict[str, Estimate | None]:
        return {name: self._means.get(name, self._never).estimate(1) for name in names}


class Report:
    """The results of `simulate`.

    A *score* is the share of the other seats that a seat beat: 1 for a win, and a half for a draw.
    Games stopped by the step cap count in `capped` alone. With no game, an estimate is `None`.
    """

    finished: int  #: Games that came to an outcome.
    capped: int  #: Games that the step cap stopped.
    interrupted: bool  #: Whether Ctrl-C cut the run short.
    endings: Counter[str]  #: Finished games, by the clause that decided.
    last_moves: Counter[str]  #: Finished games, by the verb of a seat's last step.
    lengths: Counter[int]  #: Finished games, by their number of steps.
    round_counts: Counter[int]  #: Finished games, by their number of calls or days.
    #: For each option that is not at its default, the finished games in which it bore on play:
    #: without it, a step would have been refused, or led to another turn or other events.
    option_games: Counter[str]

    def __init__(self, plan: SimulationPlan) -> None:
        self._plan = plan
        self.finished = 0
        self.capped = 0
        self.interrupted = False
        self.endings = Counter()
        self.last_moves = Counter()
        self.lengths = Counter()
        self.round_counts = Counter()
        self.option_games = Counter(dict.fromkeys(plan.chosen, 0))
        self._clause_steps: Counter[str] = Counter()
        self._game = find_game(plan.options.game)
        self._rounds = _ClusteredMean()
        self._endings = _Shares()
        self._last_moves = _Shares()
        self._clauses = _Shares()
        self._score_by_bot = [_ClusteredMean() for _ in plan.bots]
        self._rank_by_bot = [_ClusteredMean() for _ in plan.bots]
        self._score_by_seat = [_ClusteredMean() for _ in range(plan.options.players)]
        self._first_score, self._steps = _ClusteredMean(), _ClusteredMean()

    def __repr__(self) -> str:
        scores = ", ".join(
            f"{name} {each.mean:.3f}"
            for name, each in zip(self._plan.names, self.scores, strict=True)
            if each
        )
        games = f"{self.finished:,} games of {self._game.name}"
        return f"<Report of {games}: {scores}>" if scores else f"<Report of {games}>"

    @property
    def _clause_ids(self) -> list[str]:
        from cardrules_spec import RULEBOOKS  # it is slow to load

        return list(RULEBOOKS[self._game.name].clauses)

    def _add(self, result: GameResult) -> None:
        """Count one game. Games must come in order of their numbers."""
        outcome = result.outcome
        deal = self._plan.deal_of(result.number)
        if outcome is None or result.first is None or result.last_move is None:
            self.capped += 1
            return
        for seat, bot in enumerate(result.seating):
            self._score_by_bot[bot].add(deal, score(outcome, seat))
            self._score_by_seat[seat].add(deal, score(outcome, seat))
            self._rank_by_bot[bot].add(deal, outcome.ranks[seat])
        self._first_score.add(deal, score(outcome, result.first))
        self._steps.add(deal, result.steps)
        self.endings[outcome.reason] += 1
        self.last_moves[result.last_move] += 1
        self.lengths[result.steps] += 1
        self.round_counts[result.rounds] += 1
        self._rounds.add(deal, result.rounds)
        self._endings.add(deal, [outcome.reason])
        self._last_moves.add(deal, [result.last_move])
        self.option_games.update(result.options_that_bore)
        if result.clauses is not None:
            self._clause_steps.update(result.clauses)
            self._clauses.add(deal, result.clauses)
        self.finished += 1

    @property
    def scores(self) -> tuple[Estimate | None, ...]:
        """Each bot's score, in the order in which the bots were given."""
        return tuple(mean.estimate(1) for mean in self._score_by_bot)

    @property
    def ranks(self) -> tuple[Estimate | None, ...]:
        """Each bot's mean rank, where 0 is the best."""
        return tuple(mean.estimate(len(self._score_by_seat) - 1) for mean in self._rank_by_bot)

    @property
    def seats(self) -> tuple[Estimate | None, ...]:
        """Each seat's score."""
        return tuple(mean.estimate(1) for mean in self._score_by_seat)

    @property
    def first_player(self) -> Estimate | None:
        """The score of whichever seat acted first."""
        return self._first_score.estimate(1)

    @property
    def length(self) -> Estimate | None:
        """The number of steps in a game, chance's too."""
        return self._steps.estimate(inf)

    @property
    def rounds(self) -> Estimate | None:
        """The number of calls in a game of Bakabakashika, or of days in one of Babakobuta."""
        return self._rounds.estimate(inf)

    @property
    def ending_shares(self) -> dict[str, Estimate | None]:
        """`endings` as shares of the finished games, the largest first."""
        return self._endings.of(dict(self.endings.most_common()))

    @property
    def last_move_shares(self) -> dict[str, Estimate | None]:
        """`last_moves` as shares of the finished games, the largest first."""
        return self._last_moves.of(dict(self.last_moves.most_common()))

    @property
    def clauses(self) -> Counter[str]:
        """By id, the steps of finished games in which each clause took effect.

        It needs `simulate(..., clauses=True)`, as `clause_shares` does.
        """
        self._check_clauses_were_counted()
        return self._clause_steps

    @property
    def clause_shares(self) -> dict[str, Estimate | None]:
        """For each clause, the share of finished games in which it took effect."""
        self._check_clauses_were_counted()
        return self._clauses.of(self._clause_ids)

    def _check_clauses_were_counted(self) -> None:
        if not self._plan.counts_clauses:
            raise UsageError("Clauses were not counted. Pass clauses=True to simulate.")

    def record(self, number: int) -> Record:
        """Get the record of any game, by playing it again."""
        return self._plan.play(within("number", number, 0))[1]

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save charts, as PNG, SVG or PDF by the file's ending. It needs the extra `simulation`."""
        from cardrules.simulation._plots import plot

        plot(self.to_json(), path)

    def to_json(self) -> Json:
        """Give the whole report, as `cardrules simulate --json` prints it."""
        bots = zip(self._plan.names, self.scores, self.ranks, strict=True)
        data = {
            "game": self._plan.options.game,
            "options": to_json(self._plan.options),
            **({"position": str(self._plan.position)} if self._plan.position else {}),
            "games": self.finished + self.capped,
            "finished": self.finished,
            "capped": self.capped,
            "interrupted": self.interrupted,
            "bots": [
                {
                    "name": name,
                    **_estimate_json("score", each),
                    "rank": _estimate_json("mean", rank),
                }
                for name, each, rank in bots
            ],
            "seats": [_estimate_json("score", each) for each in self.seats],
            "first_player": _estimate_json("score", self.first_player),
            "length": _estimate_json("mean", self.length),
            "lengths": sorted(map(list, self.lengths.items())),
            "endings": dict(self.endings.most_common()),
            "last_moves": dict(self.last_moves.most_common()),
            "rounds": {"unit": ROUNDS[self._game.name].unit, **_estimate_json("mean", self.rounds)},
            "round_counts": sorted(map(list, self.round_counts.items())),
            "ending_shares": _shares_json(self.ending_shares),
            "last_move_shares": _shares_json(self.last_move_shares),
            "option_games": dict(self.option_games),
        }
        if self._plan.counts_clauses:
            data["clauses"] = {
                clause: {"times": self.clauses[clause], **share}
                for clause, share in _shares_json(self.clause_shares).items()
            }
        return data


def _estimate_json(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    """An estimate as JSON, with its mean under this name."""
    if estimate is None:
        return {name: None, "low": None, "high": None}
    return {name: estimate.mean, "low": estimate.low, "high": estimate.high}


def _shares_json(shares: dict[str, Estimate | None]) -> dict[str, dict[str, float | None]]:
    return {name: _estimate_json("share", share) for name, share in shares.items()}
