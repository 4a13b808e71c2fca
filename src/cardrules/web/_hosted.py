"""Rooms and parties as a server reads them from its store, and what of them it writes back."""

from collections.abc import Mapping
from time import monotonic, time
from typing import Any, NamedTuple, Protocol, Self

from cardrules._core.errors import CardRulesError
from cardrules._core.json_writing import Json
from cardrules._table import Table
from cardrules._table.snapshot_lines import ROOM, TABLE
from cardrules.rooms import Refusal, Room
from cardrules.rooms._party import Party
from cardrules.rooms._party_snapshots import is_a_party, party_snapshot, restored_party
from cardrules.rooms._room import news_for_the_element
from cardrules.web._store import Plan

#: People can sit, stand and step away without end. Past this, such changes wait for the next move.
MOST_LINES_BETWEEN_MOVES = 100
_EPOCH = time() - monotonic()


class Hosted(Protocol):
    """What a server needs of a `Room` or a `Party`. `who` is a room's seat, or a party's key."""

    @property
    def table(self) -> Table | None: ...
    @property
    def due(self) -> float | None: ...
    def receive(self, who: Any, message: object, now: float, /) -> Self: ...
    def tick(self, now: float, /) -> Self: ...
    def arrive(self, who: Any, now: float, /) -> Self: ...
    def leave(self, who: Any, now: float, /) -> Self: ...
    def has_news(self, who: Any, since: Self, /) -> bool: ...
    def record(self, who: Any, /) -> str: ...
    def refusal(
        self, error: CardRulesError, who: Any, lang: str | None, message: object, /
    ) -> Refusal: ...
    def news(
        self,
        who: Any,
        since: int | None,
        /,
        *,
        lang: str | None,
        board: bool,
        picture: bool,
        stage: bool,
        now: float,
    ) -> Mapping[str, Any]: ...


def now() -> float:
    """Read the server's clock. It never runs back, and it goes on through a restart."""
    return _EPOCH + monotonic()


def element_news(hosted: Hosted, who: Any, since: int | None, lang: str) -> Json:
    """Make only that part of someone's news which the table element reads."""
    if isinstance(hosted, Room):
        return news_for_the_element(hosted, who, since, lang, now())
    assert isinstance(hosted, Party)
    news = {"party": hosted.about(who, lang, now())}
    if hosted.room:
        news |= news_for_the_element(hosted.room, hosted.seat(who), since, lang, now())
    return news


def snapshot_of(room: Hosted, since: Hosted | None = None) -> str:
    """Write a room or a party, or what has changed in it."""
    if isinstance(room, Party):
        assert since is None or isinstance(since, Party)
        return party_snapshot(room, since)
    assert isinstance(room, Room)
    assert since is None or isinstance(since, Room)
    return room.snapshot(since)


class Stored(NamedTuple):
    """What the store has of one room."""

    room: Hosted | None  # `None` if it has only the table
    lines: int  # since the last move

    def with_change(self, room: Hosted) -> tuple[str, "Stored"]:
        """Give the text to append for a change, which may be none, and what is then stored."""
        is_a_move = self.room is None or room.table is not self.room.table
        if not is_a_move and self.lines >= MOST_LINES_BETWEEN_MOVES:
            return "", self
        text = snapshot_of(room, self.room)
        if not text:
            return "", self
        return text, Stored(room, 0 if is_a_move else self.lines + text.count("\n"))


def restored(text: str, plan: Plan, at: float, started: float) -> tuple[Hosted, Stored]:
    """Read a room or a party from its snapshot, with nobody in it. Also say what is stored of it.

    `at` is the time now, and `started` is when the server started.
    """
    last_move = text.rfind(f'{{"{TABLE}"')  # where the table's last line starts
    lines = max(0, text.count("\n", last_move + 1) - 1)  # those below that one
    if is_a_party(text):
        party = restored_party(text, at, started)
        return party, Stored(party, lines)
    stored = None
    if f'{{"{ROOM}"' in text:
        room = stored = Room.restore(text, at)
    else:  # the first databases have only a table's snapshot, until a move is added
        room = Room(Table.restore(text), at, dict.fromkeys(plan["bots"], "normal"), plan["seconds"])
    for seat in (None, *range(room.table.options.players)):
        room = room.leave(seat, at)
    return room, Stored(stored, lines)
