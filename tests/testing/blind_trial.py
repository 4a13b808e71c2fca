"""Count the faults that a default run catches and names: python -m tests.testing.blind_trial [FILE]

Language models wrote the files in `faults/` from the spec, without sight of the suite. Each fault
is the spec with one passage replaced, in an engine that is complete, or else has `only` some
options and no referee's steps. The suite was tuned on `tuning.json`. Once it has been tuned on
`fresh.json`, that measures nothing either.
"""

import json
import sys
from multiprocessing import Pool
from pathlib import Path

from tests.support.suite import faults_of, run_suite

FAULTS = Path(__file__).parent / "faults"


def trial(fault):
    """Give the faults that a default run reports, the one that it leads with first."""
    is_complete = fault["only"] is None
    change = fault["module"], fault["right"], fault["wrong"]
    suite = run_suite(fault["game"], change, fault["level"], fault["only"], referee=is_complete)
    return [each.suspects for each in faults_of(suite)]


def main(path):
    faults = json.loads(path.read_text(encoding="utf-8"))
    caught = first = in_three = alone = sure = sure_and_right = 0
    with Pool() as pool:
        for fault, reported in zip(faults, pool.imap(trial, faults), strict=True):
            print(fault["name"], fault["clauses"], *reported or ["MISSED"], flush=True)
            if not reported:
                continue
            is_right = [clause in fault["clauses"] for clause in reported[0].clauses]
            caught += 1
            first += is_right[0]
            in_three += any(is_right)
            alone += len(reported) == 1
            sure += not reported[0].is_guess
            sure_and_right += is_right[0] and not reported[0].is_guess
    print(f"{caught} of {len(faults)} caught, and {alone} reported as one fault.")
    print(f"A right clause came first for {first}, and among three for {in_three}.")
    print(f"{sure} were not called a guess, and {sure_and_right} of those were right.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FAULTS / "fresh.json")
