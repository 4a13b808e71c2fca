"""Plant each fault, and see what finds it: python -m tests.proofs.faults [laws|rare|machines]

`laws` has one fault for each law. A language model wrote the `rare` ones without sight of the
checks. `machines` puts those to the state machines, as `pytest` runs them.
"""

import json
import subprocess
import sys
from pathlib import Path

from tests.proofs.plan import jobs, run_all
from tests.support.planting import as_change

RARE = json.loads(Path(__file__).with_name("rare_faults.json").read_text(encoding="utf-8"))
_MACHINES = """
import json, sys, pytest
from tests.proofs.lazy import importing
importing.install([json.loads(sys.argv[1])], lazy=False)
sys.exit(pytest.main(["-n0", "-x", "-q", "--hypothesis-profile=unshrunk", sys.argv[2]]))
"""


def caught(game, changes):
    """Say what the checks find wrong, and where. A part of each job goes before the whole."""
    for result in run_all([*jobs(game, is_brief=True), *jobs(game)], changes):
        if result.failure:
            return f"in '{result.job.name}', {result.failure[:100].splitlines()[0]}"
    return "MISSED"


def change_of(fault):
    return fault["module"], fault["right"], fault["wrong"]


def laws():
    # Each job's process imports this module again, and must not have loaded the rules by then.
    from tests.spec.test_laws import FAULTS as BY_LAW

    for game, faults in BY_LAW.items():
        for law, (_, *planted) in faults.items():
            yield f"{game} {law}: {caught(game, [as_change(*each) for each in planted])}"


def rare():
    for fault in RARE:
        yield f"{fault['name']}: {caught(fault['game'], [change_of(fault)])}"


def machines():
    for fault in RARE:
        arguments = [json.dumps(change_of(fault)), f"tests/{fault['game']}/test_machine.py"]
        command = [sys.executable, "-c", _MACHINES, *arguments]
        failed = subprocess.run(command, capture_output=True, check=False).returncode == 1
        yield f"{fault['name']}: {'caught' if failed else 'MISSED'} by the machines"


if __name__ == "__main__":
    trials = {each.__name__: each for each in (laws, rare, machines)}
    for name in sys.argv[1:] or trials:
        for line in trials[name]():
            print(line, flush=True)
