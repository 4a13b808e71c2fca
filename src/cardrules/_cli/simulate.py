"""`cardrules simulate`: play many games between bots, and print the report as text or JSON."""

import argparse
import csv
import json
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TextIO

from cardrules import records
from cardrules._cli import INTERRUPTED
from cardrules._cli.arguments import add_game, add_game_options, add_position, at_least, options_for
from cardrules._cli.console import output_diverted, prepare_output, print_record, progress
from cardrules._cli.simulation_report import report_lines
from cardrules._cli.workers import Workers
from cardrules._core.errors import UsageError
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules.simulation import GameResult, simulate
from cardrules.simulation._plots import check_plottable
from cardrules.simulation.games import ROUNDS

_COLUMNS = ("game", "steps", "first", "ending", "last_move")
_BATCHES_PER_WORKER = 4  # sent ahead, so that no worker waits for its next


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add(
        "--bots",
        default="greedy",
        metavar="A,B",
        help="random, greedy, search, easy, normal, hard or module:Class; one for each seat, or "
        "the last fills the rest (default greedy). Without --players, two or more set the number",
    )
    add("--games", type=at_least(1), default=1000, metavar="N", help="how many (default 1000)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same results")
    add("--jobs", type=at_least(1), default=1, metavar="J", help="worker processes (default 1)")
    add("--max-steps", type=at_least(1), default=2000, metavar="N", help="the cap (default 2000)")
    add("--json", action="store_true", help="write the report as JSON")
    add("--clauses", action="store_true", help="also say how often each clause took effect")
    add("--csv", type=Path, metavar="FILE", help="write a row for each game")
    add("--plot", type=Path, metavar="FILE", help="save charts as .png, .svg or .pdf")
    add("--record", type=at_least(0), metavar="N", help="only print the record of game N, from 0")
    add_position(parser)
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    game = find_game(arguments.game)
    bots = [name.strip() for name in arguments.bots.split(",")]
    bots_set_players = (
        len(bots) > 1 and "players" in game.rules.option_names and arguments.position is None
    )
    if any(":" in name or "." in name for name in bots):
        sys.path.append(os.getcwd())  # where a user's own bot is likely to be
    options = options_for(game, arguments, players=len(bots) if bots_set_players else None)
    play = partial(
        simulate,
        game,
        bots,
        options=options,
        seed=arguments.seed,
        max_steps=arguments.max_steps,
        position=arguments.position,
        clauses=arguments.clauses,
    )
    with output_diverted():
        empty_report = play(0)  # finds any bad argument before a file is touched
    if empty_report.interrupted:  # `simulate` catches Ctrl-C
        raise KeyboardInterrupt
    if arguments.record is not None:
        with output_diverted():
            record = empty_report.record(arguments.record)
        print_record(records.dumps(record))
        return 0
    if arguments.plot:
        check_plottable(arguments.plot)
    if arguments.csv:
        _check_replaceable(arguments.csv)

    prepare_output(arguments.plot)
    prepare_output(arguments.csv)
    with ExitStack() as stack:
        write_row = None
        if arguments.csv:
            file = stack.enter_context(arguments.csv.open("w", newline="", encoding="utf-8"))
            write_row = _csv_writer(file, bots, options.players, ROUNDS[game.name].unit)
        bar = stack.enter_context(progress(arguments.games, "game"))

        def on_game(result: GameResult) -> None:
            bar.update()
            if write_row:
                write_row(result)

        in_flight = _BATCHES_PER_WORKER * arguments.jobs
        workers = stack.enter_context(Workers(arguments.jobs)) if arguments.jobs > 1 else None
        with output_diverted():
            report = play(arguments.games, executor=workers, in_flight=in_flight, on_game=on_game)
        data = report.to_json()
        if arguments.json:
            print(json.dumps(data), flush=True)
        else:
            print(*report_lines(data, Voice(arguments.lang)), sep="\n", flush=True)
    if arguments.plot:
        report.plot(arguments.plot)
    return INTERRUPTED if report.interrupted else 0


def _check_replaceable(path: Path) -> None:
    """Refuse to overwrite any file but an empty one, or an earlier simulation's CSV."""
    if path.is_file():
        with path.open("rb") as file:
            header = ",".join(_COLUMNS).encode()
            if file.read(len(header)) not in (b"", header):
                raise UsageError(f"{path} exists, and is not an earlier simulation's CSV.")


def _csv_writer(
    file: TextIO, bots: list[str], players: int, rounds: str
) -> Callable[[GameResult], object]:
    """Write the CSV's header, and give a function that writes one game's row.

    `rounds` heads the last column: it is what this game calls its rounds.
    """
    writer = csv.writer(file)
    seats = range(players)
    by_seat = [f"{what}_{seat}" for what in ("bot", "rank") for seat in seats]
    writer.writerow([*_COLUMNS, *by_seat, rounds])

    def write(result: GameResult) -> object:
        outcome = result.outcome
        ending, ranks = (outcome.reason, outcome.ranks) if outcome else ("capped", [""] * players)
        start = [result.number, result.steps, result.first, ending, result.last_move]
        return writer.writerow(
            [*start, *(bots[bot] for bot in result.seating), *ranks, result.rounds]
        )

    return write
