"""Print the tables of docs/performance.md, as measured now: python -m tests.benchmarks [NAME]

They need the extra `measure`. Each module's docstring names anything else that it needs.
"""

import argparse
from importlib import import_module

from tests.benchmarks.timing import machine

TITLES = {
    "playouts": "Random playouts",
    "tables": "Tables",
    "hosting": "The server",
    "long_matches": "Long matches",
    "simulating": "Bots and simulation",
    "commands": "Commands",
    "adapters": "Adapters",
    "play_page": "The Play page",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TITLES))
    names = parser.parse_args().names or TITLES
    if unknown := set(names) - TITLES.keys():
        parser.error(f"there is no benchmark called {unknown.pop()}")
    print(f"{machine()}.")
    for name in names:
        print(f"\n## {TITLES[name]}\n\n| What | Result |\n| --- | --- |")
        for what, result in import_module(f"{__package__}.{name}").rows():
            print(f"| {what} | {result} |", flush=True)


if __name__ == "__main__":
    main()
