"""cardrules replay"""

import argparse
import json
import sys

from cardrules import records
from cardrules._cli.arguments import add_encoding
from cardrules._cli.console import heading
from cardrules._cli.narration import narrate
from cardrules._core.checks import within
from cardrules._core.wire import to_json
from cardrules._games import find_game
from cardrules._parts.words import Voice
from cardrules.records._record import remarks

SUMMARY = "check a record, and tell its story"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--seat", type=int, metavar="N", help="show only what this seat saw")
    parser.add_argument("--json", action="store_true", help="write JSON instead of sentences")
    add_encoding(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.file == "-":
        match = records.loads(
            sys.stdin.buffer.read(records.MAX_BYTES + 1), "<stdin>", encoding=arguments.encoding
        )
    else:
        match = records.load(arguments.file, encoding=arguments.encoding)
    if arguments.seat is not None:
        within("--seat", arguments.seat, 0, min(each.options.players for each in match) - 1)
    if arguments.json:
        print(json.dumps({"games": [_as_json(record, arguments.seat) for record in match]}))
        return 0
    say = Voice(arguments.lang)
    for number, record in enumerate(match, 1):
        title = say(*find_game(record.game).words.title)
        heading(title + say(f", game {number}", f" 第{number}ゲーム") * (len(match) > 1))
        narrate(record, arguments.lang, arguments.seat)
    if match[-1].outcome is None:
        print(say("The record stops here, before the end.", "記録はゲームの途中で終わっています。"))
    return 0


def _as_json(record: records.Record, seat: int | None) -> dict[str, object]:
    game, state, log = record.game, record.game.start(record.options), []
    for step in record.replay():
        state = step.state
        log.append(to_json(step.events(seat)))
    data = {
        "game": game.name,
        "options": to_json(record.options),
        "names": list(record.names),
        **remarks(record),
        "log": log,
        "view": to_json(game.reveal(state) if seat is None else game.view(state, seat)),
        "outcome": to_json(game.outcome(state)),
    }
    return data | {"steps": to_json(record.steps)} if seat is None else data
