"""The command line."""

import argparse
import os
import sys
from collections.abc import Sequence

from cardrules._cli import conform, demo, engine, play, replay, rules, simulate
from cardrules._cli.arguments import Parser
from cardrules._cli.console import complain, prepare_streams
from cardrules._core.errors import CardRulesError, UsageError
from cardrules._core.words import LANGUAGES

COMMANDS = (demo, play, replay, rules, simulate, conform, engine)
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"cardrules {version('cardrules')}")
        parser.exit()


def parser() -> argparse.ArgumentParser:
    top = Parser(prog="cardrules", description="Play, replay and look up two Japanese card games.")
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    top.add_argument("--lang", choices=LANGUAGES, default="en", help="the games' language")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY)
        command.add_argument(
            "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help="the games' language"
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        try:
            arguments = parser().parse_args(argv)
            code: int = arguments.run(arguments)
            return code
        finally:
            sys.stdout.flush()
    except CardRulesError as error:
        complain(error)
        return MISUSED if isinstance(error, UsageError) else FAILED
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        return FAILED
