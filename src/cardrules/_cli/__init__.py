"""The command line."""

import argparse
import os
import sys
from collections.abc import Sequence

from cardrules._cli import conform, demo, engine, hint, play, replay, review, rules, serve, simulate
from cardrules._cli.arguments import Parser, argparse_speaking, language_in
from cardrules._cli.console import complain, prepare_streams
from cardrules._cli.stopping import Stopped, heeding_signals
from cardrules._core.errors import CardRulesError, UsageError, cited
from cardrules._core.language import LANGUAGES, Voice
from cardrules._core.version import __version__

COMMANDS = (demo, play, replay, hint, review, rules, simulate, serve, conform, engine)
FAILED = 1
MISUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def parser() -> argparse.ArgumentParser:
    # An abbreviation that works today would break when a flag is added.
    about = "Play, replay and look up two Japanese card games."
    top = Parser(prog="cardrules", description=about, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"cardrules {__version__}")
    top.add_argument("--lang", choices=LANGUAGES, default="en", help="the games' language")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
        )
        command.add_argument(
            "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help="the games' language"
        )
        command.add_arguments = module.add_arguments
        command.set_defaults(run=module.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    say = Voice(language_in(sys.argv[1:] if argv is None else argv))
    try:
        try:
            with argparse_speaking(say.lang):
                arguments = parser().parse_args(argv)
            with heeding_signals():
                code: int = arguments.run(arguments)
            return code
        finally:
            sys.stdout.flush()
    except CardRulesError as error:
        complain(say(cited(error)))
        return MISUSED if isinstance(error, UsageError) else FAILED
    except Stopped as stopped:
        return stopped.status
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
