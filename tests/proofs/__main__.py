"""Test the laws in each class of state: python -m tests.proofs [GAME] [--players N]

The cards are sampled, and the spec's game is not played. docs/proof.md gives the method.
"""

import argparse
import gc
import sys
import time
from multiprocessing import Pool

from cardrules_spec import RULEBOOKS
from tests.proofs.bakabakashika.exact import Exact
from tests.proofs.graph import Broken
from tests.proofs.plan import jobs
from tests.proofs.witness import told

_SELDOM = 200_000  # new objects between collections: the search makes few cycles


def run(job):
    began = time.process_time()
    try:
        checker = job.run()
    except Broken as broken:
        return job, told(job.model, broken), None, 0, 0, 0
    keys = job.model.reduced if isinstance(job.model, Exact) else checker.keys
    return job, None, keys, len(checker.keys), checker.steps, time.process_time() - began


def prove(game, most_players, pool):
    """What went wrong, or `None`."""
    print(game)
    in_graphs, elsewhere = set(), set()
    states = steps = 0
    # The small ones find most faults. Then the largest go first, so that no core is left idle.
    in_order = sorted(jobs(game, most_players), key=lambda job: (job.size > 5, -job.size))
    for job, failure, keys, visited, played, seconds in pool.imap_unordered(run, in_order):
        if failure:
            return f"In '{job.name}', {failure}"
        print(
            f"  {job.name:<40}{visited:>9,} classes{played:>11,} steps{seconds:>6.0f} s", flush=True
        )
        is_side_check = job.cases or isinstance(job.model, Exact)
        (elsewhere if is_side_check else in_graphs).update(keys)
        states += 0 if job.cases else visited
        steps += played
    if missed := elsewhere - in_graphs:
        return f"The reduced graphs miss {len(missed)} states, such as {missed.pop()}"
    print(f"  In all: {states:,} classes of state and {steps:,} steps.")
    for law in RULEBOOKS[game].laws:
        print(f"  {law.id:<26}no breach found. {law.established}")
    print("  The cards were sampled, and the library was not compared with the spec's game.")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(RULEBOOKS))
    parser.add_argument("--players", type=int, default=8, choices=range(2, 9), help="the most")
    arguments = parser.parse_args()
    with Pool(initializer=gc.set_threshold, initargs=(_SELDOM,)) as pool:
        for game in [arguments.game] if arguments.game else RULEBOOKS:
            if failure := prove(game, arguments.players, pool):
                sys.exit(failure)


if __name__ == "__main__":
    main()
