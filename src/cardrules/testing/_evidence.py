"""What the spec says of a game that an engine has passed or failed: which clauses were at work."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain

from attrs import frozen

from cardrules._core.json_writing import to_json
from cardrules.records import Record
from cardrules.testing._cases import fixed_cases, record_of
from cardrules.testing._comparing import Difference
from cardrules.testing._facts import lowest_level
from cardrules.testing._observation import PLAY, REFUSALS, SIGHT
from cardrules_spec import RULEBOOKS, Malformed, Referee, general
from cardrules_spec.at_work import following
from cardrules_spec.clauses import clauses_in

#: These are asked about every step, so they count only where they refuse one.
_ON_TAKING_TURNS = frozenset(clause.id for clause in clauses_in(general))
_SIGHT = "hand.sight"  # what each game calls its clause on who sees what

#: The clauses that ran in one step: a list for each event, and then one for the rest.
_Work = list[list[str]]


@frozen
class Evidence:
    """The clauses that were at work in a game. If it failed, only those that could be the cause."""

    in_game: tuple[str, ...]  # they ran at some point, and the latest is first
    in_effect: frozenset[str]  # they also took effect
    at_difference: frozenset[str] = frozenset()  # they decided the very thing that differs
    refusing: str | None = None  # the step that differs: in the rules, or else in the engine


def evidence_of_pass(record: Record) -> Evidence:
    """Play a game in the spec, and say which clauses were at work."""
    return _play(record)[0]


def evidence_of(difference: Difference) -> Evidence:
    """Play a failing game in the spec, and say which clauses it points at."""
    if difference.path[0] == "secrets":  # all that it shows is right, but for the order
        return Evidence((_SIGHT,), frozenset(), frozenset([_SIGHT]))
    played, referee, last_work = _play(difference.record)
    deciding, refusal = _deciding(difference, referee, last_work)
    refusing = [each for each in (refusal, difference.refused) if each]
    nearest = _latest_first([*sorted(_engines_clauses(difference)), *deciding])
    able = _able_to_cause(difference)
    at_difference = [*refusing, *(each for each in nearest if each in able)]
    in_game = dict.fromkeys([*at_difference, *(each for each in played.in_game if each in able)])
    refuser = refusal or difference.refused
    return Evidence(tuple(in_game), played.in_effect, frozenset(at_difference), refuser)


def _able_to_cause(difference: Difference) -> frozenset[str]:
    """Give the clauses whose fault could show as this kind of difference.

    One that only shows cards cannot change play, and one that only refuses can change only answers.
    """
    level = {"answer": REFUSALS, "events": SIGHT, "views": SIGHT}.get(difference.path[0], PLAY)
    return _first_showing_at(difference.record.options.game, level)


@cache
def _first_showing_at(game: str, level: int) -> frozenset[str]:
    """Give the clauses that can change play, and those that first show at this level."""
    clauses = RULEBOOKS[game].clauses.values()
    return frozenset(each.id for each in clauses if lowest_level(each) in (PLAY, level))


def _play(record: Record) -> tuple[Evidence, Referee, _Work]:
    """Play a game in the spec. Give its evidence, its referee, and the work of its last step."""
    ran: list[str] = []
    in_effect: set[str] = set()
    for referee, work in _replay(record):
        ran += chain(*work)
        in_effect |= referee.took_effect
    return Evidence(_latest_first(ran), frozenset(in_effect)), referee, work


def _latest_first(ran: list[str]) -> tuple[str, ...]:
    """List each of the game's own clauses among these once, from the last to run."""
    return tuple(each for each in dict.fromkeys(reversed(ran)) if each not in _ON_TAKING_TURNS)


def _replay(record: Record) -> Iterator[tuple[Referee, _Work]]:
    """Play a game in the spec. Yield the referee and its work, at the start and after each step."""
    with following() as work:
        referee = Referee(RULEBOOKS[record.options.game], **to_json(record.options))
    yield referee, work
    for action in record.steps:
        with following() as work:
            referee.play(str(action))
        yield referee, work


def _deciding(
    difference: Difference, referee: Referee, work: _Work
) -> tuple[list[str], str | None]:
    """List the clauses that decide what differs, in order. Give any that refuses it, if a step.

    `referee` stands at the end of the failing game, and `work` is that of its last step.
    """
    asking = [referee.question.clause] if referee.question.clause else []
    if step := difference.step:
        refusal = None
        with following() as judging, suppress(Malformed):
            refusal = referee.refusal(step)
        return judging[0] if refusal else asking + judging[0], refusal
    match difference.path:
        case ("events", _, number, *_) if number.isdigit() and int(number) < len(work):
            return work[int(number)], None  # the events before this one were right
        case ("views", *_):
            with following() as looking:
                referee.view(0)
            return [*chain(*work, *looking)], None
    return [*asking, *chain(*work)], None


def _engines_clauses(difference: Difference) -> set[str]:
    """Give the clauses that the engine seems to follow, going by what it did instead."""
    game = difference.record.options.game
    actual = difference.actual
    if not isinstance(actual, dict):
        return set()
    match difference.path:
        case ("outcome",):
            return {str(actual.get("reason"))} & RULEBOOKS[game].clauses.keys()
        case ("turn",):
            return _sources(game).get(f"{actual.get('kind')} {actual.get('asks')}", set())
        case ("events", *_):
            return _sources(game).get(str(actual.get("type")), set())
    return set()


@cache
def _sources(game: str) -> dict[str, set[str]]:
    """Give the clauses that tell of each type of event, and that put each kind of question.

    They are read off the worked examples.
    """
    sources: dict[str, set[str]] = {}
    for case in fixed_cases(game, "example"):
        for referee, work in _replay(record_of(case)):
            for event, clauses in zip(referee.events(None), work, strict=False):
                sources.setdefault(event["type"], set()).update(clauses[-1:])
            question = referee.question
            if question.clause:
                sources.setdefault(f"{question.kind} {question.asks}", set()).add(question.clause)
    return sources
