"""cardrules play"""

import argparse
import secrets
from pathlib import Path

from cardrules import records
from cardrules._cli.arguments import (
    add_difficulty,
    add_game,
    add_game_options,
    given_options,
    options_for,
)
from cardrules._cli.saving import Keeper, safe_to_rewrite, unused
from cardrules._cli.sitting import Sitting
from cardrules._core.checks import within
from cardrules._core.errors import UsageError
from cardrules._core.registry import GAMES
from cardrules._table import Table

SUMMARY = "play against the computer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    parser.add_argument("--seat", type=int, default=0, metavar="N", help="your seat (default 0)")
    parser.add_argument("--seed", type=int, help="the same seed and moves give the same game")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here after every move")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    add_difficulty(parser)
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    seed = secrets.randbits(128) if arguments.seed is None else arguments.seed
    path = arguments.save
    if path and path != arguments.resume and path.exists():
        raise UsageError(f"{path} exists already. Use --resume to go on with it.")
    if arguments.resume:
        match = records.load(arguments.resume)
        if arguments.game not in (None, match[0].game.name) or given_options(arguments):
            raise UsageError(
                f"{arguments.resume} is a game of {match[0].game.name}, with its own options."
            )
        table = Table.from_records(match, seed=seed)
        if path in (None, arguments.resume):
            path = arguments.resume
            path = (
                path if safe_to_rewrite(path, match) else unused(path) if path.is_file() else None
            )
    elif arguments.game:
        table = Table(arguments.game, options_for(GAMES[arguments.game], arguments), seed=seed)
    else:
        raise UsageError(f"Name a game ({' or '.join(GAMES)}), or --resume one.")
    seat = within("--seat", arguments.seat, 0, table.options.players - 1)
    Sitting(table, seat, arguments.lang, seed, arguments.difficulty, Keeper(path)).run()
    return 0
