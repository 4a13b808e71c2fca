"""Observing what Bakabakashika's rules read, at every edge of a graph.

The graph takes the cards, the caller, the titles and the options each way only at some steps, and
draws them by lot elsewhere. So the rules may read them nowhere else. Here each is a lazy variable,
and a step has read it if its course or any value that it works out depends on it.
"""

from random import Random

from attrs import asdict

from cardrules import IllegalAction
from cardrules.bakabakashika import Options
from cardrules.bakabakashika._cards import Card, Hand
from cardrules.bakabakashika._rules import states
from tests.proofs.bakabakashika.cards import GAME, with_board
from tests.proofs.bakabakashika.course import SET_UP, Course
from tests.proofs.failure import Broken
from tests.proofs.graph import traces_of
from tests.proofs.lazy.data import leaves, plain
from tests.proofs.lazy.values import Lazy, build, is_variable, paths, variable, variables_in

_FLAGS = ("bomb", "one_winner_per_call", "caller_may_misdeclare")
_DECLARING = {"card", "caller", "caller_may_misdeclare"}
#: By verb, what `Course` takes each way. Teach it a new reading before you list that here.
VARIED = {
    "call": {"card"},
    "discard": {"card"},
    "point": {"card", "one_winner_per_call"},
    "declare": _DECLARING,
    "shuffle": {"card", "caller"},
    "scatter": {"card", "bomb", "genius", "fool"},
}
#: By question, what its legal steps and its views may read.
VARIED_WHEN_ASKED = {
    "discard": {"card"},
    "declare": _DECLARING,
    "point": {"one_winner_per_call"},
    "scramble": {"one_winner_per_call", *_DECLARING},
}


def check_reading(players, scramble):
    """Check that no step of a graph, and no state, reads what the graph does not vary there."""
    steps = 0
    asked = set()
    model = Course(players, scramble)
    for trace in traces_of(model, Random(0)):
        state, action = trace[-1]
        if isinstance(state, SET_UP):
            continue
        lazy = _lazy(state)
        _require_within(VARIED.get(action.verb, set()), _read_by_step(lazy, action), state, action)
        if (key := model.key(state)) not in asked:
            asked.add(key)
            varied = VARIED_WHEN_ASKED.get((state.race or state).asks, set())
            _require_within(varied, _read_when_asked(lazy), state, None)
        steps += 1
    return {"steps observed": steps}


def _lazy(state):
    """Make a state like this one, but for variables in place of all that the graph draws by lot."""
    board = state.board
    seats = tuple(range(len(board.hands)))

    def card(*place):
        return variable(f"card at {place}", tuple(Card))

    def hand(seat):
        positions = range(len(board.hands[seat].inward))
        return Hand(*(tuple(card(seat, side, at) for at in positions) for side in Hand._fields))

    caller = variable("caller", seats)
    options = asdict(board.options) | {name: variable(name, (False, True)) for name in _FLAGS}
    options |= {title: variable(title, (*seats, None)) for title in ("genius", "fool")}
    return with_board(
        state,
        options=build(Options, options.values()),
        caller=caller,
        hands=tuple(map(hand, seats)),
        field=tuple(each and card(slot) for slot, each in enumerate(board.field)),
    )


def _viewers(state):
    return [*range(len(state.board.hands)), None]


def _read_by_step(state, action):
    def play():
        try:
            step = GAME.step(state, action)
        except IllegalAction:
            return None, ()
        return step.state, [step.events(viewer) for viewer in _viewers(state)]

    for condition, result in paths(play):
        read = _read(condition, result)
        passes_the_call = isinstance(result, tuple) and isinstance(result[0], states.Calling)
        yield from read - {"caller"} if passes_the_call else read  # `orders` has every caller


def _read_when_asked(state):
    for viewer in _viewers(state):

        def ask(viewer=viewer):
            return GAME.view(state, viewer), viewer is None or GAME.legal_actions(state, viewer)

        for condition, result in paths(ask):
            yield from _read(condition, result)


def _read(condition, result):
    """Name what a path depends on. A variable that it only passes along is not read."""
    conditions = [condition]
    for _, value in leaves(plain(result)):
        if type(value) is Lazy and not is_variable(value):
            conditions += [each for _, each in value.cases]
    return {name.split()[0] for each in conditions for name in variables_in(each)}


def _require_within(varied, read, state, action):
    if beyond := set(read) - varied:
        what = f"the rules read what the graph does not vary ({', '.join(sorted(beyond))})"
        raise Broken(what, state, action)
