"""Playing a game on an engine and on the library, until they differ."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from cardrules._core.actions import Action
from cardrules._core.errors import IllegalAction, NotationError
from cardrules._core.step import Step
from cardrules._core.text import inert
from cardrules._core.values import Options, State
from cardrules._games import find_game
from cardrules.records import Record, dumps
from cardrules.testing._client import Client
from cardrules.testing._facts import same, unordered
from cardrules.testing._observation import REFUSALS, Json, observe
from cardrules.testing._suspects import ABSENT, Suspects
from cardrules.testing.games import blame_of
from cardrules_spec import RULEBOOKS


@frozen
class Difference:
    record: Record  # it ends with the first step after which the engine differs
    clauses: Sequence[str]  # the likeliest first
    what: str
    expected: object
    actual: object
    tried: Action | None = None  # a step that was sent next, and wrongly refused or accepted
    log: str = ""  # what the engine wrote to standard error meanwhile

    @property
    def clause(self) -> str:
        return self.clauses[0]

    def lines(self) -> list[str]:
        steps = self.record.steps
        lines = [f"after step {len(steps)}: {steps[-1]}" if steps else "before the first step"]
        lines += [f"what differs: {self.what}"]
        lines += [f"expected: {_short(self.expected)}", f"actual:   {_short(self.actual)}"]
        others = f" (also at work: {', '.join(self.clauses[1:])})" if self.clauses[1:] else ""
        lines.append(f"clause: {self.clause}{others}")
        return lines + [f"stderr: {inert(line)}" for line in self.log.splitlines()]

    def as_record(self) -> str:
        return dumps(self.record) + "".join(f"# {line}\n" for line in self.lines())


class Differs(AssertionError):
    def __init__(self, difference: Difference) -> None:
        super().__init__(f"The engine differs from the rules.\n\n{difference.as_record()}")
        self.difference = difference


@define
class Tally:
    """What a run has met so far, in one game's cases."""

    checks: Counter[str] = Factory(Counter)  # passed, by clause
    passed: Counter[str] = Factory(Counter)  # the games that passed, by each clause that they used
    unmade: Counter[str] = Factory(Counter)  # those that a failure cut short
    probed: set[object] = Factory(set)  # the kinds of moment at which every probe was tried


class Comparison:
    """Each method raises `Differs` at the first difference."""

    def __init__(
        self,
        client: Client,
        options: Options,
        level: int,
        tally: Tally,
        referees: Sequence[str] = (),
    ) -> None:
        self.client = client
        self.level = level
        self.tally = tally
        self.referees = referees
        self.game = find_game(options.game)
        self.blame, self.state = blame_of(self.game), self.game.start(options)
        self.before = self.state
        self.steps: list[Action] = []
        self.used = [*self.blame.at_start(options)]  # the clauses that have taken effect, in order
        clauses = [*self.blame.at_start(options), self.game.rules.asking_clause(self.state)]
        self._compare(client.start(options, (), level), None, clauses)
        tally.checks.update(clauses)

    def play(self, action: Action) -> list[str]:
        """It gives the clauses that took effect."""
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
        """Send those of these steps that must be refused."""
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
        try:
            self.game.apply(self.state, action)
        except IllegalAction as refusal:
            return refusal.clause
        return None

    def _compare(self, seen: Json, last: Step[State] | None, clauses: list[str]) -> None:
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


def first_difference(
    client: Client, record: Record, level: int, tried: Iterable[Action] = ()
) -> Difference | None:
    try:
        comparison = Comparison(client, record.options, level, Tally())
        for action in record.steps:
            comparison.play(action)
        comparison.probe(tried)
    except Differs as differs:
        return differs.difference
    return None


def _narrowed(path: str, expected: object, actual: object) -> tuple[str, object, object]:
    """The place in two large values where they part, and what each has there."""
    if path.count(".") > 1 and len(json.dumps(expected)) < 70:
        return path, expected, actual
    if isinstance(expected, list) and isinstance(actual, list):
        expected, actual = dict(enumerate(expected)), dict(enumerate(actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected | actual:
            ours = expected.get(key, ABSENT)
            theirs = actual.get(key, ABSENT)
            if not same(ours, theirs):
                return _narrowed(f"{path}.{json.dumps(str(key))[1:-1][:40]}", ours, theirs)
    return path, expected, actual


def _short(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 400 else f"{text[:400]}..."
