"""`cardrules simulate`: play many games between bots, and print the report as text or JSON."""

import argparse
import csv
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TextIO

from cardrules import records
from cardrules._cli import INTERRUPTED
from cardrules._cli.arguments import add_game, add_game_options, add_position, at_least, options_for
from cardrules._cli.console import output_diverted, prepare_output, print_record, progress
from cardrules._cli.workers import Workers
from cardrules._core.errors import UsageError
from cardrules._core.json_writing import Json
from cardrules._core.text import escaped, pad, width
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
            print(*_report_lines(data), sep="\n", flush=True)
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


def _report_lines(data: Json) -> Iterator[str]:
    """Lay out a report's JSON as lines of text."""
    yield (
        f"{data['game']}, {len(data['seats'])} players: {data['finished']:,} games finished, "
        f"{data['capped']:,} stopped by the step cap"
        + (", then interrupted" if data["interrupted"] else "")
    )
    if not data["finished"]:
        return
    scores = [
        (
            bot["name"],
            f"{_interval(bot, 'score')}, mean rank {_interval(bot['rank'], 'mean', '.2f')}",
        )
        for bot in data["bots"]
    ]
    scores += [
        (f"seat {seat}", _interval(each, "score")) for seat, each in enumerate(data["seats"])
    ]
    scores.append(("first player", _interval(data["first_player"], "score")))
    yield "\nScores, with 95% intervals. Beating every other seat is 1, and a draw is a half."
    yield from _columns(scores)
    unit = data["rounds"]["unit"].capitalize()
    yield f"\n{unit} in a game: {_interval(data['rounds'], 'mean', '.1f')}"
    yield f"Steps in a game: {_interval(data['length'], 'mean', '.1f')}"
    for title, key in (("Decided by", "ending_shares"), ("Last move", "last_move_shares")):
        yield f"\n{title}:"
        yield from _columns([(name, _share(each)) for name, each in data[key].items()])
    if "clauses" in data:
        yield "\nGames in which each clause took effect, and times in all:"
        clauses = data["clauses"].items()
        yield from _columns([(id_, f"{_share(each)}, {each['times']:,}") for id_, each in clauses])


def _interval(estimate: dict[str, float], key: str, form: str = ".3f") -> str:
    """Format the estimate that is under this key, and its interval."""
    return f"{estimate[key]:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"


def _share(estimate: dict[str, float]) -> str:
    return _interval(estimate, "share", ".1%")


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    widest = max(width(escaped(name)) for name, _ in rows)
    return [f"  {pad(escaped(name), widest)}  {text}" for name, text in rows]
