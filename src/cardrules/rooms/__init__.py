"""People, bots and a clock round a table, with no I/O.

A `Room` is a value. It reads no clock, never sleeps and opens nothing, so one implementation serves
asyncio, threads and a queue of jobs. A host tells it the time and what has arrived, and gets the
next room. From that it takes each seat's news, and when to call again. The server's parties, in
which friends share one link and are seated between games, are kept here in the same way.
"""

from cardrules.rooms._news import Move, News, Refusal, Sitter, json_schema
from cardrules.rooms._room import Room

__all__ = ["Move", "News", "Refusal", "Room", "Sitter", "json_schema"]
