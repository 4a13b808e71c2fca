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
    large: bool = False

    def run(self, seed=0):
        checker = Checker(self.model, seed, secrecy=not isinstance(self.model, Exact))
        if self.cases is None:
            checker.explore()
        else:
            for state, action in self.cases(checker.rng):
                checker.check(state, action)
        return checker


def graph(model, large=False):
    return Job(str(model), model, large=large)


def jobs(game, most_players=8):
    """The quickest first."""
    if game == "babakobuta":
        found = [graph(pigs.Week(days)) for days in (1, 7, 2, 6, 3, 5, 4)]
        found += [graph(pigs.Hands(first)) for first in (0, 1)]
        for inward in range(7):
            cases = partial(pigs.every_hand, inward=inward)
            found.append(Job(f"every hand with {inward} inward", pigs.Hands(0), cases))
        return found
    found = []
    for players in range(2, most_players + 1):
        found += [graph(Course(players, scramble), players > 6) for scramble in (True, False)]
        cases = partial(local.every_order, players=players)
        found.append(Job(f"{players} players, every order", Course(players, True), cases))
        if players <= 3:
            found += [graph(Exact(options)) for options in small_games(players)]
        if players == local.PLAYERS:
            for card in HELD:
                cases = partial(local.every_hand, first_card=card)
                found.append(Job(f"every hand from {'/'.join(card)}", Course(players, True), cases))
    return found
