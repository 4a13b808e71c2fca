"""The proof for Babakobuta: from every state that keeps the invariant, every step is right.

A step is right if the library and the spec agree on it, if it keeps the laws and the invariant, and
if it gives no secret away. The first state keeps the invariant, so this holds of every game.
"""

from functools import cache, cached_property, partial
from itertools import product
from types import SimpleNamespace

from cardrules import GAMES, IllegalAction
from cardrules._core.phase import Step
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import Card, Wolf
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.perception import perceive
from cardrules_spec import RULEBOOKS
from cardrules_spec.asking import Action
from cardrules_spec.babakobuta.laws import in_sight
from tests.proofs.babakobuta import cuts, positions, starts
from tests.proofs.babakobuta.in_the_spec import all_that_is_held, referee_at
from tests.proofs.babakobuta.starts import Dusk, form_of, invariant
from tests.proofs.failure import Broken
from tests.proofs.lazy.checking import LazyCheck
from tests.proofs.lazy.data import beyond, example_of, plain
from tests.proofs.lazy.steps import read_step
from tests.proofs.lazy.twins import Seen
from tests.proofs.lazy.values import build, collect_garbage, path_condition, paths

GAME = GAMES["babakobuta"]
BOOK = RULEBOOKS["babakobuta"]
VIEWERS = (0, 1, None)
_FORFEITS = ("* forfeit 0", "* forfeit 1")
_NIGHT = Action(0, Dusk.asks, ())
_step = partial(read_step, GAME.name)


def _answers(state):
    """List every step that answers a state's question, legal or not, up to a number too large."""
    match state:
        case Dusk():
            return [(None, _NIGHT)]
        case states.Dealing():
            cards = starts.cards("dealt", 12)
            return [(build(actions.Deal, [cards]), Action(None, "deal", cards))]
        case states.LayingWolves():
            words = product(Wolf, repeat=7)
        case states.PointingArrows():
            words = product("012", repeat=7)
        case states.ChoosingFirst():
            words = "012"
        case states.Reaching():
            words = [[card] for card in Card]
        case _:
            return [_step(f"{state.seats[0]} {each}") for each in _answers_to(state.asks)]
    return [_step(f"* {state.asks} {' '.join(each)}") for each in words]


def _answers_to(question):
    too_large = {"draw": ["draw 7"], "set": ["set 0 7", "set straw 7"], "peek": ["peek 6 7"]}
    usual = (
        each for verb in (question, f"no-{question}") for each in BOOK.grammar.answers.get(verb, ())
    )
    return [*usual, *too_large.get(question, ())]


@cache
def _one_of_each_step():
    """List a step of each verb, from each seat and from one that is not there."""
    texts = [f"{seat} {each[0]}" for seat in range(3) for each in BOOK.grammar.answers.values()]
    texts += ["* wolves" + " rest" * 7, "* arrows" + " 0" * 7, "* deal" + " straw" * 12]
    [position] = BOOK.clauses["position.at-rest"].examples[0].run_up.steps
    return [_step(text) for text in (*texts, "* first 0", "* blind straw", "* forfeit 2", position)]


def _events(state, action, after, viewer):
    """Give a viewer's events for a step. If it is cut at dusk, the last stands for the night's."""
    if isinstance(after, Dusk):
        return plain(list(perceive(state, action, cuts.Unread(), viewer)))
    if isinstance(state, Dusk):  # these may have been switched since the step began
        board = state.board._replace(wolves=cuts.Unread(), arrows=cuts.Unread())
        state = Dusk(board, cuts.Unread(), state.placed)
    return plain(Step(state, action, after, perceive).events(viewer))


