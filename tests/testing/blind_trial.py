"""How many unseen faults a default run catches: python -m tests.testing.blind_trial

A language model wrote `subtle_faults.py` from the spec, without sight of the suite. Once the suite
has been tuned on them, they measure nothing.
"""

from multiprocessing import Pool

from cardrules.testing._client import EngineClient
from cardrules.testing._report import shortest_failures
from cardrules.testing._suite import Filters, Suite
from tests.support.spec_engine import server
from tests.testing.subtle_faults import FAULTS


def trial(name):
    game, right_clauses, *fault = FAULTS[name]
    suite = Suite(EngineClient(server(*fault).answer), Filters(games=[game]))
    for test in suite.plan():
        suite.run(test)

    def place():
        """Of a right clause, in the failure that the report shows first."""
        first = next(iter(shortest_failures(suite).values()), None)
        return first and next((at for at, c in enumerate(first.clauses) if c in right_clauses), 99)

    by_step = place()
    suite.localise()
    return name, by_step, place()


if __name__ == "__main__":
    with Pool() as pool:
        results = []
        for result in pool.imap_unordered(trial, FAULTS):
            print(*result, flush=True)
            results.append(result[2])
    caught = [place for place in results if place is not None]
    first, in_three = (sum(place < within for place in caught) for within in (1, 3))
    print(f"{len(caught)} of {len(results)} caught.")
    print(f"A right clause came first for {first}, and among the first three for {in_three}.")
