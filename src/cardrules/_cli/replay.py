"""cardrules replay"""

import argparse
import json

from cardrules import records
from cardrules._cli.arguments import add_record, read_record, seats_of
from cardrules._cli.console import heading
from cardrules._cli.narration import narrate, title_of
from cardrules._core.language import Voice
from cardrules._core.text import paragraph
from cardrules._core.wire import to_json
from cardrules._games import find_game
from cardrules.records._record import remarks

SUMMARY = "check a record, and tell its story"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--seat", metavar="WHO", help="only what this name, or first seat, saw")
    parser.add_argument("--json", action="store_true", help="write JSON instead of sentences")


def run(arguments: argparse.Namespace) -> int:
    match = read_record(arguments)
    reveals = arguments.seat is None
    seats = [None] * len(match) if reveals else seats_of(match, arguments.seat)
    if arguments.json:
        games = [_as_json(record, seat, reveals) for record, seat in zip(match, seats, strict=True)]
        print(json.dumps({"games": games}))
        return 0
    say = Voice(arguments.lang)
    for number, record in enumerate(match):
        heading(title_of(match, number, say))
        narrate(record, arguments.lang, seats[number], reveals=reveals)
    if match[-1].outcome is None:
        print(paragraph(say("The record stops here, before the end.")))
    return 0


def _as_json(record: records.Record, seat: int | None, reveals: bool) -> dict[str, object]:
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
        "view": to_json(game.reveal(state) if reveals else game.view(state, seat)),
        "outcome": to_json(game.outcome(state)),
    }
    return data | {"steps": to_json(record.steps)} if reveals else data
