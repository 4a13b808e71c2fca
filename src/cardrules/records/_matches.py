"""How one game of a match follows another."""

from typing import NamedTuple

from cardrules._core.errors import BadValue, UsageError
from cardrules._core.language import Message
from cardrules._core.values import State, titles
from cardrules.records._names import canonical_name
from cardrules.records._record import Record


class Player(NamedTuple):
    """Who sits in a seat. The seat counts only if there is no name, or two share it."""

    name: str | None
    seat: int | None


def players_of(record: Record) -> list[Player]:
    """List who sits in each seat, in a form that can be compared between games."""
    if not record.names:
        return [Player(None, seat) for seat in range(record.options.players)]
    alike = [canonical_name(name) for name in record.names]
    return [
        Player(name, None if alike.count(name) == 1 else seat) for seat, name in enumerate(alike)
    ]


def seat_in(other: Record, record: Record, seat: int | None) -> int | None:
    """Find where the player in this seat of `record` sits in the `other` game, if anywhere."""
    if seat is None:
        return None
    name = record.names[seat] if record.names else ""
    if record.names.count(name) == other.names.count(name) == 1:
        return other.names.index(name)
    there = players_of(other)
    player = players_of(record)[seat]
    return there.index(player) if player in there else None


def check_follows(last: Record, state: State, record: Record) -> None:
    """Refuse a game that cannot come next. A title stays with its seat or its player."""
    game = last.game
    if record.game is not game:
        raise UsageError(
            Message("A match keeps to one game, and this one is of {name}.", name=game.name)
        )
    if game.outcome(state) is None:
        raise UsageError(Message("The game before this one is not over."))
    for title, seat in titles(game.next_game(state)).items():
        if titles(record.options)[title] in (None, seat, seat_in(record, last, seat)):
            continue
        if seat is None:
            raise BadValue(Message("The last game had no {title}.", title=title), title)
        reason = Message("The last game's {title} was seat {seat}.", title=title, seat=seat)
        raise BadValue(reason, title)
