"""`cardrules conform`: run the conformance suite on an engine, or export its cases."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from cardrules._cli.arguments import at_least
from cardrules._cli.console import prepare_output, progress
from cardrules._cli.process import collect_seldom
from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules._games import GAMES, find_game
from cardrules.testing import _known_failures as known
from cardrules.testing import _report as report
from cardrules.testing._cases import with_expectations
from cardrules.testing._client import EngineClient
from cardrules.testing._observation import LEVELS
from cardrules.testing._process import EngineError, EngineProcess
from cardrules.testing._server import PROTOCOL
from cardrules.testing._suite import KINDS, WHOLE, Filters, Suite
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
    add("--failures", type=Path, metavar="DIR", help="save a record for each failed clause")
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
    suite = _run_suite(arguments, filters)
    suite.localise()  # settles which clause each failure is blamed on
    now_passing = known.mark(suite, known_failures)
    failures = report.shortest_failures(suite)
    *lines, total = report.summary(suite)
    lines += [f"Now passes, so take it off the known failures: {entry}" for entry in now_passing]
    print(*lines, total, sep="\n", flush=True)
    if arguments.failures:
        for (game, clause), difference in failures.items():
            path = arguments.failures / f"{game}-{clause}.txt"
            path.write_text(difference.as_record(), encoding="utf-8")
    if arguments.junit:
        arguments.junit.write_bytes(report.junit(suite.tests))
    return 1 if failures else 0


def _export(arguments: argparse.Namespace, filters: Filters) -> int:
    """Write the fixed cases as JSON, with what an engine should answer."""
    # The kind "game" is random games, which are not fixed.
    filters = evolve(filters, kinds=[kind for kind in filters.kinds if kind != "game"])
    cases = [case for name in filters.games for case in filters.cases(find_game(name))]
    with arguments.export.open("w", encoding="utf-8") as file:  # a case to a line
        file.write(f'{{"protocol": {PROTOCOL}, "cases": [')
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


def _run_suite(arguments: argparse.Namespace, filters: Filters) -> Suite:
    """Start the engine, and run every case that suits it and the filters."""
    client = None
    try:
        with EngineProcess(arguments.command, arguments.timeout) as process:
            client = EngineClient(process)
            suite = Suite(client, filters)
            tests = suite.plan()
            if not tests:
                raise UsageError("No case suits both these filters and this engine.")
            with progress(len(tests), "case") as bar:
                for test in tests:
                    process.forget_log()  # so that a failure shows only its own case's log
                    suite.run(test)
                    if test.difference:
                        test.difference = evolve(test.difference, log=process.log())
                    bar.update()
    except EngineError as error:
        message = str(error) + (report.describe_last_game(client) if client else "")
        if arguments.junit:
            with suppress(OSError):  # the engine's own error matters more
                arguments.junit.write_bytes(report.junit([], message))
        raise EngineError(message) from None
    return suite
