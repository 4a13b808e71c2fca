"""cardrules simulate"""

import argparse
import csv
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from cardrules import records
from cardrules._cli.arguments import add_game, add_game_options, add_position, at_least, options_for
from cardrules._cli.console import prepare_output, progress
from cardrules._cli.workers import Workers
from cardrules._core.errors import UsageError
from cardrules._games import find_game
from cardrules.simulation import GameResult, simulate
from cardrules.simulation._plots import check_plottable

SUMMARY = "play many games between bots, and report on them"
_COLUMNS = ("game", "steps", "first", "ending", "last_move")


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
    add("--csv", type=Path, metavar="FILE", help="write a row for each game")
    add("--plot", type=Path, metavar="FILE", help="save charts as .png, .svg or .pdf")
    add("--record", type=at_least(0), metavar="N", help="only print the record of game N, from 0")
    add_position(parser)
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    game = find_game(arguments.game)
    bots = [name.strip() for name in arguments.bots.split(",")]
    if len(bots) > 1 and "players" in game.rules.option_names and arguments.position is None:
        vars(arguments)["option players"] = vars(arguments)["option players"] or len(bots)
    if any(":" in name or "." in name for name in bots):
        sys.path.append(os.getcwd())
    options = options_for(game, arguments)
    play = partial(
        simulate,
        game,
        bots,
        options=options,
        seed=arguments.seed,
        max_steps=arguments.max_steps,
        position=arguments.position,
    )
    nothing_yet = play(0)  # finds any bad argument before a file is touched
    if nothing_yet.interrupted:
        raise KeyboardInterrupt
    if arguments.record is not None:
        print(records.dumps(nothing_yet.record(arguments.record)), end="")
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
            write_row = _csv_writer(file, bots, options.players)
        bar = stack.enter_context(progress(arguments.games, "game"))

        def on_game(result: GameResult) -> None:
            bar.update()
            if write_row:
                write_row(result)

        report = play(
            arguments.games,
            executor=stack.enter_context(Workers(arguments.jobs)) if arguments.jobs > 1 else None,
            in_flight=4 * arguments.jobs,
            on_game=on_game,
        )
        data = report.to_json()
        print(json.dumps(data) if arguments.json else "\n".join(_lines(data)), flush=True)
    if arguments.plot:
        report.plot(arguments.plot)
    return 130 if report.interrupted else 0


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            ours = ",".join(_COLUMNS).encode()
            if file.read(len(ours)) not in (b"", ours):
                raise UsageError(f"{path} exists, and is not an earlier simulation's CSV.")


def _csv_writer(file: TextIO, bots: list[str], players: int) -> Callable[[GameResult], object]:
    writer = csv.writer(file)
    seats = range(players)
    by_seat = [f"{what}_{seat}" for what in ("bot", "rank") for seat in seats]
    writer.writerow([*_COLUMNS, *by_seat])

    def write(result: GameResult) -> object:
        outcome = result.outcome
        ending, ranks = (outcome.reason, outcome.ranks) if outcome else ("capped", [""] * players)
        start = [result.number, result.steps, result.first, ending, result.last_move]
        return writer.writerow([*start, *(bots[bot] for bot in result.seating), *ranks])

    return write


def _lines(data: dict[str, Any]) -> Iterator[str]:
    def estimate(each: dict[str, float], digits: int = 3) -> str:
        mean = each["score"] if "score" in each else each["mean"]
        return f"{mean:.{digits}f} ({each['low']:.{digits}f} to {each['high']:.{digits}f})"

    def shares(counts: dict[str, int]) -> str:
        return ", ".join(f"{name} {count / data['finished']:.1%}" for name, count in counts.items())

    yield (
        f"{data['game']}, {len(data['seats'])} players: {data['finished']:,} games finished, "
        f"{data['capped']:,} stopped by the step cap"
        + (", then interrupted" if data["interrupted"] else "")
    )
    if not data["finished"]:
        return
    rows = [
        (bot["name"], f"{estimate(bot)}, mean rank {estimate(bot['rank'], 2)}")
        for bot in data["bots"]
    ]
    rows += [(f"seat {seat}", estimate(each)) for seat, each in enumerate(data["seats"])]
    rows += [("first player", estimate(data["first_player"]))]
    yield "\nScores, with 95% intervals. Beating every other seat is 1, and a draw is a half."
    yield from (f"  {name:<{max(len(name) for name, _ in rows)}}  {text}" for name, text in rows)
    yield f"\nSteps in a game: {estimate(data['length'], 1)}"
    yield f"Decided by: {shares(data['endings'])}"
    yield f"Last move: {shares(data['last_moves'])}"
