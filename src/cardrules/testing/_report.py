"""A suite's results, for people and as JUnit XML."""

import json
from collections.abc import Iterator, Sequence
from textwrap import indent
from xml.etree import ElementTree

from cardrules._core.errors import IllegalAction
from cardrules._core.text import escaped
from cardrules._core.version import __version__
from cardrules._games import find_game
from cardrules.records import Record, dumps
from cardrules.testing._client import EngineClient
from cardrules.testing._faults import Fault
from cardrules.testing._observation import REFUSALS, SIGHT
from cardrules.testing._suite import Suite, Test
from cardrules_spec import RULES_VERSION

#: What a result must give to be cited.
VERSIONS = {"library_version": __version__, "rules_version": RULES_VERSION}
_LEVELS = {REFUSALS: "refusals (level 2)", SIGHT: "views and events (level 3)"}


def failure_lines(fault: Fault, record: str) -> Iterator[str]:
    """Yield the lines that tell of one fault. `record` is its failure, as text."""
    yield f"FAILED {fault.headline}. Read it with: cardrules rules {fault.game} {fault.clause}"
    yield indent(record, "    ")


def verdict_lines(suite: Suite, verdicts: dict[str, dict[str, str]]) -> Iterator[str]:
    """Yield each game's verdicts on its clauses, and what was left out."""
    for game in suite.filters.games:
        if game not in suite.claims:
            yield f"Left out: {game}, which the engine does not have.\n"
        elif any(test.game == game for test in suite.tests):  # or the filters chose nothing of it
            yield f"{game}, at level {suite.claims[game].level}"
            yield from (f"  {clause:<24}{verdict}" for clause, verdict in verdicts[game].items())
            yield from (f"  Left out: {what}." for what in _left_out(suite, game))
            yield ""


def total_lines(suite: Suite) -> Iterator[str]:
    """Yield the versions, and then the counts of the tests."""
    ran = [test for test in suite.tests if test.check]
    failed = sum(bool(test.difference) for test in ran)
    known = sum(test.is_known_to_fail for test in ran)
    if unexamined := sum(bool(test.difference and not test.fault) for test in ran):
        yield f"{unexamined} more failure(s) have other causes. Mend those above, and run again."
    counts = [f"{len(ran) - failed} passed", f"{failed - known} failed"]
    if known:
        counts.append(f"{known} known to fail")
    counts.append(f"{len(suite.tests) - len(ran)} left out")
    yield f"Tested by cardrules {__version__}, against rules version {RULES_VERSION}."
    yield f"{escaped(suite.engine)}: {', '.join(counts)} (seed {suite.filters.seed})"


def _left_out(suite: Suite, game: str) -> Iterator[str]:
    """Name the levels, referee's steps and options that were not tested."""
    rules, claim = find_game(game).rules, suite.claims[game]
    yield from (what for level, what in _LEVELS.items() if level > claim.level)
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


def describe_failures_so_far(tests: Sequence[Test]) -> str:
    """Write the shortest failure that an engine had shown before it broke down, if any."""
    failures = [test.difference for test in tests if test.difference]
    if not failures:
        return ""
    shortest = min(failures, key=lambda each: len(each.record.steps))
    record = indent(shortest.as_record().rstrip(), "    ")
    return f"\nBefore that, {len(failures)} case(s) had failed. The shortest is:\n{record}"


def junit(tests: Sequence[Test], broken: str | None = None) -> bytes:
    """Write the results as JUnit XML. `broken` says how the engine broke down, if it did."""
    root = ElementTree.Element("testsuites")
    group = ElementTree.SubElement(root, "testsuite", name="cardrules conform")
    properties = ElementTree.SubElement(group, "properties")
    for name, value in VERSIONS.items():
        ElementTree.SubElement(properties, "property", name=name, value=str(value))
    if broken:
        case = ElementTree.SubElement(group, "testcase", classname="protocol", name="protocol")
        lines = list(map(escaped, broken.split("\n")))
        ElementTree.SubElement(case, "error", message=lines[0]).text = "\n".join(lines)
    for test in tests:
        kind = f"{test.game}.{test.kind}"
        case = ElementTree.SubElement(group, "testcase", classname=kind, name=test.name)
        fault = test.fault
        if fault and fault.excuse:
            ElementTree.SubElement(case, "skipped", message=f"known: {fault.excuse}")
        elif test.difference:
            message = fault.headline if fault else "not examined"
            failure = ElementTree.SubElement(case, "failure", message=message)
            failure.text = test.difference.as_record(fault.suspects.clauses if fault else ())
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
