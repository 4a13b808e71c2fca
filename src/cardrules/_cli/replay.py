"""cardrules replay"""

import argparse
import json

from cardrules import records
from cardrules._cli.arguments import add_record, read_record
from cardrules._cli.console import heading
from cardrules._cli.narration import narrate, title_of
from cardrules._core.language import Voice
from cardrules._core.wire import to_json
from cardrules._games import find_game
from cardrules.records._record import remarks

SUMMARY = "check a record, and tell its story"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--seat", type=int, metavar="N", help="show only what this seat saw")
    parser.add_argument("--json", action="store_true", help="write JSON instead of sentences")


def run(arguments: argparse.Namespace) -> int:
    match = read_record(arguments)
    if arguments.json:
        print(json.dumps({"games": [_as_json(record, arguments.seat) for record in match]}))
        return 0
    say = Voice(arguments.lang)
    for number, record in enumerate(match):
        heading(title_of(match, number, say))
        narrate(record, arguments.lang, arguments.seat)
    if match[-1].outcome is None:
        print(say("The record stops here, before the end."))
    return 0


def _as_json(record: records.Record, seat: int | None) -> dict[str, object]:
    game = find_game(record.game)
    state = record.game.start(record.options)
    log = []
    for step in record.replay():
        state = step.state
        log.append(to_json(step.events(seat)))
    data = {
        "game": game.name,
        "options": to_json(record.options),
        "names": list(record.names),
        **remarks(record),
        "log": log,
        "view": to_json(game.seen_by(state, seat)),
        "outcome": to_json(game.outcome(state)),
    }
    return data | {"steps": to_json(record.steps)} if seat is None else data
