"""A short game for each kind of step in the proof's graph of Bakabakashika.

A step's kind is its phase, its verb, the standings of the seats that it names, the clauses that
take effect, and the phase that follows.
"""

from cardrules import IllegalAction
from tests.proofs.bakabakashika.cards import GAME
from tests.proofs.bakabakashika.course import Course, standing
from tests.proofs.graph import Checker
from tests.proofs.witness import realisations

_PLAYERS = (2, 3, 4, 5)  # a recall needs five
_TRACES, _TRIES = 12, 40  # for each kind, and for each of those


def kind_of(state, action):
    after = GAME.apply(state, action)
    named = [getattr(action, name, None) for name in ("seat", "target", "holder")]
    seats = [seat for seat in (*named, getattr(state, "pointer", None)) if isinstance(seat, int)]
    standings = tuple(standing(state, seat)[:5] for seat in seats)
    clauses = frozenset(GAME.blame.in_step(state, action, after)) - _BY_THE_CARDS
    return state.options.scramble, type(state), action.verb, standings, clauses, type(after)


_BY_THE_CARDS = {"cards.red-is-a-horse", "cards.deer-alike"}


def kinds_in(options, steps):
    state = GAME.start(options)
    for action in steps:
        yield kind_of(state, action)
        state = GAME.apply(state, action)


def completing(tours):
    """Tours for the kinds that these lack; how many kinds there are; and how many are then met."""
    traces = {}
    for model in (Course(players, scramble) for players in _PLAYERS for scramble in (True, False)):
        for trace in Checker(model, secrecy=False).traces():
            if trace[-1][1].verb != "forfeit":
                traces.setdefault(kind_of(*trace[-1]), []).append(trace)
    met = {kind for tour in tours for kind in kinds_in(*tour)}
    added = []
    for kind in sorted(traces, key=lambda kind: -len(traces[kind][0])):
        if kind not in met and (tour := _tour_to(kind, traces[kind])):
            added.append(tour)
            met.update(kinds_in(*tour))
    return added, len(traces), len(met & traces.keys())


def _tour_to(kind, traces):
    for trace in traces[:: max(1, len(traces) // _TRACES)]:
        for options, steps, _ in realisations(GAME, trace, _TRIES):
            try:
                if [*kinds_in(options, steps)][-1] == kind:
                    return options, steps
            except IllegalAction:
                continue
    return None
