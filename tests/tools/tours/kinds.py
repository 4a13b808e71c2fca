"""A short game for each kind of step in some small graphs of states.

A step's kind is its phase, its verb, how the seats or the pairs stand, the kinds of event that it
causes, and the phase that follows. Each kind is also wanted in each *manner*: with the optional
rulings all off and all on, and from the seat that leads the call or day and from another.
"""

from itertools import product
from random import Random

from attrs import evolve

from cardrules import IllegalAction, to_json
from tests.proofs.bakabakashika.course import Course, standing
from tests.proofs.graph import traces_of
from tests.tools.tours.real_games import realisations
from tests.tools.tours.week import Week, pairs_after

_GRAPHS = {
    # A recall needs five seats. The last three days have every wolf, and every end.
    "bakabakashika": [Course(*each) for each in product((2, 3, 4, 5), (True, False))],
    "babakobuta": [Week(days) for days in (1, 2, 3)],
}
_RULINGS = {
    "bakabakashika": ("one_winner_per_call", "caller_may_misdeclare"),
    "babakobuta": ("swap_steals_dream", "dream_always_costs", "secret_switch"),
}
_TRACES, _TRIES = 12, 40  # for each kind, and for each of those


def _how_seats_stand(game, state, action):
    """Describe how the seats that a step involves, or the set pairs, stand before it."""
    if action.verb == "forfeit":
        return type(state.race)
    if game.name == "babakobuta":
        pairs = pairs_after(state, action)
        return pairs[::-1] if action.seat == 1 else pairs
    named = [getattr(action, name, None) for name in ("seat", "target", "holder")]
    seats = [seat for seat in (*named, getattr(state, "pointer", None)) if isinstance(seat, int)]
    return state.options.scramble, *(standing(state, seat)[:5] for seat in seats)


def kind_of(game, state, action):
    """Give a step's kind, as this module's docstring defines it."""
    step = game.step(state, action)
    events = tuple(sorted({_kind_of_event(event) for event in to_json(step.events(None))}))
    return type(state), action.verb, _how_seats_stand(game, state, action), events, type(step.state)


def _kind_of_event(event):
    """Give an event's type, with its verdict, its bomb or the reason for its end."""
    details = event | event.get("outcome", {})
    return " ".join(
        details[key] for key in ("type", "verdict", "clause", "reason") if key in details
    )


def manner_of(game, state, action):
    """Give a step's manner: which optional rulings are on, and whether the leader plays it."""
    rulings = {getattr(state.options, name) for name in _RULINGS[game.name]}
    leader = state.board.first if game.name == "babakobuta" else state.board.caller
    return tuple(sorted(rulings)), action.seat == leader


def targets_in(game, options, steps):
    """Give the targets that a game reaches: each step's kind, alone and with its manner."""
    met = set()
    state = game.start(options)
    for action in steps:
        kind = kind_of(game, state, action)
        met |= {(kind, None), (kind, manner_of(game, state, action))}
        state = game.apply(state, action)
    return met


def in_the_graphs(game):
    """Find, for each target, the traces in some small graphs of states that end in it."""
    traces = {}
    for model in _GRAPHS[game.name]:
        for trace in traces_of(model, Random(0)):
            state, action = trace[-1]
            kind = kind_of(game, state, action)
            traces.setdefault((kind, None), []).append(trace)
            rulings, _ = manner = manner_of(game, state, action)
            # The day's last set has a kind for each two pairs and each wolf, which is enough.
            if len(rulings) == 1 and action.verb not in ("position", "forfeit", "set"):
                traces.setdefault((kind, manner), []).append(trace)
    return traces


def tour_to(game, target, traces):
    """Find a real game that follows one of these traces to the target, or give `None`."""
    for trace in traces[:: max(1, len(traces) // _TRACES)]:
        wanted = {name: getattr(trace[-1][0].options, name) for name in _RULINGS[game.name]}
        for options, steps, _ in realisations(game, trace, _TRIES):
            try:
                if target in targets_in(game, evolve(options, **wanted), steps):
                    return evolve(options, **wanted), steps
            except IllegalAction:
                continue
    return None
