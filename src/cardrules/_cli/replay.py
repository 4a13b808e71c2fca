"""`cardrules replay`: check a record, and print it as a story, as JSON, or as one seat's record."""

import argparse
import json

from attrs import evolve

from cardrules import records
from cardrules._cli.console import heading, print_record
from cardrules._cli.narration import narrate, shown_view, title_of
from cardrules._cli.record_files import add_record, read_record
from cardrules._core.json_writing import to_json
from cardrules._core.language import Voice
from cardrules._core.text import paragraph
from cardrules._games import find_game
from cardrules.records._record import remarks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--seat", metavar="WHO", help="only what this name, or first seat, saw")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="write JSON instead of sentences")
    form.add_argument("--record", action="store_true", help="write a record of what --seat saw")


def run(arguments: argparse.Namespace) -> int:
    match, followed, is_whole = read_record(arguments, needs_seat=arguments.record)
    reveals = followed is None  # with no seat to follow, every card is shown
    seats = followed or [None] * len(match)
    if arguments.record:
        print_record(records.dumps(_seat_records(match, seats, is_whole)))
        return 0
    if arguments.json:
        games = [_as_json(record, seat, reveals) for record, seat in zip(match, seats, strict=True)]
        print(json.dumps({"games": games}))
        return 0
    say = Voice(arguments.lang)
    shows_comments = reveals or not is_whole  # a whole record's comments may tell a seat secrets
    for number, record in enumerate(match):
        heading(title_of(match, number, say))
        narrate(record, arguments.lang, seats[number], reveals=reveals, comments=shows_comments)
    if match[-1].outcome is None:
        print(paragraph(say("The record stops here, before the end.")))
    return 0


def _seat_records(
    match: list[records.Record], seats: list[int | None], is_whole: bool
) -> list[records.SeatRecord]:
    """Make a record of what one player saw, for each game that they were in.

    `seats` has their seat in each game. `is_whole` is false if the file was from one seat already.
    """
    seat_records = []
    for record, seat in zip(match, seats, strict=True):
        if seat is not None:
            seen = records.SeatRecord.of(record, seat)
            if not is_whole:  # then its comments are the seat's own, and may stay
                seen = evolve(seen, header=evolve(record, steps=()))
            seat_records.append(seen)
    return seat_records


def _as_json(record: records.Record, seat: int | None, reveals: bool) -> dict[str, object]:
    """One game as `--json` prints it. Its steps hold secrets, so they come only if `reveals`."""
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
        "view": to_json(shown_view(game, state, seat, reveals)),
        "outcome": to_json(game.outcome(state)),
    }
    return data | {"steps": to_json(record.steps)} if reveals else data
