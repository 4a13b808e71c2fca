"""cardrules engine"""

import argparse
import sys

from cardrules._conformance.server import library_server

SUMMARY = "serve the conformance protocol on standard input and output"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    for reply in library_server().serve(sys.stdin):
        print(reply, flush=True)
    return 0
