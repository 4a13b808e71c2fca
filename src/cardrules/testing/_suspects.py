"""From what differs to the clauses that may be at fault."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import frozen

from cardrules._core.card_game import AnyGame
from cardrules._core.errors import CardRulesError
from cardrules._core.json_writing import Json
from cardrules._core.phase import Step
from cardrules._core.values import Event, State
from cardrules._json.reading import from_json
from cardrules.testing._facts import same
from cardrules.testing.games import blame_of
from cardrules_spec import RULEBOOKS

ABSENT = "(missing)"


@frozen
class Suspects:
    game: AnyGame
    before: State
    state: State
    last: Step[State] | None
    in_step: Sequence[str]  # the clauses that took effect in the last step
    earlier: Sequence[str]  # and before it, in order

    def of(
        self, path: list[str], ours: object, theirs: object, truth: Json, seen: Json
    ) -> list[str]:
        """The likeliest first. `path` leads to where our observation and the engine's part."""
        part, viewer, key = (*path, "", "")[:3]
        if part == "views":
            found = self._of_a_field(key)
        elif part == "events" and viewer.isdigit() and key.isdigit():
            found = self._of_an_event(int(viewer), int(key), truth, seen)
        else:
            found = self._of_the_course(truth, seen)
        if (
            part in ("views", "events")
            and _leaks(ours, theirs)
            and not {"outcome", "turn"} & {*path}
        ):
            found.insert(0 if "hands" in path or "field" in path else 1, "hand.sight")
        return found

    def _of_a_field(self, name: str) -> list[str]:
        """One that has just written it, the one that defines it, and the last to have done so."""
        bearing = blame_of(self.game).fields.get(name, ())
        now = [clause for clause in self.in_step if clause in bearing]
        before = [clause for clause in reversed(self.earlier) if clause in bearing]
        return [*now[:1], *bearing[:1], *now[1:2], *before[:1]]

    def _of_an_event(self, viewer: int, number: int, truth: Json, seen: Json) -> list[str]:
        blame = blame_of(self.game)
        ours = self.last.events(None)[number : number + 1] if self.last else ()
        theirs = []
        with suppress(CardRulesError, LookupError, TypeError):
            theirs.append(from_json(self.game, Event, seen["events"][viewer][number]))
        behind = [clause for event in ours for clause in blame.behind(event, self.before)]
        if ours and [*map(type, ours)] == [*map(type, theirs)]:
            if not behind and not self.game.outcome(self.state):
                behind = [
                    self.game.rules.asking_clause(self.before)
                ]  # the event only tells of the answer
            return [*self._reasons(truth, seen), *behind[:2], *self._holders(ours[0]), *behind]
        # One of us has done something that the other has not.
        extra: list[str] = []
        with suppress(LookupError):  # the engine's event may name a seat that is not there
            extra += [clause for event in theirs for clause in blame.behind(event, self.before)]
        course = self._of_the_course(truth, seen) if not same(truth["turn"], seen["turn"]) else []
        return [*self._reasons(truth, seen), *behind[:1], *course[:1], *extra[:1], *course, *behind]

    def _holders(self, event: Event) -> list[str]:
        """An event may only show what an earlier step left wrong, in the field that it reads."""
        bearing = blame_of(self.game).fields.get(blame_of(self.game).reads.get(event.type, ""), ())
        return [clause for clause in reversed(self.earlier) if clause in bearing][:1]

    def _of_the_course(self, truth: Json, seen: Json) -> list[str]:
        """The engine asks another question, or asks it of others."""
        blame = blame_of(self.game)
        found = self._reasons(truth, seen)
        if self.last and not self.game.outcome(self.state):
            found.append(self.game.rules.asking_clause(self.state))
        return [*found, *blame.ordering(self.state), *self.in_step[:1]]

    def _reasons(self, truth: Json, seen: Json) -> list[str]:
        """The clauses under which we and the engine say that the game has ended, if we differ."""
        outcomes = (
            [] if same(truth["outcome"], seen["outcome"]) else [truth["outcome"], seen["outcome"]]
        )
        reasons = [str(each.get("reason")) for each in outcomes if isinstance(each, dict)]
        return [reason for reason in reasons if reason in RULEBOOKS[self.game.name].clauses]


def _leaks(expected: object, actual: object) -> bool:
    """Whether the engine shows something just where it should show nothing."""
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and any(map(_leaks, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return any(_leaks(expected[key], actual.get(key)) for key in expected)
    return expected is None and actual not in (None, ABSENT)
