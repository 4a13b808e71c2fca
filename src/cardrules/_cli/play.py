"""`cardrules play`: set up a new or a saved game, and play it in the terminal."""

import argparse
import secrets
from pathlib import Path

from cardrules import records
from cardrules._cli.arguments import (
    add_difficulty,
    add_game,
    add_game_options,
    add_position,
    given_options,
    options_for,
)
from cardrules._cli.console import prepare_output
from cardrules._cli.record_files import add_encoding, seats_of
from cardrules._cli.saving import SaveFile, save_path_after_resume, saved_settings
from cardrules._cli.terminal_game import TerminalGame
from cardrules._core.checks import within
from cardrules._core.errors import UsageError
from cardrules._core.language import Message
from cardrules._games import GAMES, find_game
from cardrules._table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    parser.add_argument("--seat", metavar="WHO", help="your seat or name (default 0, or as saved)")
    parser.add_argument("--seed", type=int, help="the same seed and moves give the same game")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here after every move")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    add_encoding(parser)
    add_position(parser)
    add_difficulty(parser)
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    seed = secrets.randbits(128) if arguments.seed is None else arguments.seed
    save_path = arguments.save
    resumed = arguments.resume
    seat, difficulty = 0, "normal"
    if save_path and save_path != resumed and save_path.exists():
        raise UsageError(
            Message("{path} exists already. Use --resume to go on with it.", path=save_path)
        )
    if resumed:
        match = records.load(resumed, encoding=arguments.encoding)
        _check_resume(arguments, match[0].game.name)
        table = Table.from_records(match, seed=seed)
        seat, difficulty = saved_settings(resumed) or (seat, difficulty)
        if save_path in (None, resumed):
            save_path = save_path_after_resume(resumed, match)
    elif arguments.game:
        options = options_for(find_game(arguments.game), arguments)
        table = Table(arguments.game, options, seed=seed, position=arguments.position)
    else:
        raise UsageError(
            Message("Name a game ({games}), or --resume one.", games=" / ".join(GAMES))
        )
    if arguments.seat is not None:
        [named_seat] = seats_of(table.records[-1:], arguments.seat)  # in the game being played
        seat = named_seat or 0
    within("--seat", seat, 0, table.options.players - 1)
    prepare_output(arguments.save)
    save_file = SaveFile(save_path, seat, arguments.difficulty or difficulty)
    TerminalGame(table, arguments.lang, seed, save_file).run()
    return 0


def _check_resume(arguments: argparse.Namespace, saved_game: str) -> None:
    """Refuse the arguments that a saved game has settled already."""
    if arguments.game not in (None, saved_game) or given_options(arguments):
        raise UsageError(
            Message(
                "{resumed} is a game of {name}, with its own options.",
                resumed=arguments.resume,
                name=saved_game,
            )
        )
    if arguments.position is not None:
        raise UsageError(Message("Give --position or --resume, not both."))
