"""Check the library against the spec and the laws: python -m tests.proofs [GAME] [--players N]

docs/proof.md says what is proved, what is only sampled, and what is trusted.
"""

import argparse
import sys
from collections import Counter

from cardrules_spec import RULEBOOKS
from tests.proofs.plan import jobs, run_all

_SHORT = 30  # seconds


def check(game, most_players, is_brief):
    """Run a game's jobs, and print each one's counts. Give what went wrong, or `None`."""
    print(game)
    totals = Counter()
    classes = {"in the graph": set(), "elsewhere": set()}
    # The short jobs find most faults. Then the longest go first, so that no core is left idle.
    in_order = sorted(
        jobs(game, most_players, is_brief), key=lambda job: (job.seconds > _SHORT, -job.seconds)
    )
    for job, failure, counts, seconds in run_all(in_order):
        if failure:
            return f"In '{job.name}', {failure}"
        for where, keys in classes.items():
            keys.update(counts.pop(where, ()))
        totals.update(counts)
        print(f"  {job.name:<42}{_written(counts):<44}{seconds:>5.0f} s", flush=True)
    if missed := classes["elsewhere"] - classes["in the graph"]:
        return f"The graphs miss {len(missed)} classes of state, such as {missed.pop()}"
    print(f"  In all: {_written(totals)}. The library agrees with the spec.")
    if is_brief or (game == "bakabakashika" and most_players < 8):
        print("  No law is broken in this part of the check.")
    else:
        for law in RULEBOOKS[game].laws:
            print(f"  {law.id:<26}{law.established}")
    return None


def _written(counts):
    return ", ".join(f"{count:,} {what}" for what, count in counts.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(RULEBOOKS))
    parser.add_argument("--players", type=int, default=8, choices=range(2, 9), help="the most")
    parser.add_argument("--brief", action="store_true", help="only a part of each long job")
    arguments = parser.parse_args()
    for game in [arguments.game] if arguments.game else RULEBOOKS:
        if failure := check(game, arguments.players, arguments.brief):
            sys.exit(failure)


if __name__ == "__main__":
    main()
