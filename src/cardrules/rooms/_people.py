"""Who is in a room, and whose seats a bot keeps."""

from typing import NamedTuple

GRACE = 30.0  # seconds for which a seat waits for someone who has left
MOST_TIME_OUTS = 2  # in a row, after which a bot takes the seat over


class People(NamedTuple):
    """The bots in a room, and where each of its people stands."""

    bots: dict[int, str]  # the seats that have no person
    #: By seat, when its person left; `None` once they have been gone too long to wait for.
    absent: dict[int, float | None]
    away: frozenset[int] = frozenset()  # by their own word, or by timing out
    ready: frozenset[int] = frozenset()  # for the next game
    #: A seat appears once for each time-out that it has had in a row.
    time_outs: tuple[int, ...] = ()
    watched: bool = False  # whether an onlooker is there

    def is_kept_by_a_bot(self, seat: int) -> bool:
        """Say whether a bot plays this seat now, as its own or as a stand-in."""
        return seat in self.bots or seat in self.away or self.absent.get(seat, 0) is None

    def present(self, players: int) -> list[int]:
        """List the seats whose people are there."""
        return [s for s in range(players) if s not in self.bots and s not in self.absent]

    def is_empty(self, players: int) -> bool:
        """Say whether nobody is there. A room of bots alone never is, since it plays by itself."""
        return not (self.watched or self.present(players) or len(self.bots) == players)

    def back(self, seat: int) -> "People":
        """Note that a seat's person has been heard from, and so has the seat back."""
        if not (seat in self.absent or seat in self.away or seat in self.time_outs):
            return self
        return self._replace(
            absent={other: since for other, since in self.absent.items() if other != seat},
            away=self.away - {seat},
            time_outs=tuple(other for other in self.time_outs if other != seat),
        )

    def timed_out(self, seats: tuple[int, ...]) -> "People":
        """Count a time-out against each of these seats whose person is there.

        One that has had too many in a row is marked `away`, so that a bot takes it over.
        """
        counted = self.time_outs + tuple(seat for seat in seats if seat not in self.absent)
        idle = {seat for seat in seats if counted.count(seat) >= MOST_TIME_OUTS}
        return self._replace(time_outs=counted, away=self.away | idle)

    def not_ready(self, players: int) -> list[int]:
        """List the people for whom the next game still waits."""
        return [s for s in range(players) if not (s in self.ready or self.is_kept_by_a_bot(s))]

    def all_are_ready(self, players: int) -> bool:
        """Say whether the next game can begin: someone is there, and nobody is still waited for.

        Someone who has only just left is waited for, since a phone may lock or a server restart.
        """
        waited_for = {seat for seat in range(players) if not self.is_kept_by_a_bot(seat)}
        return bool(waited_for - self.absent.keys()) and waited_for <= self.ready
