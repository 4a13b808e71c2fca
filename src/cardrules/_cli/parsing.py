"""Making argparse speak the user's language, and load only the command that is run."""

import argparse
import gettext
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise
from typing import Any

from cardrules._core.language import DOMAIN, LANGUAGES, LOCALE, Message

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


def language_in(words: Sequence[str]) -> str:
    """Find `--lang` before parsing, so that a mistake in the arguments can be told in it."""
    lang = "en"
    parts = [part for word in words for part in word.split("=", 1)]  # it may be `--lang=ja`
    for flag, value in pairwise(parts):
        if flag == "--lang" and value in LANGUAGES:
            lang = value
    return lang


@contextmanager
def argparse_speaking(lang: str) -> Iterator[None]:
    """Have argparse give its own messages in this language, for a while.

    It uses gettext's global domain and the environment, so both are put back after.
    """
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


class CommandParser(argparse.ArgumentParser):
    """The parser of one command, which imports the command's module only once it is chosen."""

    #: The name of that module, until it is imported.
    module_name: str | None = None

    def parse_known_args(self, *arguments: Any, **keywords: Any) -> Any:
        """Add the command's arguments, and parse. argparse calls this only on the chosen one."""
        if self.module_name:
            module = import_module(self.module_name)
            module.add_arguments(self)
            self.set_defaults(run=module.run)
            self.module_name = None
        return super().parse_known_args(*arguments, **keywords)
