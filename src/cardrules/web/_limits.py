"""How much a server takes before it refuses."""

from time import monotonic

from attrs import frozen


@frozen(kw_only=True)
class Limits:
    """How much a server takes. A client that passes one of these limits is told which."""

    live_rooms: int = 5000  #: In memory. Any number may be stored.
    unplayed_rooms: int = 20_000  #: Stored, with no move yet.
    unplayed_seconds: float = 7 * 86400  #: After which a room with no move may be dropped.
    idle_seconds: float = 30  #: After which a room with no connection leaves memory.
    connections: int = 64  #: To one address. At a party, of those who have given no name.
    all_connections: int = 20_000  #: To the whole server.
    message_bytes: int = 4096
    messages_a_second: float = 200  #: From one connection. Five seconds' worth may come at once.
    onlooker_messages_a_second: float = 5  #: The same, from someone who is not playing.
    new_rooms_a_second: float = 400  #: From all clients, likewise. With 0, they may open none.


#: At a party, each guest has so many of their own, beside `Limits.connections`.
CONNECTIONS_OF_A_GUEST = 8


class Bucket:
    """A token bucket, which allows so many things a second, and five seconds' worth at once."""

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._tokens = self._size = max(1, 5 * rate) if rate else 0
        self._filled = monotonic()

    def take(self) -> bool:
        """Use up a token, and say whether there was one."""
        now = monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._filled) * self.rate)
        self._filled = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
