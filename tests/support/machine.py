"""State machines for any game: one holds the library to the laws, and one to the spec as well.

Rules play a few steps and check nothing. Invariants then look at each of those steps.
"""

import pickle
from collections import Counter
from random import Random

from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardrules import ChanceAction, PlayerAction, TurnKind, to_json
from cardrules._core.actions import Forfeit
from cardrules._core.values import titles
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import any_step, variant
from cardrules_spec import RULEBOOKS
from cardrules_spec.referee import Referee
from tests.support.laws import Moment, holds, laws_of_each_step
from tests.support.playing import refusal, viewers

SEEDS = st.integers(0, 2**32)


class Playing(RuleBasedStateMachine):
    game = scenario = reached = None

    @initialize(data=st.data(), salt=SEEDS)
    def start(self, data, salt):
        suited = [each for each in self.game.rules.every_option if self.scenario.suits(each)]
        players = data.draw(st.sampled_from(sorted({each.players for each in suited})))
        suited = [each for each in suited if each.players == players]
        if data.draw(st.booleans(), label="no titles"):
            suited = [each for each in suited if None in titles(each).values()] or suited
        self.salt, self.recent = salt, []
        options, rng = data.draw(st.sampled_from(suited)), Random(salt)
        self.begin(options, rng)
        if data.draw(st.integers(0, 2), label="from a position") == 2:
            self.advance(lambda *_: scenarios_of(self.game).position(options, rng), rng)

    def begin(self, options, rng):
        self.now, self.twins = Moment(self.game, self.game.start(options), rng=rng), []
        self.recent.append((self.now, []))

    @rule(key=SEEDS, count=st.integers(1, 12))
    def steer(self, key, count):
        self.play(self.scenario.step, key, count)

    @rule(key=SEEDS)
    def steer_far(self, key):
        self.play(self.scenario.step, key, 20)

    @rule(key=SEEDS)
    def wander(self, key):
        self.play(any_step, key, 1)

    @precondition(lambda self: self.salt % 3 == 0)
    @rule(key=SEEDS)
    def forfeit(self, key):
        self.play(lambda game, state, rng: Forfeit(rng.randrange(state.options.players)), key, 1)

    def play(self, choose, key, count):
        self.salt, self.recent = self.salt + 1, []
        rng = self.now.rng = Random(f"{self.salt} {key}")
        for _ in range(count):
            if self.game.outcome(self.now.state):
                self.begin(self.game.next_game(self.now.state), rng)
            self.advance(choose, rng)

    def advance(self, choose, rng):
        before = self.now
        try:
            self.now = before.after(choose(self.game, before.state, rng))
            self.recent.append((self.now, self.twins_moved(before, rng)))
        except Exception:
            # Play may founder on a law that was broken earlier, and that is the one to name.
            for law in laws_of_each_step(self.game.name):
                self.check(law)
            raise

    def twins_moved(self, before, rng):
        """Games that forked from ours, each with a viewer who had not yet been told so."""
        game, now, action = self.game, self.now, self.now.played
        moves = [(twin, unaware, self.follow(twin.state, rng)) for twin, unaware in self.twins[-2:]]
        secret = (
            not isinstance(action, PlayerAction) or game.turn(before.state).kind is TurnKind.SEALED
        )
        if (secret or rng.random() < 0.2) and not isinstance(action, Forfeit):
            moves.append(
                (before, viewers(now.state.options), variant(game, before.state, action, rng))
            )
        moved = [(twin.after(move), unaware) for twin, unaware, move in moves if move]
        self.twins = []
        for twin, unaware in moved:
            still = [viewer for viewer in unaware if twin.events(viewer) == now.events(viewer)]
            self.reached["a twin seen"] += still != unaware
            if still and twin.state != now.state:
                self.reached["a twin unseen"] += 1
                self.twins.append((twin, still))
        return [(twin, viewer) for twin, unaware in moved for viewer in unaware]

    def follow(self, state, rng):
        """The latest step in a twin game, or the nearest to it."""
        action = self.now.played
        if refusal(self.game, state, action) is None:
            return action
        if isinstance(action, ChanceAction) and self.game.turn(state).asks == action.verb:
            return self.game.chance(state).sample(rng)
        return None

    def check(self, law):
        for now, twins in self.recent:
            assert holds(law, now, twins), f"{law.id} is broken after '{now.played}'"


class Agreeing(Playing):
    @invariant()
    def matches_the_spec(self):
        for now, _ in self.recent:
            if now.played:
                self.check_step(now)
            else:
                self.referee = Referee(RULEBOOKS[self.game.name], **to_json(now.state.options))
            self.reached.update(self.referee.took_effect)
            self.check_state(now)

    def check_step(self, now):
        game, referee, action = self.game, self.referee, now.played
        assert game.parse(str(action)) == action
        assert now.step.state == now.state
        if isinstance(action, ChanceAction):
            odds = game.chance(now.state_before).probability(action)
            assert 0 < odds == referee.probability(str(action))
        referee.play(str(action))
        for viewer in viewers(now.state.options):
            assert to_json(now.events(viewer)) == referee.events(viewer)
        self.reached.update([action.verb, f"day {getattr(now.table.view, 'day', None)}"])

    def check_state(self, now):
        game, state, referee = self.game, now.state, self.referee
        assert to_json(game.turn(state)) == referee.turn()
        assert to_json(game.outcome(state)) == referee.outcome()
        assert to_json(game.reveal(state)) == referee.reveal()
        for viewer in viewers(state.options):
            assert to_json(now.view(viewer)) == referee.view(viewer)
            assert viewer is None or now.legal(viewer) == referee.legal(viewer)
        assert game.outcome(state) or game.rules.asking_clause(state) == referee.question.clause
        if theirs := referee.chance():
            ours = game.chance(state)
            assert sorted(ours.bag) == sorted(theirs["bag"])
            assert (ours.count, ours.replace) == (theirs["count"], theirs["replace"])
        if position := game.position(state):
            assert game.apply(game.start(state.options), game.parse(str(position))) == state
        if now.rng.random() < 0.1:
            copy = pickle.loads(pickle.dumps(state))
            assert (copy, hash(copy)) == (state, hash(state))
        for step in now.tried:
            clause, _ = now.refusal(step) or (None, None)
            assert clause == referee.refusal(step), step
            self.reached[clause] += 1


def machine(base, game, aim_name, laws=None):
    """A machine for this game and scenario, with an invariant for each law."""

    def invariant_of(law):
        def check(self):
            self.check(law)

        check.__name__ = check.__qualname__ = law.id.replace(".", "_").replace("-", "_")
        return check.__name__, invariant()(check)

    [scenario] = [each for each in scenarios_of(game).scenarios if each.name == aim_name]
    invariants = dict(map(invariant_of, laws or laws_of_each_step(game.name)))
    return type(
        "Machine", (base,), {"game": game, "scenario": scenario, "reached": Counter(), **invariants}
    )


def run(aimed, goals, **changes):
    """Run a machine, and fail unless it reaches all these goals."""
    goals = {*goals, "a twin seen", "a twin unseen"}
    batch = settings(max_examples=settings().max_examples // 10, stateful_step_count=15, **changes)
    # Hypothesis draws differently from one version to the next, so allow it a few batches.
    for number in range(20):
        run_state_machine_as_test(
            seed(number)(aimed) if batch.derandomize else aimed, settings=batch
        )
        if goals <= set(+aimed.reached):
            return
    raise AssertionError(f"never reached: {sorted(goals - set(+aimed.reached))}")
