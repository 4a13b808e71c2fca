"""The `cardrules` command line.

Each command is a module of the same name, with `add_arguments(parser)` and `run(arguments)`, which
returns the exit status. A module is imported only when its command is chosen, so that no command
waits for what another needs, such as the spec. `main` turns errors into messages and statuses.
"""

import argparse
import os
import sys
from collections.abc import Sequence

from cardrules._cli.console import complain, prepare_streams
from cardrules._cli.parsing import CommandParser, argparse_speaking, language_in
from cardrules._cli.process import Stopped, stopping_on_signals
from cardrules._core.errors import CardRulesError, UsageError, cited
from cardrules._core.language import LANGUAGES, Voice
from cardrules._core.version import __version__

#: Each command's summary, by the name of the command and of its module.
COMMANDS = {
    "demo": "watch the computer play, as seat 0 sees it",
    "play": "play against the computer",
    "replay": "check a record, and tell its story",
    "hint": "give one seat's odds and best moves, where a record stops",
    "review": "find the moves that cost one seat most",
    "rules": "read a game's rules, or find the clause that settles a question",
    "simulate": "play many games between bots, and report on them",
    "serve": "host games for friends, in their browsers",
    "conform": "test an engine, in any language, against the rules",
    "engine": "serve the conformance protocol on standard input and output",
}

# Exit statuses.
FAILED = 1
MISUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def parser() -> argparse.ArgumentParser:
    """Make the parser for the whole command line."""
    about = "Play, replay and look up two Japanese card games."
    # An abbreviation that works today would break when a flag is added.
    top = argparse.ArgumentParser(prog="cardrules", description=about, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"cardrules {__version__}")
    top.add_argument("--lang", choices=LANGUAGES, default="en", help="the games' language")
    commands = top.add_subparsers(metavar="COMMAND", required=True, parser_class=CommandParser)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        # `--lang` may also follow the command. It has no default here, to keep one given before.
        command.add_argument(
            "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help="the games' language"
        )
        command.module_name = f"{__name__}.{name}"
    return top


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    prepare_streams()
    say = Voice(language_in(sys.argv[1:] if argv is None else argv))
    try:
        try:
            with argparse_speaking(say.lang):
                arguments = parser().parse_args(argv)
            with stopping_on_signals():
                code: int = arguments.run(arguments)
            return code
        finally:
            sys.stdout.flush()  # now, so that a failure to write is handled below
    except CardRulesError as error:
        complain(say(cited(error)))
        return MISUSED if isinstance(error, UsageError) else FAILED
    except Stopped as stopped:
        return stopped.status
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Discard any further output: Python flushes once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        return FAILED
