"""Arguments that several commands share."""

import argparse
import gettext
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardrules import records
from cardrules._core.card_game import AnyGame
from cardrules._core.errors import IllegalAction, NotationError, UsageError, cited
from cardrules._core.language import DOMAIN, LOCALE, Message, joined
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules._narration.games import words_of
from cardrules.bots._names import DIFFICULTIES
from cardrules.records._files import bytes_of
from cardrules.records._matches import seat_in
from cardrules.records._names import player_meant
from cardrules.records._reading import read
from cardrules.records._seen import playable

#: argparse asks gettext for these. They stand here so that our catalogue has them.
ARGPARSE_SAYS = (
    Message("usage: "),
    Message("%(prog)s: error: %(message)s\n"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
    Message("invalid %(type)s value: %(value)r"),
    Message("expected one argument"),
    Message("unrecognized arguments: %s"),
    Message("the following arguments are required: %s"),
)
_OUT_OF_RANGE = Message("must be at least {low}, and below a billion")


def language_in(words: Sequence[str]) -> str:
    """Known before parsing, so that a mistake in the arguments can be told in it."""
    asked = re.findall(r"--lang[ =](en|ja)\b", " ".join(words))
    return str(asked[-1]) if asked else "en"


@contextmanager
def argparse_speaking(lang: str) -> Iterator[None]:
    """argparse uses gettext's global domain and the environment, so both are put back after."""
    domain = gettext.textdomain()
    language = os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, LOCALE)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = lang
    try:
        yield
    finally:
        gettext.textdomain(domain)
        del os.environ["LANGUAGE"]
        if language is not None:
            os.environ["LANGUAGE"] = language


class Parser(argparse.ArgumentParser):
    #: Called only if this command is run, since its flags may need every game.
    add_arguments: Callable[[argparse.ArgumentParser], None] | None = None

    def parse_known_args(self, *arguments: Any, **keywords: Any) -> Any:
        if self.add_arguments:
            self.add_arguments(self)
            self.add_arguments = None
        return super().parse_known_args(*arguments, **keywords)


def at_least(low: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) < 10**9:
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
    added = set()
    for game in map(find_game, GAMES):
        group = parser.add_argument_group(f"options of {game.name}")
        for name in game.rules.option_names:
            default = getattr(game.options(), name)
            kind: dict[str, Any] = {"type": int, "metavar": "N"}
            if isinstance(default, bool):
                kind = {"action": argparse.BooleanOptionalAction if default else "store_true"}
            if name not in added:
                text = str(words_of(game).options[name])
                if default:
                    text += f" (default {'on' if default is True else default})"
                group.add_argument(
                    _flag(name), dest=f"option {name}", help=text, default=None, **kind
                )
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
    given = given_options(arguments)
    usual = game.options()
    for name, value in given.items():
        if name not in game.rules.option_names and getattr(usual, name, None) != value:
            raise UsageError(
                Message("{flag} is not an option of {name}.", flag=_flag(name), name=game.name)
            )
    text = getattr(arguments, "position", None)
    try:
        position = None if text is None else game.rules.read_position(text)
        options: Options = game.options_for(position, **given)
        if position:
            game.apply(game.start(options), position)
    except (NotationError, IllegalAction) as error:
        raise UsageError(joined("--position: ", cited(error))) from None
    return options


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="the record's, if not UTF-8: as in shift_jis"
    )


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    add_encoding(parser)


class Opened(NamedTuple):
    """A record file, and whose eyes to see it through."""

    #: For a record from one seat, games that look the same to it. Show no more of them than that.
    match: list[records.Record]
    seats: list[int | None] | None  # in each game, if there is one player to follow
    is_whole: bool


def read_record(arguments: argparse.Namespace, *, needs_seat: bool = False) -> Opened:
    if arguments.file == "-":
        found = read(sys.stdin.buffer.read(records.MAX_BYTES + 1), "<stdin>", arguments.encoding)
    else:
        found = read(bytes_of(arguments.file), arguments.file, arguments.encoding)
    match = [playable(each) for each in found]
    asked = None if arguments.seat is None else seats_of(match, arguments.seat)
    own: list[int | None] = [each.seat for each in found if isinstance(each, records.SeatRecord)]
    if own and asked not in (None, own):
        raise UsageError(Message("This record holds only what seat {seat} saw.", seat=own[0]))
    if needs_seat and not (own or asked):
        raise UsageError(Message("This is a whole record, so say whose moves with --seat."))
    return Opened(match, own or asked, is_whole=not own)


def seats_of(match: Sequence[records.Record], who: str) -> list[int | None]:
    """Say where one player sits in each game. `who` is a name, or a seat of the first game."""
    seatings = [record.names for record in match]
    game, seat = player_meant(who, seatings, match[0].options.players, "--seat")
    return [seat_in(other, match[game], seat) for other in match]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
