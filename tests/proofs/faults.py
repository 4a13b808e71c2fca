"""Plant each fault, and see whether the proof finds it: python -m tests.proofs.faults [laws|rare]

`laws` has one for each law. A language model wrote the `rare` ones without sight of the proof. They
are also put to the state machines, as `pytest` runs them.
"""

import sys
from importlib import import_module
from multiprocessing import Pool

import pytest

from tests.proofs.graph import Broken
from tests.proofs.plan import jobs
from tests.proofs.rare_faults import FAULTS as RARE
from tests.spec.test_laws import FAULTS as BY_LAW
from tests.support.planting import plant


def caught(game):
    """The law that the proof finds broken, and where."""
    for job in jobs(game):
        try:
            job.run()
        except Broken as broken:
            return f"{broken.law} in '{job.name}'"
    return "MISSED"


def law_trial(fault):
    game, law = fault
    for change in BY_LAW[game][law][1:]:
        plant(pytest.MonkeyPatch(), *change)
    return f"{game} {law}: {caught(game)}"


def plant_rare(name):
    game, _, module, function, right, wrong = RARE[name]
    home = import_module(f"cardrules.{game}._rules.{module}")
    plant(pytest.MonkeyPatch(), getattr(home, function), right, wrong)
    return game


def rare_trial(name):
    return f"{name}: {caught(plant_rare(name))}"


def machine_trial(name):
    flags = ["-n0", "-x", "--hypothesis-profile=unshrunk", "--tb=line", "-q"]
    status = pytest.main([*flags, f"tests/{plant_rare(name)}/test_machine.py"])
    return f"{name}: the machines' run ended in {status.name}"


TRIALS = {
    "laws": (law_trial, [(game, law) for game in BY_LAW for law in BY_LAW[game]]),
    "rare": (rare_trial, RARE),
    "machines": (machine_trial, RARE),
}

if __name__ == "__main__":
    for which in sys.argv[1:] or TRIALS:
        with Pool(maxtasksperchild=1) as pool:  # so that each fault has a library of its own
            for line in pool.imap_unordered(*TRIALS[which]):
                print(line, flush=True)
