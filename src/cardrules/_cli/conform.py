"""`cardrules conform`: run the conformance suite on an engine, or export its cases."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from cardrules._cli.arguments import at_least
from cardrules._cli.console import prepare_output, progress
from cardrules._cli.process import collect_seldom
from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules._core.text import escaped
from cardrules._games import GAMES
from cardrules.testing import _known_failures as known
from cardrules.testing import _report as report
from cardrules.testing._cases import FIXED_KINDS, fixed_cases, with_expectations
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import first_difference
from cardrules.testing._faults import Fault
from cardrules.testing._observation import LEVELS
from cardrules.testing._process import EngineError, EngineProcess
from cardrules.testing._server import PROTOCOL
from cardrules.testing._suite import KINDS, WHOLE, Filters, Suite
from cardrules.testing._verdicts import verdicts
from cardrules_spec import RULEBOOKS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    add = parser.add_argument
    usual = Filters()
    add("command", nargs="*", metavar="COMMAND", help="what starts the engine")
    add("--game", action="append", choices=list(GAMES), help="only this game; may be repeated")
    add("--kind", action="append", choices=KINDS, help="only this kind of case; may be repeated")
    add("--clause", action="append", metavar="ID", help="only this clause's cases; * is a wildcard")
    add("--level", type=int, choices=LEVELS, default=usual.level, help="go no higher than this")
    add("--seed", type=int, default=usual.seed, help="for the random games (default 0)")
    add(
        "--games",
        type=at_least(1),
        default=usual.games_per_scenario,
        metavar="N",
        help="random games of each kind (default %(default)s)",
    )
    add(
        "--timeout",
        type=at_least(1),
        default=10,
        metavar="SECONDS",
        help="for each answer (default 10)",
    )
    add("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    add("--failures", type=Path, metavar="DIR", help="save a record for each fault")
    add("--known-failures", type=Path, metavar="FILE", help="clauses that may fail, one to a line")
    add("--export", type=Path, metavar="FILE", help="write the fixed cases as JSON; runs no engine")


def run(arguments: argparse.Namespace) -> int:
    collect_seldom()
    filters = _filters(arguments)
    if bool(arguments.export) == bool(arguments.command):
        raise UsageError("Give either the engine's command after --, or --export FILE.")
    known_failures = known.read(arguments.known_failures) if arguments.known_failures else []
    prepare_output(arguments.export or arguments.junit)
    if arguments.export:
        return _export(arguments, filters)
    prepare_output(arguments.failures, folder=True)
    suite, failures = _run_suite(arguments, filters, known_failures)
    by_game = {game: verdicts(suite, game) for game in suite.claims}
    lines: list[str] = []
    for fault, record in failures:
        lines += report.failure_lines(fault, record)
        if fault.clause in known.listed(known_failures)[fault.game]:
            lines.append("That is a guess, so it is known only if each of its clauses is listed.\n")
    lines += report.verdict_lines(suite, by_game)
    for entry in known.now_passing(known_failures, by_game):
        lines.append(f"Now passes, so take it off the known failures: {entry}")
    print(*lines, *report.total_lines(suite), sep="\n", flush=True)
    if arguments.failures:
        for fault, record in failures:
            path = arguments.failures / f"{fault.game}-{fault.clause}.txt"
            path.write_text(record, encoding="utf-8")
    if arguments.junit:
        arguments.junit.write_bytes(report.junit(suite.tests))
    return 1 if failures else 0


def _export(arguments: argparse.Namespace, filters: Filters) -> int:
    """Write the fixed cases as JSON, with what an engine should answer."""
    cases = [
        case
        for game in filters.games
        for kind in FIXED_KINDS
        if kind in filters.kinds
        for case in filter(filters.wants, fixed_cases(game, kind))
    ]
    head = json.dumps({"protocol": PROTOCOL, **report.VERSIONS}).removesuffix("}")
    with arguments.export.open("w", encoding="utf-8") as file:  # a case to a line
        file.write(f'{head}, "cases": [')
        for number, case in enumerate(cases):
            # Every other kind of case holds its expected answers already.
            full = with_expectations(case, filters.level) if case["kind"] == "tour" else case
            file.write(",\n" if number else "\n")
            file.write(json.dumps(full, separators=(",", ":")))
        file.write("\n]}\n")
    print(f"Wrote {len(cases)} cases.")
    return 0


def _filters(arguments: argparse.Namespace) -> Filters:
    """Turn the flags into the suite's filters, and refuse a `--clause` that matches none."""
    games = tuple(dict.fromkeys(arguments.game or GAMES))
    ids = [clause for name in games for clause in RULEBOOKS[name].clauses]
    for pattern in arguments.clause or ():
        if not any(map(Filters(clauses=[pattern]).wants_clause, ids)):
            raise UsageError(f"No clause matches {quoted(pattern)}.{suggestion(pattern, ids)}")
    # Whole games belong to no one clause, so `--clause` leaves them out unless `--kind` asks.
    left_out = WHOLE if arguments.clause else ()
    kinds = arguments.kind or [kind for kind in KINDS if kind not in left_out]
    clauses = arguments.clause or ["*"]
    return Filters(games, kinds, clauses, arguments.level, arguments.seed, arguments.games)


def _run_suite(
    arguments: argparse.Namespace, filters: Filters, known_failures: list[str]
) -> tuple[Suite, list[tuple[Fault, str]]]:
    """Start the engine, and run every case that suits it and the filters.

    It gives the suite with its results, and each new fault with its record as text.
    """
    suite = None
    try:
        with EngineProcess(arguments.command, arguments.timeout) as process:
            suite = Suite(EngineClient(process), filters)
            tests = suite.plan()
            if not tests:
                raise UsageError("No case suits both these filters and this engine.")
            with progress(len(tests), "case") as bar:
                for test in tests:
                    process.forget_log()  # so that a crash shows only its own case's log
                    test.run()
                    bar.update()
            suite.find_faults(known.listed(known_failures))
            return suite, [(each, _with_log(each, suite, process)) for each in suite.new_faults()]
    except EngineError as error:
        message = str(error)
        if suite:
            message += report.describe_last_game(suite.client)
            message += report.describe_failures_so_far(suite.tests)
        if arguments.junit:
            with suppress(OSError):  # the engine's own error matters more
                arguments.junit.write_bytes(report.junit([], message))
        raise EngineError(message) from None


def _with_log(fault: Fault, suite: Suite, process: EngineProcess) -> str:
    """Play a fault's game once more, and write its record with what the engine logs meanwhile."""
    process.forget_log()
    level = suite.claims[fault.game].level
    first_difference(suite.client, fault.difference.record, level, fault.difference.tried)
    log = "".join(f"# stderr: {escaped(line)}\n" for line in process.log().splitlines())
    return fault.as_record() + log
