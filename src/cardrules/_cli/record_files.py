"""Reading the record that `replay`, `hint` or `review` is given, and finding whom to follow."""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from cardrules import records
from cardrules._core.errors import UsageError
from cardrules._core.language import Message
from cardrules.records._files import bytes_of
from cardrules.records._matches import seat_in
from cardrules.records._names import player_meant
from cardrules.records._reading import read
from cardrules.records._seat_record import playable


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="the record's, if not UTF-8: as in shift_jis"
    )


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    add_encoding(parser)


class RecordFile(NamedTuple):
    """The games in a record file, and the seat through whose eyes to see each."""

    #: For a record from one seat, games that look the same to it. Show no more of them than that.
    match: list[records.Record]
    seats: list[int | None] | None  # in each game, if there is one player to follow
    is_whole: bool  # as against a record of what one seat saw


def read_record(arguments: argparse.Namespace, *, needs_seat: bool = False) -> RecordFile:
    """Read the file that the arguments name, and find the seat to follow in each game.

    That is `--seat`, or the record's own if it is from one seat. `needs_seat` insists on one.
    """
    if arguments.file == "-":  # read a byte too many, so that too long a record is refused
        found = read(sys.stdin.buffer.read(records.MAX_BYTES + 1), "<stdin>", arguments.encoding)
    else:
        found = read(bytes_of(arguments.file), arguments.file, arguments.encoding)
    match = [playable(each) for each in found]
    asked_seats = None if arguments.seat is None else seats_of(match, arguments.seat)
    # This is empty for a whole record.
    recorded_seats: list[int | None] = [
        each.seat for each in found if isinstance(each, records.SeatRecord)
    ]
    if recorded_seats and asked_seats not in (None, recorded_seats):
        raise UsageError(
            Message("This record holds only what seat {seat} saw.", seat=recorded_seats[0])
        )
    if needs_seat and not (recorded_seats or asked_seats):
        raise UsageError(Message("This is a whole record, so say whose moves with --seat."))
    return RecordFile(match, recorded_seats or asked_seats, is_whole=not recorded_seats)


def seats_of(match: Sequence[records.Record], who: str) -> list[int | None]:
    """Say where one player sits in each game. It is `None` for a game that they are not in.

    `who` is a name, or a seat of the first game.
    """
    seatings = [record.names for record in match]
    game_index, seat = player_meant(who, seatings, match[0].options.players, "--seat")
    return [seat_in(other, match[game_index], seat) for other in match]
