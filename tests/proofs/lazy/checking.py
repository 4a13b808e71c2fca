"""Checking steps from a state of lazy values, which stands for many states at once.

This is what the two games' checks share. Each game says how to bring the spec to a state, and what
a viewer sees of a step.
"""

from abc import ABC, abstractmethod
from functools import cached_property, partial

from cardrules import GAMES, IllegalAction
from cardrules_spec import RULEBOOKS
from tests.proofs.failure import Broken
from tests.proofs.lazy.data import differences, example_of, plain, truth
from tests.proofs.lazy.operators import counter
from tests.proofs.lazy.twins import Seen, breaches
from tests.proofs.lazy.values import ALWAYS, all_of, any_of, in_twin, path_condition, paths


class LazyCheck(ABC):
    """The checks from one state. Each raises `Broken` if it fails.

    A step is a pair: the action as the library has it, and as the spec has it.
    """

    def __init__(self, name, state, invariant, viewers):
        self.game, self.laws = GAMES[name], RULEBOOKS[name].laws
        self.state, self.invariant, self.viewers = state, invariant, viewers
        self.start = truth(lambda: invariant(state))
        self.paths = 0

    @abstractmethod
    def plays_the_same(self, ours, theirs):
        """Play a step in the library and the spec, and compare. Say whether it was accepted."""

    @abstractmethod
    def as_seen(self, ours, theirs):
        """Give a step's `Seen` for each viewer, or `None` if it is refused."""

    @abstractmethod
    def may_go_on_from(self, after):
        """Check that a next state is among those that are checked in their turn."""

    def apply(self, state, action):
        """Give the library's next state, or its refusal."""
        try:
            return self.game.apply(state, action)
        except IllegalAction as refusal:
            return refusal

    def drawn(self):
        """Give the lazy cards that chance draws here. They are taken to be those of its bag."""
        return ()

    def check_steps(self, steps):
        """Run the checks on some steps, and give how many paths have been taken so far."""
        accepted = [
            step
            for step in steps
            if any(was for _, was in self.on_every_path(step[1], self.plays_the_same, *step))
        ]
        for step in accepted:
            self.on_every_path(step[1], self._keeps_the_laws, *step)
        self._steps_keep_secrets(accepted)
        return self.paths

    @cached_property
    def by_law(self):
        """For each law on tables, the condition that the start keeps it.

        These are large, so paths are followed without them. They are brought in only to see whether
        a failure is real.
        """
        return {
            law.id: truth(lambda law=law: law.holds(plain(self.game.reveal(self.state))))
            for law in self.laws
            if law.about == "table"
        }

    @cached_property
    def lawful(self):
        """The condition that the start keeps every law, and that chance draws from its bag."""
        condition = all_of(self.by_law.values())
        if drawn := self.drawn():
            condition &= truth(lambda: counter(drawn) == counter(self.game.chance(self.state).bag))
        return condition

    def require_a_lawful_start(self):
        """Fail if there is none, since every other check would then pass."""
        if not (self.start & self.lawful).satisfiable():
            raise Broken("no start keeps the laws", self.state, None)

    def on_every_path(self, step, check, *arguments):
        """Run a check along every path from the start, and list each one's condition and result."""
        self.step = step
        results = list(paths(lambda: check(*arguments), self.start))
        for condition, result in results:
            if isinstance(result, Broken):
                raise result
            if isinstance(result, Exception):
                self.fail_if_real(f"there is a crash, {result!r},", condition, result)
        assert any_of(condition for condition, _ in results) == self.start, "a start was lost"
        self.paths += len(results)
        return [each for each in results if not isinstance(each[1], Exception)]

    def fail_if_real(self, what, condition, cause=None):
        """Raise `Broken` if some lawful start meets a condition."""
        if condition.satisfiable():
            self._fail_if(what, condition & self.lawful, cause)

    def _fail_if(self, what, condition, cause=None):
        if condition.satisfiable():
            state, words = example_of((self.state, self.step.words if self.step else ()), condition)
            text = self.step and _text_of(self.step, words)
            raise Broken(what, state, text) from cause

    def require_same(self, what, ours, theirs, fail=None):
        for place, condition in differences(ours, theirs):
            said = f"the library and the spec differ on {'.'.join(map(str, (what, *place)))}"
            (fail or self.fail_if_real)(said, condition & path_condition())

    def require_same_table(self, state, referee):
        """Compare a state's all-seeing view, its turn and outcome, each view, and chance's bag."""
        game = self.game
        # Which starts are lawful is read off this, so there it must be right even if they are not.
        fail = self._fail_if if state is self.state else None
        self.require_same("reveal", plain(game.reveal(state)), referee.reveal(), fail)
        self.require_same("turn", plain(game.turn(state)), referee.turn())
        self.require_same("outcome", plain(game.outcome(state)), referee.outcome())
        for viewer in self.viewers:
            self.require_same("view", plain(game.view(state, viewer)), referee.view(viewer))
        if theirs := referee.chance():
            ours = game.chance(state)
            drawn = {"bag": counter(ours.bag), "count": ours.count, "replace": ours.replace}
            self.require_same("chance", drawn, theirs | {"bag": counter(theirs["bag"])})

    def require_same_legal_steps(self, state, referee, seat):
        legal = [str(each) for each in self.game.legal_actions(state, seat)]
        self.require_same("legal", legal, referee.legal(seat))
        if bool(legal) != (seat in state.seats):
            self.fail_if_real("law.never-stuck is broken", path_condition())

    def _require_always(self, what, predicate, given=ALWAYS):
        """Fail unless a predicate holds at each start of this path. It does not fork the path."""
        here = path_condition()
        self.fail_if_real(what, here & ~truth(predicate, here) & given)

    def _keeps_the_laws(self, ours, theirs):
        """Check that the next state keeps the laws, and is one that the check starts from."""
        after = self.apply(self.state, ours)
        if isinstance(after, IllegalAction) or theirs.verb == "forfeit":
            return  # the laws exempt a forfeit
        before, table = plain(self.game.reveal(self.state)), plain(self.game.reveal(after))
        for law in self.laws:
            broken = f"{law.id} is broken"
            if law.about == "table":
                self._require_always(broken, partial(law.holds, table), self.by_law[law.id])
            elif law.about == "step" and theirs.verb != "position":
                self._require_always(broken, partial(law.holds, before, theirs, table))
        if not after.outcome:
            self._require_always("the invariant is broken", partial(self.invariant, after))
            self.may_go_on_from(after)

    def _steps_keep_secrets(self, steps):
        """Check the laws on twins, for every two starts and every two of these steps."""
        results = [self.on_every_path(step[1], self.as_seen, *step) for step in steps]
        for viewer in self.viewers:
            by_step = {
                number: [(condition, seen[viewer]) for condition, seen in each if seen]
                for number, each in enumerate(results)
            }
            self._require_no_breach(by_step, steps, viewer)

    def refusal_keeps_secrets(self, ours, theirs):
        """Check that a seat's view decides whether its step is refused, and in which words."""

        def words():
            after = self.apply(self.state, ours)
            return str(after) if isinstance(after, IllegalAction) else None

        def as_seen():
            return Seen(plain(self.game.view(self.state, theirs.seat)), {}, [], words())

        if len({said for _, said in self.on_every_path(theirs, words)}) > 1:
            results = self.on_every_path(theirs, as_seen)
            self._require_no_breach({0: results}, [(ours, theirs)], theirs.seat)

    def _require_no_breach(self, by_step, steps, viewer):
        for law, place, number, condition in breaches(by_step):
            self.step = steps[number][1]
            what = f"{law} is broken for viewer {viewer}, at {place},"
            self.fail_if_real(what, condition & in_twin(self.lawful))


def _text_of(step, words):
    seat = "*" if step.seat is None else step.seat
    return " ".join(map(str, (seat, step.verb, *words))).replace(" ,", ",")
