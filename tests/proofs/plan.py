"""All the checks that make up the proof, as jobs that can run apart."""

from functools import partial
from typing import NamedTuple

from tests.proofs.babakobuta import course as pigs
from tests.proofs.bakabakashika import local
from tests.proofs.bakabakashika.cards import HELD
from tests.proofs.bakabakashika.course import Course
from tests.proofs.bakabakashika.exact import Exact, small_games
from tests.proofs.graph import Checker


class Job(NamedTuple):
    name: str
    model: object
    cases: object = None  # takes a generator and gives moves; `None` explores the model's graph
    size: float = 1  # about how many seconds it takes

    def run(self, seed=0):
        checker = Checker(self.model, seed, secrecy=not isinstance(self.model, Exact))
        if self.cases is None:
            checker.explore()
        else:
            for state, action in self.cases(checker.rng):
                checker.check(state, action)
        return checker


def graph(model, size):
    return Job(str(model), model, size=size)


def jobs(game, most_players=8):
    """The quickest first."""
    found = _babakobuta() if game == "babakobuta" else _bakabakashika(most_players)
    return sorted(found, key=lambda job: job.size)


def _babakobuta():
    for days in range(1, 8):
        yield graph(pigs.Week(days), size=5 * min(days, 8 - days) ** 2)
    for first in (0, 1):
        yield graph(pigs.Hands(first), size=90)
    for inward in range(7):
        cases = partial(pigs.every_hand, inward=inward)
        yield Job(f"every hand with {inward} inward", pigs.Hands(0), cases, size=30)


def _bakabakashika(most_players):
    for players in range(2, most_players + 1):
        for scramble in (True, False):
            yield graph(Course(players, scramble), size=3 ** (players - 2))
        cases = partial(local.every_order, players=players)
        yield Job(f"{players} players, every order", Course(players, True), cases, size=players)
        if players <= 3:
            yield from (graph(Exact(options), size=players**2) for options in small_games(players))
        if players == local.PLAYERS:
            for card in HELD:
                cases = partial(local.every_hand, first_card=card)
                yield Job(f"every hand from {'/'.join(card)}", Course(players, True), cases, 80)
