"""`cardrules engine`: be the library's own engine for `conform`, on standard input and output."""

import argparse
import io
import sys

from cardrules._cli.process import collect_seldom
from cardrules.testing._server import library_server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add nothing, since this command has no arguments."""


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # skips a byte order mark
    collect_seldom()
    for reply in library_server().serve(sys.stdin):
        print(reply, flush=True)
    return 0
