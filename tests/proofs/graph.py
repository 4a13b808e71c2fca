"""Breadth-first search over a game's states, with the spec's laws checked at every step.

A *model* says which states count as one (`key`), and gives the steps that leave a state (`moves`).
Each move is a real state of that key, dealt so that a verdict goes one way, and a real action.
"""

from collections import deque
from functools import lru_cache
from random import Random

from cardrules import IllegalAction
from cardrules_spec import RULEBOOKS
from tests.support.laws import Moment, holds

_text = lru_cache(2**12)(str)


class Broken(Exception):
    def __init__(self, law, state, action):
        super().__init__(law, state, action)
        self.law = law
        self.trace = [(state, action)]


class Tried(Moment):
    """A moment whose steps to try are given, and not drawn by lot."""

    attempts = {}  # noqa: RUF012

    def trying(self, actions):
        self.attempts = {_text(action): action for action in actions}
        return self


class Checker:
    def __init__(self, model, seed=0, secrecy=True):
        self.model = model
        self.game = model.game
        self.rng = Random(seed)
        laws = RULEBOOKS[model.game.name].laws
        self.moment_laws = [law for law in laws if law.about == "moment"]
        self.step_laws = [law for law in laws if law.about in ("table", "step")]
        self.twin_laws = [law for law in laws if law.about == "twins" and secrecy]
        self.keys = set()
        self.steps = 0

    def explore(self):
        """Every state that the model's moves lead to."""
        for _ in self.traces():
            pass

    def traces(self):
        """For each step of the graph, a shortest list of moves that ends with it."""
        reached = set()
        waiting = deque([((), self.model.starts(self.rng))])
        while waiting:
            trace, moves = waiting.popleft()
            for move in moves:
                try:
                    after = self.check(*move)
                except Broken as broken:
                    broken.trace[:0] = trace
                    raise
                if after is None:
                    continue
                yield (*trace, move)
                if (key := self.model.key(after)) not in reached:
                    reached.add(key)
                    waiting.append(((*trace, move), self.model.moves(after, self.rng)))

    def check(self, state, action):
        """The next state, or `None` if the step is refused."""
        try:
            return self._check(state, action)
        except _Fails as failure:
            raise Broken(str(failure), state, action) from None
        except Exception as error:
            raise Broken(f"a crash, {error!r},", state, action) from error

    def _check(self, state, action):
        model, game = self.model, self.game
        before = Tried(game, state, rng=self.rng)
        if isinstance(action.seat, int):
            before.trying([action, *model.tried(state, action.seat)])
            _require(self.moment_laws, before)
        now = self._after(before, action)
        if now is None:
            return None
        self.steps += 1
        _require(self.step_laws, now)
        viewers = model.viewers(state, action)
        key = model.key(now.state)
        if key not in self.keys:  # what a state refuses is tried once, for each kind of seat
            self.keys.add(key)
            seats = model.viewers(now.state, action)[:-1]
            now.trying(step for seat in seats for step in model.tried(now.state, seat))
            _require(self.moment_laws, now)
        shown = model.may_be_shown(state, action)
        for viewer in viewers if self.twin_laws else ():
            hidden = model.hidden(state, action, viewer)
            self._compare(now, viewer, [place for place in hidden if place not in shown])
            self._compare(now, viewer, [place for place in hidden if place in shown])
        return now.state

    def _after(self, before, action):
        try:
            state = self.game.apply(before.state, action)
        except IllegalAction:
            return None
        return Tried(self.game, state, before, action, self.rng)

    def _compare(self, now, viewer, places):
        """With a twin game in which all these hidden places differ.

        If the step shows the viewer one of them, secrecy says nothing of the rest. So we halve the
        list until each is either shown by itself, or in a twin that the viewer cannot tell apart.
        """
        if not places:
            return
        state, action = self.model.twin(now.state_before, now.played, places, self.rng)
        twin = self._after(Tried(self.game, state), action)
        if twin:
            twin.attempts = now.attempts
            for law in self.twin_laws:
                if not law.holds(now, twin, viewer):
                    raise _Fails(law.id)
        if len(places) > 1 and not (twin and twin.events(viewer) == now.events(viewer)):
            half = len(places) // 2
            self._compare(now, viewer, places[:half])
            self._compare(now, viewer, places[half:])


class _Fails(Exception):
    """With the id of a law."""


def _require(laws, now):
    for law in laws:
        if not holds(law, now):
            raise _Fails(law.id)


def one_of_each(items, kind, rng):
    """One item of each kind, drawn by lot."""
    items = list(items)
    rng.shuffle(items)
    return list({kind(item): item for item in items}.values())
