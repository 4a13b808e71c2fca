"""`cardrules demo`: narrate a game between bots, as seat 0 sees it."""

import argparse
import secrets

from cardrules._cli.arguments import (
    add_difficulty,
    add_game,
    add_game_options,
    given_options,
    options_for,
)
from cardrules._cli.narration import introduce, narrate
from cardrules._core.errors import UsageError
from cardrules._core.language import Message, Voice
from cardrules._core.text import paragraph
from cardrules._games import GAMES, find_game
from cardrules.simulation._running import checked_plan

_SEEDS = 10_000  # few, so that the one we print is easy to type


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    parser.add_argument("--seed", type=int, help="the same seed gives the same game")
    add_difficulty(parser)
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.game is None and given_options(arguments):
        raise UsageError(Message("Name the game that these options are for."))
    say = Voice(arguments.lang)
    seed = secrets.randbelow(_SEEDS) if arguments.seed is None else arguments.seed
    names = [arguments.game] if arguments.game else GAMES
    for game in map(find_game, names):
        options = options_for(game, arguments)
        plan = checked_plan(game, [arguments.difficulty or "normal"], options, seed)
        _, record = plan.play(0)
        introduce(game, arguments.lang)
        narrate(record, arguments.lang, seat=0, as_you=True)
    closing = say(
        "That was --seed {seed}. To play yourself: cardrules play {name}",
        seed=seed,
        name=game.name,
    )
    print(paragraph(closing))
    return 0
