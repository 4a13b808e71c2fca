"""People, bots and a clock round a table, with no I/O.

A `Room` is a value. It reads no clock, never sleeps and opens nothing, so one implementation serves
asyncio, threads and a queue of jobs.
"""

from cardrules.rooms._news import Move, News, Refusal, Sitter, json_schema
from cardrules.rooms._room import Room

__all__ = ["Move", "News", "Refusal", "Room", "Sitter", "json_schema"]
