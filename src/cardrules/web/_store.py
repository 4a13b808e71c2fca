"""What a server needs of the database in which it keeps its rooms."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

Plan = dict[str, Any]


class Store(Protocol):
    """What the server needs of a database. It calls these one at a time, from one thread.

    A call that returns has stored all that it was given, and one that raises has stored none of it.
    A room's *plan* is JSON data, whose `paths` has the address of each seat.
    """

    def create(self, plan: Plan, snapshot: str) -> int:
        """Store a new room, and give its number."""

    def append(self, parts: Sequence[tuple[int, str]]) -> None:
        """Add text to each of these rooms' snapshots. They count as played from then on."""

    def find(self, path: str) -> tuple[int, Plan] | None:
        """Give the number and the plan of the room that has this address."""

    def load(self, room: int) -> str:
        """Give all of a room's snapshot, in order."""

    def drop_unplayed(self, seconds: float, keeping: Collection[int]) -> int:
        """Drop the older rooms with no move, but for those in use. Count the unplayed ones left."""
