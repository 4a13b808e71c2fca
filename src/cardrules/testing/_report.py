"""A suite's results, for people and as JUnit XML."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent
from xml.etree import ElementTree

from cardrules._core.errors import IllegalAction
from cardrules._core.text import escaped
from cardrules._games import find_game
from cardrules.records import Record, dumps
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import Difference
from cardrules.testing._observation import REFUSALS, SIGHT
from cardrules.testing._suite import Suite, Test
from cardrules_spec import RULEBOOKS

_MOST_SHOWN = 5
_LEVELS = {REFUSALS: "refusals (level 2)", SIGHT: "views and events (level 3)"}


def shortest_failures(suite: Suite) -> dict[tuple[str, str], Difference]:
    """Give the shortest failure of each game and clause, the shortest first.

    Known failures are left out.
    """
    failures = [
        (test.game, test.difference) for test in suite.tests if test.difference and not test.known
    ]
    shortest: dict[tuple[str, str], Difference] = {}
    for game, difference in sorted(failures, key=lambda failure: len(failure[1].record.steps)):
        shortest.setdefault((game, difference.clause), difference)
    return shortest


def summary(suite: Suite) -> Iterator[str]:
    """Yield the report's lines: a verdict on each clause, some failures, and then the totals."""
    for game in suite.filters.games:
        if game in suite.claims and not any(test.game == game for test in suite.tests):
            continue  # the filters chose nothing of it
        if game in suite.claims:
            yield f"{game}, at level {suite.level(game)}"
            yield from _by_clause(suite, game)
            yield from (f"  Left out: {what}." for what in _left_out(suite, game))
        else:
            yield f"Left out: {game}, which the engine does not have."
        yield ""
    failures = shortest_failures(suite)
    for (game, clause), difference in list(failures.items())[:_MOST_SHOWN]:
        yield f"FAILED {clause} (read it with: cardrules rules {game} {clause})"
        yield indent(difference.as_record(), "    ")
    if len(failures) > _MOST_SHOWN:
        yield f"{len(failures) - _MOST_SHOWN} more clause(s) failed. --failures DIR saves them all."
    ran = [test for test in suite.tests if test.check]
    failed = sum(bool(test.difference) for test in ran)
    known = sum(test.known for test in ran)
    counts = [f"{len(ran) - failed} passed", f"{failed - known} failed"]
    if known:
        counts.append(f"{known} known to fail")
    counts.append(f"{len(suite.tests) - len(ran)} left out")
    yield f"{escaped(suite.engine)}: {', '.join(counts)} (seed {suite.filters.seed})"


def _by_clause(suite: Suite, game: str) -> Iterator[str]:
    """Yield a line with the verdict on each of a game's clauses."""
    book = RULEBOOKS[game]
    tally = suite.tallies[game]
    tests = [test for test in suite.tests if test.game == game]
    failed = Counter(test.difference.clause for test in tests if test.difference)
    known = {test.difference.clause for test in tests if test.difference and test.known}
    for clause in (*book.clauses, *(law.id for law in book.laws if law.id in failed)):
        own = [test for test in tests if test.clause == clause]
        passed = tally.checks[clause]
        if failed[clause]:
            verdict = f"{'known to fail' if clause in known else 'FAILED'} {failed[clause]} case(s)"
        elif not suite.filters.wants_clause(clause):
            continue
        elif tally.cut_short[clause]:
            verdict = (
                f"unsure: {passed} check(s) ok, {tally.cut_short[clause]} cut short by failures"
            )
        elif passed:
            verdict = f"ok, {passed} check(s)"
        elif not book.clauses[clause].examples:
            verdict = "cannot arise in this game"
        else:
            verdict = "left out" if own and not any(test.check for test in own) else "not reached"
        yield f"  {clause:<24}{verdict}"


def _left_out(suite: Suite, game: str) -> Iterator[str]:
    """Name the levels, referee's steps and options that were not tested."""
    yield from (what for level, what in _LEVELS.items() if level > suite.level(game))
    rules, claim = find_game(game).rules, suite.claims[game]
    for verb in rules.notation.referees:
        if verb not in claim.steps:
            yield f"* {verb}"
    for name in rules.option_names:
        values = {getattr(each, name) for each in rules.every_option}
        lacking = values - {getattr(each, name) for each in claim.options}
        if lacking:
            yield f"{name} = {', '.join(sorted(map(json.dumps, lacking)))}"


def describe_last_game(client: EngineClient) -> str:
    """Write what an engine was playing when it broke down, as a record."""
    if client.options is None:
        return ""
    try:
        text = dumps(Record(client.options, tuple(client.steps)))
    except IllegalAction:  # the last step may be illegal on purpose
        text = dumps(Record(client.options, tuple(client.steps[:-1])))
        text += f"# and then, to be refused: {client.steps[-1]}\n"
    return f"\nIt was playing this:\n{indent(text.rstrip(), '    ')}"


def junit(tests: Sequence[Test], broken: str | None = None) -> bytes:
    """Write the results as JUnit XML. `broken` says how the engine broke down, if it did."""
    root = ElementTree.Element("testsuites")
    group = ElementTree.SubElement(root, "testsuite", name="cardrules conform")
    if broken:
        case = ElementTree.SubElement(group, "testcase", classname="protocol", name="protocol")
        lines = list(map(escaped, broken.split("\n")))
        ElementTree.SubElement(case, "error", message=lines[0]).text = "\n".join(lines)
    for test in tests:
        kind = f"{test.game}.{test.kind}"
        case = ElementTree.SubElement(group, "testcase", classname=kind, name=test.name)
        if test.difference and test.known:
            ElementTree.SubElement(case, "skipped", message=f"known: {test.difference.clause}")
        elif test.difference:
            failure = ElementTree.SubElement(case, "failure", message=test.difference.clause)
            failure.text = test.difference.as_record()
        elif test.check is None:
            ElementTree.SubElement(case, "skipped", message="beyond the engine's level or options")
    for total, tag in (
        ("tests", "testcase"),
        ("failures", "failure"),
        ("errors", "error"),
        ("skipped", "skipped"),
    ):
        group.set(total, str(len(list(group.iter(tag)))))
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml
