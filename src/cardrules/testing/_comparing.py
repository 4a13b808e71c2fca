"""Playing a game on an engine and on the library, until they differ."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from attrs import Factory, define, frozen

from cardrules._core.actions import Action, Forfeit, Position
from cardrules._core.errors import IllegalAction, NotationError
from cardrules._core.json_writing import Json
from cardrules._core.phase import Step
from cardrules._core.randomness import generator
from cardrules._core.text import escaped
from cardrules._core.values import Options, State
from cardrules._games import find_game
from cardrules.records import Record, dumps
from cardrules.testing._client import EngineClient
from cardrules.testing._facts import same, unordered
from cardrules.testing._observation import REFUSALS, observe
from cardrules.testing._probes import near_misses
from cardrules.testing._suspects import ABSENT, Suspects
from cardrules.testing.games import blame_of, scenarios_of
from cardrules_spec import RULEBOOKS

_PROBES_WHEN_FAMILIAR = 1  # where every near miss has been tried at such a moment before
_LATE_POSITIONS = 0.1  # the share of steps after which a position is tried, to be refused
_FITS_A_LINE = 70  # characters of JSON


@frozen
class Difference:
    """The first point in a game at which an engine differs from the rules."""

    record: Record  # it ends with the first step after which the engine differs
    clauses: Sequence[str]  # the likeliest first
    what: str
    expected: object
    actual: object
    tried: Action | None = None  # a step that was sent next, and wrongly refused or accepted
    log: str = ""  # what the engine wrote to standard error meanwhile

    @property
    def clause(self) -> str:
        """The clause most likely to be at fault."""
        return self.clauses[0]

    def lines(self) -> list[str]:
        """Describe the difference for a report."""
        steps = self.record.steps
        lines = [f"after step {len(steps)}: {steps[-1]}" if steps else "before the first step"]
        lines += [f"what differs: {self.what}"]
        lines += [f"expected: {_short(self.expected)}", f"actual:   {_short(self.actual)}"]
        others = f" (also at work: {', '.join(self.clauses[1:])})" if self.clauses[1:] else ""
        lines.append(f"clause: {self.clause}{others}")
        return lines + [f"stderr: {escaped(line)}" for line in self.log.splitlines()]

    def as_record(self) -> str:
        """Write the game as a record, with the description in comments at its end."""
        return dumps(self.record) + "".join(f"# {line}\n" for line in self.lines())


class Differs(AssertionError):
    """The failure that a `Comparison` raises, with its `difference`."""

    def __init__(self, difference: Difference) -> None:
        super().__init__(f"The engine differs from the rules.\n\n{difference.as_record()}")
        self.difference = difference


@define
class Tally:
    """What a run has met so far, in one game's cases."""

    checks: Counter[str] = Factory(Counter)  # passed, by clause
    passed: Counter[str] = Factory(Counter)  # the games that passed, by each clause that they used
    cut_short: Counter[str] = Factory(Counter)  # by clause, checks that a failure prevented
    probed: set[object] = Factory(set)  # the kinds of moment at which every probe was tried


class Comparison:
    """One game, played on an engine and on the library side by side.

    Each method raises `Differs` at the first difference. `referee_verbs` names the referee's steps
    that may be tried on the engine.
    """

    def __init__(
        self,
        client: EngineClient,
        options: Options,
        level: int,
        tally: Tally,
        referee_verbs: Sequence[str] = (),
    ) -> None:
        self.client = client
        self.level = level
        self.tally = tally
        self.referee_verbs = referee_verbs
        self.game = find_game(options.game)
        self.blame = blame_of(self.game)
        self.state = self.game.start(options)
        self.before = self.state
        self.steps: list[Action] = []
        self.used = [*self.blame.at_start(options)]  # the clauses that have taken effect, in order
        clauses = [*self.blame.at_start(options), self.game.rules.asking_clause(self.state)]
        self._compare(client.start(options, (), level), None, clauses)
        tally.checks.update(clauses)

    def play(self, action: Action) -> list[str]:
        """Play a legal step on both and compare them. Give the clauses that took effect."""
        step = self.game.step(self.state, action)
        clauses = [*self.blame.in_step(self.state, action, step.state)]
        seen = self.client.step(action)
        if "refused" in seen:
            if str(seen["refused"]) in RULEBOOKS[self.game.name].clauses:
                clauses.insert(0, seen["refused"])
            raise self._differs(clauses, f"the answer to '{action}'", "accepted", seen, action)
        self.before, self.state = self.state, step.state
        self.steps.append(action)
        self._compare(seen, step, clauses)
        self.tally.checks.update(clauses)
        self.used += clauses
        return clauses

    def probe(self, actions: Iterable[Action]) -> None:
        """Send those of these steps that the rules refuse, and check that the engine does too."""
        if self.level < REFUSALS:
            return
        for action in actions:
            if clause := self._refusal(action):
                seen = self.client.step(action)
                if seen.get("refused") != clause:
                    actual = seen if "refused" in seen else "accepted"
                    what = f"the answer to '{action}'"
                    raise self._differs([clause], what, {"refused": clause}, actual, action)
                self.tally.checks[clause] += 1

    def _refusal(self, action: Action) -> str | None:
        """Give the clause by which the library refuses a step now, if it does."""
        try:
            self.game.apply(self.state, action)
        except IllegalAction as refusal:
            return refusal.clause
        return None

    def _compare(self, seen: Json, last: Step[State] | None, clauses: list[str]) -> None:
        """Compare the engine's observation with the library's, part by part."""
        if "refused" in seen:
            raise self._differs(clauses, "the answer to 'start'", "accepted", seen)
        truth = observe(self.game, self.state, last, self.level)
        # What has just happened comes first, since the rest follows from it.
        for part in ("events", "outcome", "turn", "legal", "chance", "views"):
            if part not in truth:
                continue
            expected = unordered(part, truth[part])
            actual = unordered(part, seen[part])
            if same(expected, actual):
                continue
            if part == "legal":
                raise self._legal_differs(expected, actual, clauses)
            what: str = part
            if part in ("events", "views"):
                what, expected, actual = _narrowed(part, expected, actual)
            suspects = Suspects(self.game, self.before, self.state, last, clauses, self.used)
            blamed = suspects.of(what.split("."), expected, actual, truth, seen)
            raise self._differs([*blamed, *clauses], what, expected, actual)

    def _legal_differs(self, expected: list[str], actual: list[str], clauses: list[str]) -> Differs:
        """Make the failure for a step that only one side lists as legal."""
        odd = min(set(expected) ^ set(actual))
        try:
            action = self.game.parse(odd)
        except NotationError:
            cause = [self.game.rules.asking_clause(self.state)]
        else:
            refusal = self._refusal(action)
            after = self.state if refusal else self.game.apply(self.state, action)
            cause = [refusal] if refusal else [*self.blame.in_step(self.state, action, after)]
        what = f"whether {_short(odd)} is legal"
        return self._differs([*cause, *clauses], what, odd in expected, odd in actual)

    def _differs(
        self,
        clauses: list[str],
        what: str,
        expected: object,
        actual: object,
        tried: Action | None = None,
    ) -> Differs:
        record = Record(self.state.options, tuple(self.steps))
        clauses = list(dict.fromkeys(clauses))
        return Differs(Difference(record, clauses, what, expected, actual, tried))


