"""Games as text files: write them, read them and replay them.

A file holds a match, which is one `Record` or more. Whatever is read has been replayed, so it is
a legal game.
"""

from cardrules.records._files import load, save
from cardrules.records._reading import loads
from cardrules.records._record import MAX_BYTES, Record, RecordError
from cardrules.records._writing import dumps

__all__ = ["MAX_BYTES", "Record", "RecordError", "dumps", "load", "loads", "save"]
