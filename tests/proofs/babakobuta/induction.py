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
from tests.proofs.lazy.data import beyond, differences, example_of, plain, truth
from tests.proofs.lazy.operators import counter
from tests.proofs.lazy.twins import Seen, breaches
from tests.proofs.lazy.values import (
    ALWAYS,
    all_of,
    any_of,
    build,
    collect_garbage,
    in_twin,
    path_condition,
    paths,
)

GAME = GAMES["babakobuta"]
BOOK = RULEBOOKS["babakobuta"]
VIEWERS = (0, 1, None)
_TABLE_LAWS = [law for law in BOOK.laws if law.about == "table"]
_STEP_LAWS = [law for law in BOOK.laws if law.about == "step"]
_FORFEITS = ("* forfeit 0", "* forfeit 1")
_NIGHT = Action(0, Dusk.asks, ())


@cache
def _step(text):
    """Give a step as the library and the spec each read it."""
    return GAME.parse(text), BOOK.grammar.read(text)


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


def _text_of(step, words):
    seat = "*" if step.seat is None else step.seat
    return " ".join(map(str, (seat, step.verb, *words))).replace(" ,", ",")


def _apply(state, action):
    """Give the library's next state, or its refusal."""
    if isinstance(state, Dusk):
        return cuts.wolf_comes(state.board, state.hands, state.placed)
    try:
        return cuts.stopped_at(GAME.apply(state, action))
    except IllegalAction as refusal:
        return refusal


def _events(state, action, after, viewer):
    """Give a viewer's events for a step. If it is cut at dusk, the last stands for the night's."""
    if isinstance(after, Dusk):
        return plain(list(perceive(state, action, cuts.Unread(), viewer)))
    if isinstance(state, Dusk):  # these may have been switched since the step began
        board = state.board._replace(wolves=cuts.Unread(), arrows=cuts.Unread())
        state = Dusk(board, cuts.Unread(), state.placed)
    return plain(Step(state, action, after, perceive).events(viewer))


