"""The state machine that holds the library equal to the spec, for any game.

A game's subclass adds `check_step`, its own invariants, and `sight`: what physically lies before a
seat's eyes, worked out from the all-seeing view and never from the seat's own view or events.
"""

import pickle
from collections import Counter
from random import Random

from attrs import define
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from cardrules import ChanceAction, TurnKind, to_json
from cardrules._core.luck import any_step, mixed, pick
from cardrules._core.steering import attempts, steering_of, variant
from spec import RULEBOOKS
from spec.referee import Referee
from tests.support.playing import refusal, viewers

SEEDS = st.integers(0, 2**32)


@define
class Twin:
    """A game that forked from ours, and those viewers who cannot yet have seen any difference."""

    state: object
    unaware: list


class SpecMachine(RuleBasedStateMachine):
    game = aim = reached = None

    @initialize(data=st.data(), salt=SEEDS)
    def start(self, data, salt):
        suited = [each for each in steering_of(self.game).options if self.aim.suits(each)]
        players = data.draw(st.sampled_from(sorted({each.players for each in suited})))
        suited = [each for each in suited if each.players == players]
        if data.draw(st.booleans(), label="no titles"):
            suited = suited[:4]
        self.salt = salt
        self.begin(data.draw(st.sampled_from(suited)))

    def begin(self, options):
        self.options, self.state, self.twins, self.steps = options, self.game.start(options), [], []
        self.referee = Referee(RULEBOOKS[self.game.name], **to_json(options))
        self.check_state(Random(0))

    @rule(key=SEEDS, count=st.integers(1, 12))
    def steer(self, key, count):
        self.play(self.aim.step, key, count)

    @rule(key=SEEDS)
    def steer_far(self, key):
        self.play(self.aim.step, key, 20)

    @rule(key=SEEDS)
    def wander(self, key):
        self.play(any_step, key, 1)

    def play(self, choose, key, count):
        rng = Random(f"{self.salt} {key} {len(self.steps)}")
        for _ in range(count):
            if self.game.outcome(self.state):
                self.salt += 1
                self.begin(self.game.next_game(self.state))
            self.advance(choose(self.game, self.state, rng), rng)

    def advance(self, action, rng):
        game, before = self.game, self.state
        assert game.parse(str(action)) == action
        if isinstance(action, ChanceAction):
            odds = game.chance(before).probability(action)
            assert 0 < odds == self.referee.probability(str(action))
        step = game.step(before, action)
        assert step.state == game.apply(before, action)
        self.state = step.state
        self.steps.append(action)
        self.referee.play(str(action))
        self.reached.update(steering_of(game).clauses(before, action, step.state))
        for viewer in viewers(self.options):
            assert to_json(step.events(viewer)) == self.referee.events(viewer)
        self.check_step(game.reveal(before), action, game.reveal(step.state))
        tried = self.check_state(rng)
        self.check_secrecy(before, action, step, tried, rng)

    def check_state(self, rng):
        game, state, referee = self.game, self.state, self.referee
        turn = game.turn(state)
        assert to_json(turn) == referee.turn()
        assert to_json(game.outcome(state)) == referee.outcome()
        for viewer in viewers(self.options):
            assert to_json(game.view(state, viewer)) == referee.view(viewer)
        legal = [game.legal_actions(state, seat) for seat in range(self.options.players)]
        for seat, actions in enumerate(legal):
            assert to_json(actions) == referee.legal(seat)
            assert bool(actions) == (seat in turn.seats)
        assert bool(turn.seats) == (turn.kind not in (TurnKind.CHANCE, TurnKind.OVER))
        assert (turn.kind is TurnKind.OVER) == (game.outcome(state) is not None)
        if turn.kind is TurnKind.CHANCE:
            ours, theirs = game.chance(state), referee.chance()
            assert sorted(ours.bag) == sorted(theirs["bag"])
            assert (ours.count, ours.replace) == (theirs["count"], theirs["replace"])
        if turn.kind is TurnKind.SEALED:
            self.check_commuting([pick(rng, legal[seat]) for seat in turn.seats], rng)
        if rng.random() < 0.1:
            copy = pickle.loads(pickle.dumps(state))
            assert (copy, hash(copy)) == (state, hash(state))
        tried = attempts(game, state, rng)
        for action in tried:
            error = refusal(game, state, action)
            assert (error and error.clause) == referee.refusal(str(action)), str(action)
            if not isinstance(action, ChanceAction):
                assert (error is None) == (action in legal[action.seat])
            if error:
                self.reached[error.clause] += 1
        return tried

    def check_commuting(self, choices, rng):
        ends = set()
        for order in (choices, mixed(rng, choices), choices[::-1]):
            state = self.state
            for action in order:
                state = self.game.apply(state, action)
            ends.add(state)
        assert len(ends) == 1

    def check_secrecy(self, before, action, step, tried, rng):
        """A seat's log tells two games apart exactly when its eyes can."""
        game = self.game
        moves = [(twin, self.follow(twin.state, action, rng)) for twin in self.twins[-2:]]
        secret = isinstance(action, ChanceAction) or game.turn(before).kind is TurnKind.SEALED
        if secret or rng.random() < 0.2:
            fork = Twin(before, viewers(self.options))
            moves.append((fork, variant(game, before, action, rng)))
        ours = (game.reveal(before), action, game.reveal(step.state))
        self.twins = []
        for twin, move in moves:
            if move is None:
                continue
            other = game.step(twin.state, move)
            theirs = (game.reveal(twin.state), move, game.reveal(other.state))
            unaware = []
            for viewer in twin.unaware:
                same_sight = self.sight(*ours, viewer) == self.sight(*theirs, viewer)
                assert (step.events(viewer) == other.events(viewer)) == same_sight
                if same_sight:
                    unaware.append(viewer)
                else:
                    self.reached["a twin seen"] += 1
            if unaware and other.state != step.state:
                self.check_alike(other.state, unaware, tried)
                self.twins.append(Twin(other.state, unaware))

    def follow(self, state, action, rng):
        """The same step in a twin game, or the nearest to it."""
        if refusal(self.game, state, action) is None:
            return action
        if isinstance(action, ChanceAction) and self.game.turn(state).asks == action.verb:
            return self.game.chance(state).sample(rng)
        return None

    def check_alike(self, other, unaware, tried):
        game, state = self.game, self.state
        self.reached["a twin unseen"] += 1
        for viewer in unaware:
            assert game.view(state, viewer) == game.view(other, viewer)
            if viewer is not None:
                assert game.legal_actions(state, viewer) == game.legal_actions(other, viewer)
        for action in tried:
            if action.seat in unaware:
                assert str(refusal(game, state, action)) == str(refusal(game, other, action))


def run(machine, aim_name, goals):
    """Run a game's machine with one aim, and fail unless it reaches all these goals."""
    [aim] = [each for each in steering_of(machine.game).aims if each.name == aim_name]
    aimed = type(machine.__name__, (machine,), {"aim": aim, "reached": Counter()})
    goals = {*goals, "a twin seen", "a twin unseen"}
    batch = settings(max_examples=settings().max_examples // 10, stateful_step_count=15)
    # Hypothesis draws differently from one version to the next, so allow it a few batches.
    for number in range(20):
        seeded = seed(number)(aimed) if batch.derandomize else aimed
        run_state_machine_as_test(seeded, settings=batch)
        if goals <= set(aimed.reached):
            return
    raise AssertionError(f"never reached: {sorted(goals - set(aimed.reached))}")
