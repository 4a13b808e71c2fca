"""Playing a game on an engine and on the library, until they differ."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import takewhile

from attrs import evolve, field, frozen

from cardrules._core.actions import Action
from cardrules._core.json_writing import Json
from cardrules._core.phase import Step
from cardrules._core.values import Options, State
from cardrules._games import find_game
from cardrules.records import Record, dumps
from cardrules.testing._client import EngineClient, is_observation
from cardrules.testing._facts import ABSENT, same, unordered
from cardrules.testing._observation import REFUSALS, observe, refusal
from cardrules_spec import RULEBOOKS

#: The parts of an observation. What has just happened comes first, since the rest follows from it.
_PARTS = ("events", "outcome", "turn", "legal", "chance", "views")
_FITS_A_LINE = 70  # characters of JSON


@frozen
class Difference:
    """The first point in a game at which an engine differs from the rules."""

    record: Record  # it ends with the first step after which the engine differs
    #: Where they differ: the keys that lead there in an observation, as in `("views", "0")`, or
    #: "answer", or "secrets". After "legal" comes the step that only one side lists.
    path: tuple[str, ...]
    expected: object = field(hash=False)
    actual: object = field(hash=False)
    tried: Action | None = None  # a step that was sent next, and wrongly refused or accepted
    refused: str | None = None  # the clause by which the engine refuses `step`, if it does

    @property
    def step(self) -> str | None:
        """The step that the rules and the engine judge differently, if that is what differs."""
        if self.path[0] == "legal":
            return self.path[1]
        return str(self.tried) if self.tried else None

    @property
    def what(self) -> str:
        """What differs, in a few words."""
        match self.path:
            case ("answer",):
                return f"the answer to '{self.tried or 'start'}'"
            case ("legal", step):
                return f"whether {_short(step)} is legal"
            case ("secrets", whom):
                return f"what {whom} is shown in two games that differ only in secrets"
        return ".".join(self.path)

    def as_record(self, clauses: Sequence[str] = ()) -> str:
        """Write the game as a record that ends in comments: what differs, and these clauses."""
        steps = self.record.steps
        lines = [
            f"after step {len(steps)}: {steps[-1]}" if steps else "before the first step",
            f"what differs: {self.what}",
            f"expected: {_short(self.expected)}",
            f"actual:   {_short(self.actual)}",
        ]
        if clauses:
            lines.append(f"clause: {', '.join(clauses)}")
        return dumps(self.record) + "".join(f"# {line}\n" for line in lines)


class Differs(Exception):
    """Ends a `Comparison`, with its `difference`."""

    def __init__(self, difference: Difference) -> None:
        self.difference = difference


class Comparison:
    """One game, played on an engine and on the library side by side.

    Each method raises `Differs` at the first difference. The game may start with `steps` that are
    sent all at once, and so compared only at their end.
    """

    def __init__(
        self, client: EngineClient, options: Options, level: int, steps: Sequence[Action] = ()
    ) -> None:
        self.client = client
        self.level = level
        self.game = find_game(options.game)
        self.state = self.game.start(options)
        self.steps = list(steps)
        last = None
        for action in steps:
            last = self.game.step(self.state, action)
            self.state = last.state
        seen = client.start(options, steps, level)
        if not is_observation(seen):
            raise self._differs(("answer",), "accepted", seen)
        self._compare(seen, observe(self.game, self.state, last, level))

    @property
    def record(self) -> Record:
        """The game so far."""
        return Record(self.state.options, tuple(self.steps))

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.game.outcome(self.state) is not None

    def play(self, action: Action) -> Step[State]:
        """Play a legal step on both, and compare them. Give the library's step."""
        step = self.game.step(self.state, action)
        truth = cache(partial(observe, self.game, step.state, step, self.level))
        seen = self.client.step(action, meanwhile=truth)
        if not is_observation(seen):
            raise self._differs(("answer",), "accepted", seen, action)
        self.state = step.state
        self.steps.append(action)
        self._compare(seen, truth())
        return step

    def probe(self, actions: Iterable[Action]) -> set[str]:
        """Send those of these steps that the rules refuse, and check that the engine does too.

        It gives the clauses by which they are refused. At level 1 nothing is sent: the engine has
        shown, by its legal steps, that it allows none of them.
        """
        clauses = set()
        for action in actions:
            clause = refusal(self.game, self.state, action)
            if clause is None:
                continue
            if self.level >= REFUSALS:
                seen = self.client.step(action)
                if seen.get("refused") != clause:
                    actual = "accepted" if is_observation(seen) else seen
                    raise self._differs(("answer",), {"refused": clause}, actual, action)
            clauses.add(clause)
        return clauses

    def _compare(self, seen: Json, truth: Json) -> None:
        """Compare the engine's observation with the library's, part by part."""
        for part in _PARTS:
            if part not in truth:
                continue
            expected = unordered(part, truth[part])
            actual = unordered(part, seen[part])
            if same(expected, actual):
                continue
            if part == "legal":
                raise self._legal_differs(expected, actual)
            if part in ("events", "views"):
                raise self._differs(*_narrowed((part,), expected, actual))
            raise self._differs((part,), expected, actual)

    def _legal_differs(self, expected: list[str], actual: list[str]) -> Differs:
        """Make the failure for a step that only one side lists as legal."""
        odd = min(set(expected) ^ set(actual))
        difference = Difference(self.record, ("legal", odd), odd in expected, odd in actual)
        if odd in expected and self.level >= REFUSALS:  # ask the engine why it lacks this one
            refused = self._known_clause(self.client.step(self.game.parse(odd)))
            difference = evolve(difference, refused=refused)
        return Differs(difference)

    def _known_clause(self, reply: object) -> str | None:
        """Give the clause by which a reply refuses a step, unless the rules have none such."""
        clause = str(reply.get("refused")) if isinstance(reply, dict) else None
        return clause if clause in RULEBOOKS[self.game.name].clauses else None

    def _differs(
        self, path: tuple[str, ...], expected: object, actual: object, tried: Action | None = None
    ) -> Differs:
        refused = self._known_clause(actual)
        return Differs(Difference(self.record, path, expected, actual, tried, refused))


def first_difference(
    client: EngineClient,
    record: Record,
    level: int,
    tried: Action | None = None,
    passed: Record | None = None,
) -> Difference | None:
    """Replay a game on the engine, then try one more step, and give any difference.

    `passed` is a game that the engine has got right up to its last step. The steps that this one
    shares with it are not compared again.
    """
    shared = 0
    if passed and passed.options == record.options:
        pairs = zip(passed.steps[:-1], record.steps, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    try:
        comparison = Comparison(client, record.options, level, record.steps[:shared])
        for action in record.steps[shared:]:
            comparison.play(action)
        if tried and refusal(comparison.game, comparison.state, tried):
            comparison.probe([tried])
        elif tried:
            comparison.play(tried)
    except Differs as differs:
        return differs.difference
    return None


def _narrowed(
    path: tuple[str, ...], expected: object, actual: object
) -> tuple[tuple[str, ...], object, object]:
    """Find the place at which two large values differ, and what each has there.

    `path` leads to the values, and grows by a key at each level.
    """
    is_past_the_viewer = len(path) > 2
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
                return _narrowed((*path, printable), ours, theirs)
    return path, expected, actual


def _short(value: object) -> str:
    """Write a value as JSON on one line, cut short if it is long."""
    text = json.dumps(value)
    return text if len(text) <= 400 else f"{text[:400]}..."
