"""Games as text files: write them, read them and replay them.

A file holds a match, which is one `Record` or more. Whatever is read has been replayed, so it is a
legal game. A `SeatRecord` holds only what one seat saw.
"""

# To read, `_lines` sorts the text into games, `_reading` takes each header, and `_step_reader` or
# `_seat_step_reader` plays the steps. `_writing` does the reverse. The words of a seat's record are
# each game's own: `games/__init__.py` says how to add one.

from cardrules.records._files import load, load_seen, save
from cardrules.records._reading import loads, loads_seen
from cardrules.records._record import MAX_BYTES, Comment, NotText, Record, RecordError
from cardrules.records._seat_record import SeatRecord
from cardrules.records._writing import dumps

__all__ = [
    "MAX_BYTES",
    "Comment",
    "NotText",
    "Record",
    "RecordError",
    "SeatRecord",
    "dumps",
    "load",
    "load_seen",
    "loads",
    "loads_seen",
    "save",
]
