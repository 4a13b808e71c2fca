"""cardrules engine"""

import argparse
import io
import sys

from cardrules._cli.collecting import collect_seldom
from cardrules.testing._server import library_server

SUMMARY = "serve the conformance protocol on standard input and output"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    collect_seldom()
    for reply in library_server().serve(sys.stdin):
        print(reply, flush=True)
    return 0
