"""The library, as the spec's laws read it."""

from functools import cache, cached_property, lru_cache

from attrs import has

from cardrules import RefereeAction, to_json
from cardrules._core.actions import Forfeit
from cardrules._core.json_writing import _converter
from cardrules.testing._near_misses import near_misses
from cardrules.testing.games import scenarios_of
from cardrules_spec import RULEBOOKS
from cardrules_spec.asking import Action
from tests.support.playing import refusal


@lru_cache(2**16)
def as_json(part):
    """Write part of a view as JSON, quickly. Do not change what it gives."""
    if isinstance(part, tuple):
        return [*map(as_json, part)]
    return _writer(type(part))(part) if has(type(part)) else to_json(part)


_writer = cache(_converter().get_unstructure_hook)
_read = lru_cache(2**12)(lambda action: Action.read(str(action)))


class Revealed(dict):
    """The all-seeing view as JSON. Each part is worked out only if a law reads it."""

    def __init__(self, game, state):
        self.game, self.state = game, state

    @cached_property
    def view(self):
        return self.game.reveal(self.state)

    def __missing__(self, key):
        return self.setdefault(key, as_json(getattr(self.view, key)))


class Moment:
    def __init__(self, game, state, last=None, played=None, rng=None):
        """`last` is the moment before, at which `played` was played."""
        self.game, self.state, self.played, self.rng = game, state, played, rng
        self.table, self._legal, self._refusals = Revealed(game, state), {}, {}
        self._events = {}
        if last:
            self.before, self.action = last.table, _read(played)
            self.state_before = last.state

    def after(self, action):
        return Moment(self.game, self.game.apply(self.state, action), self, action, self.rng)

    @cached_property
    def step(self):
        return self.game.step(self.state_before, self.played)

    @cached_property
    def near_misses(self):
        if not all(map(self.legal, self.game.turn(self.state).seats)):
            return {}  # play is stuck, so no step is nearly right
        steps = near_misses(
            self.game, self.state, self.rng, None if self.rng.random() < 0.15 else 8
        )
        if self.played is None or self.rng.random() < 0.02:
            position = scenarios_of(self.game).position(self.state.options, self.rng)
            steps += scenarios_of(self.game).near_positions(self.game, position, self.rng)
        steps.append(Forfeit(self.rng.randrange(9)))
        return {str(each): each for each in steps}

    @property
    def tried(self):
        return list(self.near_misses)

    def legal(self, seat):
        if seat >= self.state.options.players:
            return []
        if seat not in self._legal:
            self._legal[seat] = [*map(str, self.game.legal_actions(self.state, seat))]
        return self._legal[seat]

    def refusal(self, step):
        if step not in self._refusals:
            error = refusal(
                self.game, self.state, self.near_misses.get(step) or self.game.parse(step)
            )
            self._refusals[step] = error and (error.clause, error.reason)
        return self._refusals[step]

    def view(self, viewer):
        return self.game.view(self.state, viewer)

    def events(self, viewer):
        if viewer not in self._events:
            self._events[viewer] = self.step.events(viewer)
        return self._events[viewer]

    def played_on(self, step):
        action = self.game.parse(step) if step else self.game.chance(self.state).sample(self.rng)
        return Moment(self.game, self.game.apply(self.state, action), rng=self.rng)

    def state_after(self, steps):
        state = self.state
        for step in steps:
            state = self.game.apply(state, self.game.parse(step))
        return state


def holds(law, now, twins=()):
    """`twins` are pairs of another game's moment, and a viewer who was unaware of it until now."""
    match law.about:
        case "table":
            return isinstance(now.played, Forfeit) or law.holds(now.table)
        case "moment" | "future":
            return law.holds(now)
        case "step":
            return (
                now.played is None
                or isinstance(now.played, RefereeAction)
                or law.holds(now.before, now.action, now.table)
            )
    return all(law.holds(now, other, viewer) for other, viewer in twins)


def laws_of_each_step(game):
    """List the laws that are quick to check. The others play a game out, so `proofs` has those."""
    return [law for law in RULEBOOKS[game].laws if law.about != "future"]
