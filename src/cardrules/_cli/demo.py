"""cardrules demo"""

import argparse
import secrets

from cardrules._cli.arguments import add_game, add_game_options, given_options, options_for
from cardrules._cli.narration import introduce, narrate
from cardrules._core.errors import UsageError
from cardrules._core.luck import any_step, generator
from cardrules._core.registry import GAMES
from cardrules._core.words import Voice
from cardrules._table import Table

SUMMARY = "watch the computer play, as seat 0 sees it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    parser.add_argument("--seed", type=int, help="the same seed gives the same game")
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.game is None and given_options(arguments):
        raise UsageError("Name the game that these options are for.")
    seed = secrets.randbelow(10_000) if arguments.seed is None else arguments.seed
    for game in [GAMES[arguments.game]] if arguments.game else GAMES.values():
        table, rng = Table(game, options_for(game, arguments), seed=seed), generator(seed, "demo")
        while table.outcome is None:
            action = any_step(game, table.state, rng)
            assert isinstance(action.seat, int)
            table = table.play(action.seat, action)
        introduce(game, arguments.lang)
        narrate(table.records[0], arguments.lang, 0, as_you=True)
    print(
        Voice(arguments.lang)(
            f"That was --seed {seed}. To play yourself: cardrules play {game.name}",
            f"いまのは --seed {seed} でした。自分で遊ぶには: cardrules play {game.name} --lang ja",
        )
    )
    return 0
