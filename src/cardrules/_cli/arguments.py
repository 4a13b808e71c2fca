"""Arguments that several commands share."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from cardrules import records
from cardrules._core.checks import within
from cardrules._core.errors import IllegalAction, NotationError, UsageError, both, joined, reason_of
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules._interfaces.whole_game import AnyGame
from cardrules._interfaces.words import Voice
from cardrules.bots._names import DIFFICULTIES

_ARGPARSE_SAYS = {
    r"argument (.+?): invalid choice: (.+) \(choose from (.+)\)": (
        r"\1 に \2 は使えません。\3 から選んでください。"
    ),
    r"argument (.+?): invalid \w+ value: (.+)": r"\1 には整数を指定してください。\2 は使えません。",
    r"argument (.+?): expected one argument": r"\1 のあとに値を指定してください。",
    r"unrecognized arguments: (.+)": r"\1 という引数はありません。",
    r"the following arguments are required: (.+)": r"\1 を指定してください。",
}


def language_in(words: Sequence[str]) -> str:
    """Known before parsing, so that a mistake in the arguments can be told in it."""
    return ["en", *re.findall(r"--lang[ =](en|ja)\b", " ".join(words))][-1]


class Parser(argparse.ArgumentParser):
    #: Called only if this command is run, since its flags may need every game.
    add_arguments: Callable[[argparse.ArgumentParser], None] | None = None

    say = Voice()

    def error(self, message: str) -> NoReturn:
        for english, japanese in _ARGPARSE_SAYS.items():
            if found := re.fullmatch(english, message):
                super().error(self.say(message, found.expand(japanese)))
        super().error(message)

    def parse_known_args(self, *arguments: Any, **keywords: Any) -> Any:
        if self.add_arguments:
            self.add_arguments(self)
            self.add_arguments = None
        return super().parse_known_args(*arguments, **keywords)


def at_least(low: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) < 10**9:
            raise argparse.ArgumentTypeError(f"must be at least {low}, and below a billion")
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
    added = set()
    for game in map(find_game, GAMES):
        group = parser.add_argument_group(f"options of {game.name}")
        for name in game.rules.option_names:
            default = getattr(game.options(), name)
            kind: dict[str, Any] = {"type": int, "metavar": "N"}
            if isinstance(default, bool):
                kind = {"action": "store_true", "default": None}
            if name not in added:
                text = game.words.options[name][0]
                text += f" (default {default})" if type(default) is int else ""
                group.add_argument(_flag(name), dest=f"option {name}", help=text, **kind)
                added.add(name)


def given_options(arguments: argparse.Namespace) -> dict[str, object]:
    return {
        key.removeprefix("option "): value
        for key, value in vars(arguments).items()
        if key.startswith("option ") and value is not None
    }


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--position", metavar="TEXT", help="start from here, not from a deal")


def options_for(game: AnyGame, arguments: argparse.Namespace) -> Options:
    """Also checks `--position`, which may set the number of players."""
    given, usual = given_options(arguments), game.options()
    for name, value in given.items():
        if name not in game.rules.option_names and getattr(usual, name, None) != value:
            raise UsageError(
                both(
                    f"{_flag(name)} is not an option of {game.name}.",
                    f"{_flag(name)} は {game.name} のオプションではありません。",
                )
            )
    text = getattr(arguments, "position", None)
    try:
        position = None if text is None else game.rules.read_position(text)
        options: Options = game.options_for(position, **given)
        if position:
            game.apply(game.start(options), position)
    except (NotationError, IllegalAction) as error:
        raise UsageError(joined("--position: ", _reason(game, error))) from None
    return options


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="the record's, as in shift_jis")


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    add_encoding(parser)


def read_record(arguments: argparse.Namespace) -> Sequence[records.Record]:
    """Also checks `--seat`."""
    if arguments.file == "-":
        match = records.loads(
            sys.stdin.buffer.read(records.MAX_BYTES + 1), "<stdin>", encoding=arguments.encoding
        )
    else:
        match = records.load(arguments.file, encoding=arguments.encoding)
    if arguments.seat is not None:
        within("--seat", arguments.seat, 0, min(each.options.players for each in match) - 1)
    return match


def _reason(game: AnyGame, error: NotationError | IllegalAction) -> str:
    if isinstance(error, NotationError):
        return reason_of(error)
    return joined(game.words.refusal(error), f" [{error.clause}]")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