def play_and_probe(comparison: Comparison, action: Action) -> None:
    """Play a step in a comparison, and try wrong steps before and after it."""
    game, before = comparison.game, comparison.state
    rng = generator(len(comparison.steps), str(action), comparison.tally.checks.total())
    if isinstance(action, Position):
        comparison.probe(scenarios_of(game).near_positions(game, action, rng))
    if isinstance(action, Forfeit):
        # An engine that reads only one digit may take the last two for real seats.
        no_such_seats = (before.options.players, action.loser + 10, action.loser * 10 + 10)
        comparison.probe(map(Forfeit, no_such_seats))
    if not comparison.steps:
        _try_near_misses(comparison, rng, ())
    used = comparison.play(action)
    if isinstance(action, Position | Forfeit):
        comparison.probe([action])  # it may not be played twice
    elif "position" in comparison.referee_verbs and rng.random() < _LATE_POSITIONS:
        comparison.probe([scenarios_of(game).position(before.options, rng)])
    _try_near_misses(comparison, rng, used[:1])


def _try_near_misses(comparison: Comparison, rng: Random, last_clause: Sequence[str]) -> None:
    """Try wrong steps: all of them in a situation that is new to the run, and otherwise a few.

    A situation is the phase together with the player count, the game's progress or `last_clause`.
    That holds the first clause of the step just played, and is empty at the start.
    """
    if comparison.level < REFUSALS:
        return
    game = comparison.game
    state = comparison.state
    probed = comparison.tally.probed
    phase = (type(state), type(state.race))
    progress = scenarios_of(game).progress(state)
    situations = {(phase, state.options.players), (phase, *last_clause), (phase, progress)}
    comparison.probe(
        near_misses(game, state, rng, _PROBES_WHEN_FAMILIAR if situations <= probed else None)
    )
    probed |= situations


def first_difference(
    client: EngineClient, record: Record, level: int, tried: Iterable[Action] = ()
) -> Difference | None:
    """Replay a game on the engine, then try these steps, and give any difference."""
    try:
        comparison = Comparison(client, record.options, level, Tally())
        for action in record.steps:
            comparison.play(action)
        comparison.probe(tried)
    except Differs as differs:
        return differs.difference
    return None


def _narrowed(path: str, expected: object, actual: object) -> tuple[str, object, object]:
    """Find the place at which two large values differ, and what each has there.

    `path` names the values, as in `views.0`, and grows by a key at each level.
    """
    is_past_the_viewer = path.count(".") > 1
    if is_past_the_viewer and len(json.dumps(expected)) < _FITS_A_LINE:
        return path, expected, actual
    if isinstance(expected, list) and isinstance(actual, list):
        expected, actual = dict(enumerate(expected)), dict(enumerate(actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected | actual:
            ours = expected.get(key, ABSENT)
            theirs = actual.get(key, ABSENT)
            if not same(ours, theirs):
                printable = json.dumps(str(key))[1:-1][:40]  # the engine's key may be any text
                return _narrowed(f"{path}.{printable}", ours, theirs)
    return path, expected, actual


def _short(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 400 else f"{text[:400]}..."
