"""Each edge of Bakabakashika's graph again, for every way that the cards can lie.

The graph gives the seats' standings, the slots, the caller, the titles and the options. Each card
is a lazy value here, and so are the sealed positions and whatever a deal or a shuffle draws.

Importing this changes the library and the spec, so only a process of the check's own may do so.
"""

from random import Random
from types import SimpleNamespace

from attrs import evolve

from cardrules import IllegalAction
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, MAX_SLOTS, Card, Hand
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import seats_in
from cardrules_spec.asking import Action
from cardrules_spec.bakabakashika import calls, tabletop
from cardrules_spec.bakabakashika.laws import in_sight
from tests.proofs.bakabakashika.cards import GAME, with_board
from tests.proofs.bakabakashika.course import Course
from tests.proofs.bakabakashika.in_the_spec import all_that_is_held, referees_at
from tests.proofs.graph import traces_of
from tests.proofs.lazy.checking import LazyCheck
from tests.proofs.lazy.data import differences, plain
from tests.proofs.lazy.operators import every, negated, some, within
from tests.proofs.lazy.steps import LAZY_RULEBOOKS, read_step, take_lazy_cards_as_drawn
from tests.proofs.lazy.twins import Seen
from tests.proofs.lazy.values import (
    all_of,
    any_of,
    build,
    collect_garbage,
    key_of,
    lift,
    merged,
    path_condition,
    variable,
)

_POSITIONS = tuple(range(HAND_SIZE))
_SELDOM = 50  # steps between collections of garbage

# Diagrams stay small only if variables that bear on one another are made together.
_SHUFFLED = tuple(variable(f"shuffled {at}", tuple(Card)) for at in _POSITIONS)
_SEALED, _CARDS = [], []  # for each five cards, and for each card: its back, and its way round
for _number in range(MAX_SLOTS):
    if _number % HAND_SIZE == 0:
        _SEALED.append(variable(f"sealed {_number}", _POSITIONS))
    _back = variable(f"back {_number}", tuple(Card))
    _CARDS.append((_back, variable(f"front inward {_number}", (False, True))))
_FRONT_INWARD = {key_of(back): front_inward for back, front_inward in _CARDS}

take_lazy_cards_as_drawn()
_deer_positions = calls.deer_positions


@merged
def _where_deer_are(cards):
    table = SimpleNamespace(hands=[[tabletop.Card(*card) for card in cards]])
    found = _deer_positions(table, 0)
    return tuple(at in found for at in _POSITIONS)


class _DeerPositions:
    """Stands for the spec's list of a hand's deer, which would fork for each that it can be."""

    def __init__(self, table, seat):
        hand = table.hands[seat]
        self.is_deer = _where_deer_are([(card.name, card.front_inward) for card in hand])

    def __bool__(self):
        return bool(some(self.is_deer))

    def __contains__(self, position):
        return position in _POSITIONS and bool(self.is_deer[position])


calls.deer_positions = _DeerPositions


def _face(back, is_front):
    return DEER if is_front else back


def _with_lazy_cards(state):
    """Make a state like this one, but for a variable in place of each secret."""
    cards = iter(_CARDS)

    def hand(size):
        held = [next(cards) for _ in range(size)]
        inward = tuple(lift(_face, back, front) for back, front in held)
        return Hand(inward, tuple(lift(_face, back, negated(front)) for back, front in held))

    board = state.board
    hands = tuple(hand(len(each.inward)) for each in board.hands)
    field = tuple(each and next(cards)[0] for each in board.field)
    # The last choice turns every sealed card, which would fork five ways for each seat.
    if isinstance(state, states.Sealing) and len(state.seats) > 1:
        sealed = list(state.sealed)
        for seat, position in zip(seats_in(board), _SEALED, strict=False):
            if sealed[seat] is not None:
                sealed[seat] = position
        state = evolve(state, sealed=tuple(sealed))
    return with_board(state, hands=hands, field=field)


def invariant(state):
    """Say whether a state has what the checks assume of its cards, besides the laws.

    While discards are chosen, only a seat that owes a shuffle has no deer inward, and each sealed
    position has one.
    """
    if not isinstance(state, states.Discarding):
        return True
    board, facts = state.board, []
    for seat, (hand, sealed) in enumerate(zip(board.hands, state.sealed, strict=True)):
        if sealed is not None:
            facts.append(some(every([sealed == at, hand.inward[at] == DEER]) for at in _POSITIONS))
        elif hand.inward:
            facts.append(within(DEER, hand.inward) == (seat not in board.owing))
    return every(facts)


def _referees_at(state):
    return referees_at(
        state, lambda back: _FRONT_INWARD.get(key_of(back), True), LAZY_RULEBOOKS[GAME.name]
    )


