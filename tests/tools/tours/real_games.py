"""Finding a real game that follows a trace of a graph, in which each step had its own deal."""

from random import Random

from attrs import evolve

from cardrules import IllegalAction
from tests.proofs.bakabakashika import cards as deer
from tests.tools.tours import week as pigs
from tests.tools.tours.week import pair_set_by, pairs_after


def realisations(game, trace, tries):
    """Real games like the trace's last call or day, each with the state before its last step.
    The search deals afresh at every step. Here one position must do for all.
    """
    rng = Random(0)
    rests = [at for at, (state, _) in enumerate(trace) if game.position(state)]
    if not rests:
        yield trace[0][0].options, tuple(action for _, action in trace), trace[-1][0]
        return
    trace = trace[rests[-1] :]
    for _ in range(tries):
        if (state := _STARTS[game.name](trace, rng)) is None:
            continue
        steps = [game.position(state)]
        pairs = pairs_after(*trace[-1]) if game.name == "babakobuta" else ()
        if pairs and any(action.verb == "swap" for _, action in trace[:-1]):
            pairs = pairs[::-1]
        try:
            for _, action in trace[:-1]:
                steps.append(_like(game, state, action, pairs, rng))
                state = game.apply(state, steps[-1])
            steps.append(_like(game, state, trace[-1][1], pairs, rng))
        except Exception:  # these cards took the game another way, perhaps into the fault
            continue
        yield state.options, tuple(steps), state


def _like(game, state, action, pairs, rng):
    """The same step or, if the cards forbid it, another of its sort."""
    if action.verb == "set" and pairs:
        sets = game.legal_actions(state, *state.seats)
        return rng.choice([each for each in sets if pair_set_by(state, each) is pairs[each.seat]])
    if action.verb == "call":
        action = evolve(action, seat=state.seats[0])
    if action.verb in ("flip", "discard") and rng.random() < 0.8:
        action = evolve(action, position=4)
    try:
        game.apply(state, action)
    except IllegalAction:
        if game.turn(state).kind == "chance":
            return game.chance(state).sample(rng)
        seat = action.seat if isinstance(action.seat, int) else 0
        return rng.choice([a for a in game.legal_actions(state, seat) if a.verb == action.verb])
    return action


def _bakabakashika(trace, rng):
    """Each hand is dealt to give the verdicts that the steps need, once its last card has gone."""
    start = trace[0][0]
    wanted = {}
    for (state, action), (after, _) in zip(trace, [*trace[1:], trace[-1]], strict=True):
        if action.verb == "call":
            for seat, hand in enumerate(state.board.hands):
                if hand.inward:
                    lacks = seat in after.board.owing
                    wanted[seat] = deer.NO_DEER if lacks else [*[deer.HELD] * 4, deer.PLAIN]
        elif action.verb == "point" and after.asks == "scatter":
            wanted[action.target] = _both(wanted[action.target], deer.BAKA)
        elif action.verb == "declare":
            wanted[action.seat] = _both(wanted[action.seat], deer.PATTERN)
    options, caller = rng.choice(trace)[0].options, rng.choice(trace)[0].board.caller
    if caller in start.board.out:
        return None
    start = evolve(deer.with_board(start, options=options, caller=caller), seats=(caller,))
    return deer.redealt(start, wanted, rng)


def _both(one, other):
    common = [[faces for faces in a if faces in b] for a, b in zip(one, other, strict=False)]
    return common + one[len(common) :]


def _babakobuta(trace, rng):
    return pigs.redealt(evolve(trace[0][0], board=trace[-1][0].board), {}, rng)


_STARTS = {"bakabakashika": _bakabakashika, "babakobuta": _babakobuta}
