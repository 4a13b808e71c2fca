"""All the checks, as jobs that each run in a fresh process.

This module imports no rules, since a job may have to rewrite them as they load.
"""

import gc
import time
from importlib import import_module
from math import ceil
from multiprocessing import get_context
from typing import NamedTuple

from tests.proofs.failure import Broken

#: By phase of Babakobuta, about how many seconds all its forms take.
_PHASES = {
    "PointingArrows": 1,
    "Dealing": 1,
    "ChoosingFirst": 1,
    "LayingWolves": 12,
    "Swapping": 19,
    "Switching": 33,
    "Drawing": 24,
    "Peeking": 37,
    "Reaching": 41,
    "SecondSetting": 109,
    "Dusk": 370,
    "FirstSetting": 660,
}
_LONGEST, _BRIEF = 150, 20  # seconds, for a job and for a brief one
_LARGEST_EXACT = 3  # seats, for the graphs with no symmetry
_LARGEST_OBSERVED = 5  # seats: the fewest with which the fool can have to choose whom it recalls
#: By seats, about how many seconds a graph takes on lazy cards. Seven would pass the time allowed.
_ON_LAZY_CARDS = {2: 2, 3: 10, 4: 40, 5: 150, 6: 520}
_SELDOM = 200_000  # new objects between collections: the checks make few cycles


class Job(NamedTuple):
    name: str
    function: str  # as in `module:name`, within this package. It gives a dict of counts
    arguments: tuple = ()
    seconds: float = 1  # about how long it takes
    is_lazy: bool = False


class Result(NamedTuple):
    job: Job
    failure: str | None
    counts: dict
    seconds: float


def jobs(game, most_players=8, is_brief=False):
    """List a game's jobs, the quickest first. If `is_brief`, a long one is cut or left out."""
    found = _babakobuta(is_brief) if game == "babakobuta" else _bakabakashika(most_players)
    found = [job for job in found if job.seconds <= _BRIEF or not is_brief]
    return sorted(found, key=lambda job: job.seconds)


def phase_job(phase, part, parts):
    """Make the job that proves Babakobuta from one part in so many of a phase's forms."""
    name = phase if parts == 1 else f"{phase}, {part + 1} of {parts}"
    seconds = _PHASES[phase] / parts
    return Job(name, "babakobuta.induction:prove_phase", (phase, part, parts), seconds, True)


def _babakobuta(is_brief):
    for phase, seconds in _PHASES.items():
        # An odd number of parts, so that each has forms of both seats.
        parts = ceil(seconds / (_BRIEF if is_brief else _LONGEST)) | 1
        yield from (phase_job(phase, part, parts) for part in range(1 if is_brief else parts))
    parts = 45 if is_brief else 3
    for part in range(1 if is_brief else parts):
        name, function = f"positions, {part + 1} of {parts}", "babakobuta.induction:prove_positions"
        yield Job(name, function, (part, parts), 530 / parts, True)
    for card in range(5):
        yield Job(f"every deal, {card + 1} of 5", "babakobuta.deals:check_deals", (card,), 21)


def _bakabakashika(most_players):
    def job(name, function, *arguments, seconds):
        return Job(name, f"bakabakashika.searches:{function}", arguments, seconds)

    for players in range(2, most_players + 1):
        for scramble in (True, False):
            name = f"{players} players, {'scramble' if scramble else 'in order'}"
            yield job(name, "by_class", players, scramble, seconds=3 ** (players - 2) + 1)
            if players <= _LARGEST_OBSERVED:
                function, seconds = "bakabakashika.reading:check_reading", 3 ** (players - 1)
                yield Job(f"{name}, what is read", function, (players, scramble), seconds, True)
            if players <= _LARGEST_EXACT:
                seconds = 5 * 20 ** (players - 2)
                yield job(f"{name}, no symmetry", "exactly", players, scramble, seconds=seconds)
            if players in _ON_LAZY_CARDS:
                yield from _every_card(name, players, scramble)
        yield job(f"{players} players, every order", "every_order", players, seconds=players)


def _every_card(name, players, scramble):
    function, seconds = "bakabakashika.every_card:check_every_card", _ON_LAZY_CARDS[players]
    parts = ceil(seconds / _LONGEST)
    for part in range(parts):
        which = f", {part + 1} of {parts}" if parts > 1 else ""
        arguments = (players, scramble, part, parts)
        yield Job(f"{name}, every card{which}", function, arguments, seconds / parts, True)


def run_all(chosen, changes=(), processes=None):
    """Run jobs on every core, and yield each `Result` as it comes. `changes` plant faults."""
    with get_context("spawn").Pool(processes, maxtasksperchild=1) as pool:
        yield from pool.imap_unordered(_run, [(job, changes) for job in chosen])


def _run(task):
    from tests.proofs.lazy import importing

    job, changes = task
    gc.set_threshold(_SELDOM)
    importing.install(changes, lazy=job.is_lazy)
    module, name = job.function.split(":")
    began = time.process_time()
    try:
        counts = getattr(import_module(f"{__package__}.{module}"), name)(*job.arguments)
    except Broken as broken:
        return Result(job, str(broken), {}, time.process_time() - began)
    return Result(job, None, counts, time.process_time() - began)