class Induction:
    """The proof from one state of lazy values. Each check raises `Broken` if it fails."""

    def __init__(self, state):
        self.state = state
        self.start = truth(lambda: invariant(state))
        self.paths = 0

    @cached_property
    def answers(self):
        return _answers(self.state)

    def prove(self):
        """Run every check, and give how many paths they took."""
        self._on_every_path(None, self._shows_the_same)
        if not (self.start & self.lawful).satisfiable():  # or else every check would pass
            raise Broken("no start keeps the laws", self.state, None)
        if isinstance(self.state, Dusk):  # no other step comes between the halves of one
            return self.prove_steps(self.answers)
        self._on_every_path(None, self._refuses_other_steps)
        for ours, theirs in [*self.answers, *_one_of_each_step()]:
            if theirs.seat in starts.SEATS:
                self._refusal_keeps_secrets(ours, theirs)
        return self.prove_steps([*self.answers, *map(_step, _FORFEITS)])

    def prove_steps(self, steps):
        """Run the checks on some steps, and give how many paths have been taken so far."""
        accepted = [
            step
            for step in steps
            if any(was for _, was in self._on_every_path(step[1], self._plays_the_same, *step))
        ]
        for step in accepted:
            self._on_every_path(step[1], self._keeps_the_laws, *step)
        self._steps_keep_secrets(accepted)
        return self.paths

    @cached_property
    def by_law(self):
        """For each law on tables, the condition that the start keeps it.

        These are large, so paths are followed without them. They are brought in only to see whether
        a failure is real.
        """
        return {
            law.id: truth(lambda law=law: law.holds(plain(GAME.reveal(self.state))))
            for law in _TABLE_LAWS
        }

    @cached_property
    def lawful(self):
        """The condition that the start keeps every law, and any deal is of the deck."""
        condition = all_of(self.by_law.values())
        if isinstance(self.state, states.Dealing):
            deck = counter(GAME.chance(self.state).bag)
            condition &= truth(lambda: counter(self.answers[0][0].items) == deck)
        return condition

    def _on_every_path(self, step, check, *arguments):
        """Run a check along every path from the start, and list each one's condition and result."""
        self.step = step
        results = list(paths(lambda: check(*arguments), self.start))
        for condition, result in results:
            if isinstance(result, Broken):
                raise result
            if isinstance(result, Exception):
                self._fail_if_real(f"there is a crash, {result!r},", condition, result)
        assert any_of(condition for condition, _ in results) == self.start, "a start was lost"
        self.paths += len(results)
        return [each for each in results if not isinstance(each[1], Exception)]

    def _fail_if_real(self, what, condition, cause=None):
        """Raise `Broken` if some lawful start meets a condition."""
        if condition.satisfiable():
            self._fail_if(what, condition & self.lawful, cause)

    def _fail_if(self, what, condition, cause=None):
        if condition.satisfiable():
            state, words = example_of((self.state, self.step.words if self.step else ()), condition)
            text = self.step and _text_of(self.step, words)
            raise Broken(what, state, text) from cause

    def _require_same(self, what, ours, theirs, fail=None):
        for place, condition in differences(ours, theirs):
            said = f"the library and the spec differ on {'.'.join(map(str, (what, *place)))}"
            (fail or self._fail_if_real)(said, condition & path_condition())

    def _require_always(self, what, predicate, given=ALWAYS):
        """Fail unless a predicate holds at each start of this path. It does not fork the path."""
        here = path_condition()
        self._fail_if_real(what, here & ~truth(predicate, here) & given)

    def _shows_the_same(self, state=None, referee=None):
        """Compare all that can be asked of a state: its turn, views, legal steps and bag."""
        state = state or self.state
        referee = referee or referee_at(state)
        # Which starts are lawful is read off this, so there it must be right even if they are not.
        fail = self._fail_if if state is self.state else None
        self._require_same("reveal", plain(GAME.reveal(state)), referee.reveal(), fail)
        self._require_same("turn", plain(GAME.turn(state)), referee.turn())
        self._require_same("outcome", plain(GAME.outcome(state)), referee.outcome())
        for viewer in VIEWERS:
            self._require_same("view", plain(GAME.view(state, viewer)), referee.view(viewer))
        if theirs := referee.chance():
            ours = GAME.chance(state)
            drawn = {"bag": counter(ours.bag), "count": ours.count, "replace": ours.replace}
            self._require_same("chance", drawn, theirs | {"bag": counter(theirs["bag"])})
        if isinstance(state, Dusk):
            return
        for seat in starts.SEATS:
            legal = [str(each) for each in GAME.legal_actions(state, seat)]
            self._require_same("legal", legal, referee.legal(seat))
            if bool(legal) != (seat in state.seats):
                self._fail_if_real("law.never-stuck is broken", path_condition())

    def _refuses_other_steps(self, state=None, referee=None):
        """Compare the refusals of steps from another seat, or in answer to another question."""
        state = state or self.state
        referee = referee or referee_at(state)
        for ours, theirs in _one_of_each_step():
            is_asked_for = theirs.answers == state.asks and theirs.seat in (state.seats or [None])
            opens = theirs.verb == "position" and isinstance(state, states.LayingWolves)
            if not (is_asked_for or opens):
                refusal = getattr(_apply(state, ours), "clause", None)
                self._require_same(f"the answer to '{ours}'", refusal, referee.refusal(theirs))

    def _plays_the_same(self, ours, theirs):
        """Play a step in the library and the spec, and compare. Say whether it was accepted."""
        referee = referee_at(self.state)
        after = _apply(self.state, ours)
        refusal = after.clause if isinstance(after, IllegalAction) else None
        self._require_same("the refusal", refusal, referee.refusal(theirs))
        if refusal:
            return False
        referee.play(theirs)
        for viewer in VIEWERS:
            events = _events(self.state, ours, after, viewer)
            if isinstance(after, Dusk):
                night = cuts.Followed(after.board.face_up, after.board.pigs, after.placed)
                self._require_same("the night", events.pop(), plain(night))
            self._require_same("events", events, referee.events(viewer))
        if after.outcome:
            self._shows_the_same(after, referee)
            self._refuses_other_steps(after, referee)
        else:
            # `_shows_the_same` has been proved of every state, so it is enough that this is one.
            made = all_that_is_held(referee_at(after))
            self._require_same("the next state", made, all_that_is_held(referee))
        return True

    def _keeps_the_laws(self, ours, theirs):
        """Check that the next state keeps the laws, and is one that the proof starts from."""
        after = _apply(self.state, ours)
        if isinstance(after, IllegalAction) or theirs.verb == "forfeit":
            return  # the laws exempt a forfeit
        before, table = plain(GAME.reveal(self.state)), plain(GAME.reveal(after))
        for law in _TABLE_LAWS:
            self._require_always(
                f"{law.id} is broken", partial(law.holds, table), self.by_law[law.id]
            )
        for law in () if theirs.verb == "position" else _STEP_LAWS:
            self._require_always(f"{law.id} is broken", partial(law.holds, before, theirs, table))
        if not after.outcome:
            self._require_always("the invariant is broken", partial(invariant, after))
            strays = beyond(after, starts.by_form().get(form_of(after)))
            self._fail_if_real("the invariant is broken", path_condition() & strays)

    def _steps_keep_secrets(self, steps):
        """Check the laws on twins, for every two starts and every two of these steps."""
        results = [self._on_every_path(step[1], self._as_seen, *step) for step in steps]
        for viewer in VIEWERS:
            by_step = {
                number: [(condition, seen[viewer]) for condition, seen in each if seen]
                for number, each in enumerate(results)
            }
            self._require_no_breach(by_step, steps, viewer)

    def _as_seen(self, ours, theirs):
        """Give a step as each viewer has it, or `None` if it is refused."""
        state, after = self.state, _apply(self.state, ours)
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

    def _refusal_keeps_secrets(self, ours, theirs):
        """Check that a seat's view decides whether its step is refused, and in which words."""

        def as_seen():
            after = _apply(self.state, ours)
            words = str(after) if isinstance(after, IllegalAction) else None
            return Seen(plain(GAME.view(self.state, theirs.seat)), {}, [], words)

        results = self._on_every_path(theirs, as_seen)
        if len({seen.shown for _, seen in results}) > 1:
            self._require_no_breach({0: results}, [(ours, theirs)], theirs.seat)

    def _require_no_breach(self, by_step, steps, viewer):
        for law, place, number, condition in breaches(by_step):
            self.step = steps[number][1]
            what = f"{law} is broken for viewer {viewer}, at {place},"
            self._fail_if_real(what, condition & in_twin(self.lawful))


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
        induction.prove_steps([step])
    return {"forms": len(steps), "paths": induction.paths}
