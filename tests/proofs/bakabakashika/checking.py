"""All that is checked on one edge of Bakabakashika's graph, with the cards that it was dealt."""

from functools import lru_cache
from random import Random

from cardrules import IllegalAction, to_json
from cardrules_spec import RULEBOOKS
from tests.proofs.bakabakashika.cards import GAME
from tests.proofs.bakabakashika.in_the_spec import all_that_is_held, referees_at
from tests.proofs.failure import Broken
from tests.support.laws import Moment, as_json, holds

_text = lru_cache(2**12)(str)


def _laws(*about):
    return [law for law in RULEBOOKS[GAME.name].laws if law.about in about]


_MOMENT_LAWS, _STEP_LAWS = _laws("moment"), _laws("table", "step")
_TWIN_LAWS, _FUTURE_LAWS = _laws("twins"), _laws("future")


class Tried(Moment):
    """A moment whose steps to try are given, and not drawn by lot."""

    near_misses = {}  # noqa: RUF012

    def trying(self, actions):
        self.near_misses = {_text(action): action for action in actions}
        return self


class _Fails(Exception):
    """Says what is wrong."""


class Checker:
    """Checks moves of a model. With `against_the_spec` off, it checks only the laws."""

    def __init__(self, model, *, against_the_spec=True):
        self.model = model
        self.against_the_spec = against_the_spec
        self.rng = Random(0)
        self.keys = set()
        self.steps = 0

    def check(self, state, action):
        """Check a move, and give the next state or `None` if it is refused."""
        try:
            return self._check(state, action)
        except _Fails as failure:
            raise Broken(str(failure), state, action) from None
        except Exception as error:
            raise Broken(f"there is a crash, {error!r},", state, action) from error

    def _check(self, state, action):
        model = self.model
        before = Tried(GAME, state, rng=self.rng).trying([action])
        if isinstance(action.seat, int):
            before.trying([action, *model.tried(state, action.seat)])
            _require(_MOMENT_LAWS, before)
        now = self._after(before, action)
        if now:
            self.steps += 1
            viewers = model.viewers(now.state, action)
            now.trying(step for seat in viewers[:-1] for step in model.tried(now.state, seat))
            self._check_laws(now, state, action)
        for referee in referees_at(state, self._by_lot) if self.against_the_spec else ():
            _compare_refusals(before, referee)
            if now:
                referee.play(_text(action))
                self._compare(now, referee, viewers)
        return now and now.state

    def _by_lot(self, card):
        return self.rng.random() < 0.5

    def _after(self, before, action):
        try:
            state = GAME.apply(before.state, action)
        except IllegalAction:
            return None
        return Tried(GAME, state, before, action, self.rng)

    def _check_laws(self, now, state, action):
        model = self.model
        _require(_STEP_LAWS, now)
        if (key := model.key(now.state)) not in self.keys:
            self.keys.add(key)
            _require(_MOMENT_LAWS + _FUTURE_LAWS, now)
        shown = model.may_be_shown(state, action)
        for viewer in model.viewers(state, action):
            hidden = model.hidden(state, action, viewer)
            self._check_twins(now, viewer, [place for place in hidden if place not in shown])
            self._check_twins(now, viewer, [place for place in hidden if place in shown])

    def _check_twins(self, now, viewer, places):
        """Compare with a twin game in which all these hidden places differ.

        If the step shows the viewer one of them, secrecy says nothing of the rest. So we halve the
        list until each is either shown by itself, or in a twin that the viewer cannot tell apart.
        """
        if not places:
            return
        state, action = self.model.twin(now.state_before, now.played, places, self.rng)
        twin = self._after(Tried(GAME, state), action)
        if twin:
            twin.near_misses = now.near_misses
            for law in _TWIN_LAWS:
                if not law.holds(now, twin, viewer):
                    raise _Fails(f"{law.id} is broken")
        if len(places) > 1 and not (twin and twin.events(viewer) == now.events(viewer)):
            half = len(places) // 2
            self._check_twins(now, viewer, places[:half])
            self._check_twins(now, viewer, places[half:])

    def _compare(self, now, referee, viewers):
        """Compare all that the library and the spec show after a step, and all that they hold."""
        state = now.state
        _require_same("the turn", as_json(GAME.turn(state)), referee.turn())
        _require_same("the outcome", as_json(GAME.outcome(state)), referee.outcome())
        _require_same(
            "the table", {key: now.table[key] for key in _CARDS}, _cards(referee.reveal())
        )
        for viewer in viewers:
            _require_same("events", to_json(now.events(viewer)), referee.events(viewer))
            _require_same("a view", _view_as_json(now.view(viewer)), referee.view(viewer))
            if viewer is not None:
                _require_same("the legal steps", now.legal(viewer), referee.legal(viewer))
        if theirs := referee.chance():
            ours = GAME.chance(state)
            drawn = {"bag": sorted(ours.bag), "count": ours.count, "replace": ours.replace}
            _require_same("chance's bag", drawn, theirs | {"bag": sorted(theirs["bag"])})
        _compare_refusals(now, referee)
        if not state.outcome:
            made = map(all_that_is_held, referees_at(state, self._by_lot))
            if all_that_is_held(referee) not in made:
                raise _Fails("the library and the spec differ on the next state")


_CARDS = ("hands", "field", "sealed")  # all that the all-seeing view adds to a viewer's


def _cards(table):
    return {key: table[key] for key in _CARDS}


def _view_as_json(view):
    """Write a view part by part, since most of its parts have been written before."""
    return {name: as_json(part) for name, part in vars(view).items()}


def _compare_refusals(now, referee):
    for step in now.tried:
        clause, _ = now.refusal(step) or (None, None)
        _require_same(f"the answer to '{step}'", clause, referee.refusal(step))


def _require_same(what, ours, theirs):
    if ours != theirs:
        raise _Fails(f"the library and the spec differ on {what}, as {ours} and {theirs},")


def _require(laws, now):
    for law in laws:
        if not holds(law, now):
            raise _Fails(f"{law.id} is broken")