class Induction(LazyCheck):
    """The proof from one form of state."""

    def __init__(self, state):
        super().__init__(GAME.name, state, invariant, VIEWERS)

    @cached_property
    def answers(self):
        return _answers(self.state)

    def drawn(self):
        return self.answers[0][0].items if isinstance(self.state, states.Dealing) else ()

    def apply(self, state, action):
        if isinstance(state, Dusk):
            return cuts.wolf_comes(state.board, state.hands, state.placed)
        return cuts.stopped_at(super().apply(state, action))

    def prove(self):
        """Run every check, and give how many paths they took."""
        self.on_every_path(None, self._shows_the_same)
        self.require_a_lawful_start()
        if isinstance(self.state, Dusk):  # no other step comes between the halves of one
            return self.check_steps(self.answers)
        self.on_every_path(None, self._refuses_other_steps)
        for ours, theirs in [*self.answers, *_one_of_each_step()]:
            if theirs.seat in starts.SEATS:
                self.refusal_keeps_secrets(ours, theirs)
        return self.check_steps([*self.answers, *map(_step, _FORFEITS)])

    def _shows_the_same(self, state=None, referee=None):
        """Compare all that can be asked of a state: its turn, views, legal steps and bag."""
        state = state or self.state
        referee = referee or referee_at(state)
        self.require_same_table(state, referee)
        for seat in () if isinstance(state, Dusk) else starts.SEATS:
            self.require_same_legal_steps(state, referee, seat)

    def _refuses_other_steps(self, state=None, referee=None):
        """Compare the refusals of steps from another seat, or in answer to another question."""
        state = state or self.state
        referee = referee or referee_at(state)
        for ours, theirs in _one_of_each_step():
            is_asked_for = theirs.answers == state.asks and theirs.seat in (state.seats or [None])
            opens = theirs.verb == "position" and isinstance(state, states.LayingWolves)
            if not (is_asked_for or opens):
                refusal = getattr(self.apply(state, ours), "clause", None)
                self.require_same(f"the answer to '{ours}'", refusal, referee.refusal(theirs))

    def plays_the_same(self, ours, theirs):
        referee = referee_at(self.state)
        after = self.apply(self.state, ours)
        refusal = after.clause if isinstance(after, IllegalAction) else None
        self.require_same("the refusal", refusal, referee.refusal(theirs))
        if refusal:
            return False
        referee.play(theirs)
        for viewer in VIEWERS:
            events = _events(self.state, ours, after, viewer)
            if isinstance(after, Dusk):
                night = cuts.Followed(after.board.face_up, after.board.pigs, after.placed)
                self.require_same("the night", events.pop(), plain(night))
            self.require_same("events", events, referee.events(viewer))
        if after.outcome:
            self._shows_the_same(after, referee)
            self._refuses_other_steps(after, referee)
        else:
            # `_shows_the_same` has been proved of every state, so it is enough that this is one.
            made = all_that_is_held(referee_at(after))
            self.require_same("the next state", made, all_that_is_held(referee))
        return True

    def may_go_on_from(self, after):
        strays = beyond(after, starts.by_form().get(form_of(after)))
        self.fail_if_real("the invariant is broken", path_condition() & strays)

    def as_seen(self, ours, theirs):
        state, after = self.state, self.apply(self.state, ours)
        if isinstance(after, IllegalAction):
            return None
        before, table = plain(GAME.reveal(state)), plain(GAME.reveal(after))
        # Half a step may count on no more than the whole shows, which has no hands at dusk.
        is_half = isinstance(after, Dusk)
        if is_half:
            table["hands"] = [{"inward": [], "outward": []}] * 2
        now = SimpleNamespace(before=before, action=theirs, table=table)
        return {
            viewer: Seen(
                known=plain(GAME.view(state, viewer)),
                sight=in_sight(now, viewer),
                events=_events(state, ours, after, viewer)[: -1 if is_half else None],
                # Twins start from one form, so they must be shown to stay in one.
                shown=[plain(GAME.view(after, viewer)), form_of(after)],
            )
            for viewer in VIEWERS
        }


def prove_phase(phase, part, parts):
    """Prove the induction from one part in so many of a phase's forms."""
    if phase == "LayingWolves":
        [(condition, first)] = paths(lambda: GAME.start(starts.OPTIONS))
        if beyond(first, starts.by_form().get(form_of(first))).satisfiable():
            raise Broken("the invariant is broken", example_of(first, condition), None)
    forms = [each for each in starts.every_state() if type(each).__name__ == phase][part::parts]
    count = 0
    for state in forms:
        count += Induction(state).prove()
        collect_garbage()
    return {"forms": len(forms), "paths": count}


def prove_positions(part, parts):
    """Prove that one part in so many of the positions are judged and set out rightly."""
    induction = Induction(next(starts.every_state()))
    steps = list(positions.every_position())[part::parts]
    for step in steps:
        induction.check_steps([step])
    return {"forms": len(steps), "paths": induction.paths}