class EveryCard(LazyCheck):
    """The checks of one edge of a graph, from a state of lazy cards."""

    def __init__(self, model, state, action):
        super().__init__(
            GAME.name, _with_lazy_cards(state), invariant, model.viewers(state, action)
        )
        self.model, self.action = model, action
        self.keys = set()  # of the states that it can lead to

    def drawn(self):
        if isinstance(self.action, actions.Deal):
            return tuple(back for back, _ in _CARDS[: len(self.action.items)])
        if isinstance(self.action, actions.Shuffle | actions.Scatter):
            return _SHUFFLED[: len(self.action.items)]
        return ()

    def check_the_state(self):
        """Compare all that can be asked of the state, and the refusal of each sort of step."""
        self.on_every_path(None, self._shows_the_same)
        self.require_a_lawful_start()
        for seat in self.viewers[:-1]:
            self.on_every_path(None, self._has_the_same_legal_steps, seat)
            for action in self.model.tried(self.state, seat):
                step = read_step(GAME.name, str(action))
                self.on_every_path(step[1], self._refuses_the_same, *step)
                self.refusal_keeps_secrets(*step)

    def check_the_step(self):
        """Check the edge's step. A sealed choice is checked with the others that it could be."""
        action = self.action
        if drawn := self.drawn():
            holder = [] if isinstance(action, actions.Deal) else [action.holder]
            ours = build(type(action), [drawn, *holder])
            steps = [(ours, Action(None, action.verb, (*holder, *drawn)))]
        elif isinstance(action, actions.Flip | actions.Discard):
            steps = [read_step(GAME.name, f"{action.seat} {action.verb} {at}") for at in _POSITIONS]
        else:
            steps = [read_step(GAME.name, str(action))]
        self.check_steps(steps)

    def _shows_the_same(self):
        for referee in _referees_at(self.state):
            self.require_same_table(self.state, referee)

    def _has_the_same_legal_steps(self, seat):
        self.require_same_legal_steps(self.state, next(_referees_at(self.state)), seat)

    def _refuses_the_same(self, ours, theirs):
        refusal = getattr(self.apply(self.state, ours), "clause", None)
        self.require_same("the refusal", refusal, next(_referees_at(self.state)).refusal(theirs))

    def plays_the_same(self, ours, theirs):
        after = self.apply(self.state, ours)
        refusal = after.clause if isinstance(after, IllegalAction) else None
        for referee in _referees_at(self.state):
            self.require_same("the refusal", refusal, referee.refusal(theirs))
            if refusal:
                return False
            referee.play(theirs)
            step = GAME.step(self.state, ours)
            for viewer in self.viewers:
                self.require_same("events", plain(step.events(viewer)), referee.events(viewer))
            if after.outcome:
                self.require_same_table(after, referee)
            else:
                self._require_same_next_state(after, all_that_is_held(referee))
        return True

    def _require_same_next_state(self, after, held):
        differs = all_of(
            any_of(condition for _, condition in differences(all_that_is_held(made), held))
            for made in _referees_at(after)
        )
        what = "the library and the spec differ on the next state"
        self.fail_if_real(what, differs & path_condition())

    def may_go_on_from(self, after):
        if (path_condition() & self.lawful).satisfiable():
            self.keys.add(self.model.key(after))

    def as_seen(self, ours, theirs):
        state = self.state
        if isinstance(after := self.apply(state, ours), IllegalAction):
            return None
        step = GAME.step(state, ours)
        before, table = plain(GAME.reveal(state)), plain(GAME.reveal(after))
        now = SimpleNamespace(before=before, action=theirs, table=table)
        return {
            viewer: Seen(
                known=plain(GAME.view(state, viewer)),
                sight=in_sight(now, viewer),
                events=plain(step.events(viewer)),
                shown=plain(GAME.view(after, viewer)),
            )
            for viewer in self.viewers
        }


def check_every_card(players, scramble, part, parts):
    """Check one part in so many of a graph's classes, each with every edge that leaves it."""
    model = Course(players, scramble)
    number_of = {}  # by key
    paths = steps = 0
    met = set()
    for *_, (state, action) in traces_of(model, Random(0)):
        is_new = (key := model.key(state)) not in number_of
        number = number_of.setdefault(key, len(number_of))
        if number % parts != part or action.verb in ("position", "forfeit"):
            continue
        check = EveryCard(model, state, action)
        if is_new:
            check.check_the_state()
        check.check_the_step()
        paths, steps = paths + check.paths, steps + 1
        met |= check.keys
        if steps % _SELDOM == 0:
            collect_garbage()
    return {"lazy steps": steps, "paths": paths, "elsewhere": met}
