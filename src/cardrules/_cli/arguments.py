"""Arguments that several commands share: the game, its options, a position and a difficulty."""

import argparse
import gettext
from collections.abc import Callable
from functools import partial

from cardrules._core.card_game import AnyGame
from cardrules._core.errors import IllegalAction, NotationError, UsageError, cited
from cardrules._core.language import Message, joined
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules._narration.games import words_of
from cardrules.bots._names import DIFFICULTIES

_TOO_BIG = 10**9
#: A game's options are kept under this prefix, apart from the command's own arguments.
_OPTION = "option "
_OUT_OF_RANGE = Message("must be at least {low}, and below a billion")


def at_least(low: int) -> Callable[[str], int]:
    """Make an argparse type for a whole number from `low` up."""

    def number(text: str) -> int:
        if not low <= int(text) < _TOO_BIG:
            raise argparse.ArgumentTypeError(gettext.gettext(_OUT_OF_RANGE.english).format(low=low))
        return int(text)

    return number


def add_difficulty(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty",
        choices=list(DIFFICULTIES),
        help="how well the computer plays (default normal)",
    )


def add_game(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        nargs="?" if optional else None,
        choices=list(GAMES),
        help=" or ".join(GAMES),
    )


def add_game_options(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each option of either game."""
    added = set()  # an option that both games have gets one flag
    for game in map(find_game, GAMES):
        group = parser.add_argument_group(f"options of {game.name}")
        for name in game.rules.option_names:
            if name not in added:
                _add_option(group, game, name)
                added.add(name)


def _add_option(group: "argparse._ArgumentGroup", game: AnyGame, name: str) -> None:
    """Add one option's flag. Its value stays `None` unless the flag is given."""
    default = getattr(game.options(), name)
    text = str(words_of(game).options[name])
    if default:
        text += f" (default {'on' if default is True else default})"
    add = partial(group.add_argument, _flag(name), dest=_OPTION + name, help=text, default=None)
    if default is True:
        add(action=argparse.BooleanOptionalAction)
    elif default is False:
        add(action="store_true")
    else:
        add(type=int, metavar="N")


def given_options(arguments: argparse.Namespace) -> dict[str, object]:
    """The game options that were given as flags, by name."""
    return {
        key.removeprefix(_OPTION): value
        for key, value in vars(arguments).items()
        if key.startswith(_OPTION) and value is not None
    }


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--position", metavar="TEXT", help="start from here, not from a deal")


def options_for(
    game: AnyGame, arguments: argparse.Namespace, players: int | None = None
) -> Options:
    """Make the game's options from the flags, and check any `--position` against them.

    The position may set the number of players. So does `players`, if there is no `--players`.
    """
    given = given_options(arguments)
    if players is not None and not given.get("players"):
        given["players"] = players
    usual = game.options()
    for name, value in given.items():
        # A flag may repeat what is fixed, as `--players 2` does for a game that is always for two.
        if name not in game.rules.option_names and getattr(usual, name, None) != value:
            raise UsageError(
                Message("{flag} is not an option of {name}.", flag=_flag(name), name=game.name)
            )
    text = getattr(arguments, "position", None)
    try:
        position = None if text is None else game.rules.read_position(text)
        options: Options = game.options_for(position, **given)
        if position:
            game.apply(game.start(options), position)  # raises if it does not suit the options
    except (NotationError, IllegalAction) as error:
        raise UsageError(joined("--position: ", cited(error))) from None
    return options


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
