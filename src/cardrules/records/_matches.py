"""How one game of a match follows another."""

from typing import NamedTuple

from cardrules._core.errors import BadValue, UsageError
from cardrules._core.language import Message
from cardrules._core.values import State, titles
from cardrules.records._names import canonical_name
from cardrules.records._record import Record


class Player(NamedTuple):
    """Who sits in a seat: known by name, or also by seat if the name is missing or shared."""

    name: str | None
    seat: int | None


def players_of(record: Record) -> list[Player]:
    """List who sits in each seat, in a form that can be compared between games."""
    if not record.names:
        return [Player(None, seat) for seat in range(record.options.players)]
    names = [canonical_name(name) for name in record.names]
    return [
        Player(name, None if names.count(name) == 1 else seat) for seat, name in enumerate(names)
    ]


def seat_in(other: Record, record: Record, seat: int | None) -> int | None:
    """Find where the player in this seat of `record` sits in the `other` game.

    Give `None` if they are not in it, or if `seat` is `None`: a spectator, or an unset title.
    """
    if seat is None:
        return None
    # Try the exact name first: it tells apart two players whose names differ only in spacing.
    if record.names:
        name = record.names[seat]
        if record.names.count(name) == 1 and other.names.count(name) == 1:
            return other.names.index(name)
    # Otherwise ignore spacing and encoding, and go by the seat if the name is missing or shared.
    player = players_of(record)[seat]
    other_players = players_of(other)
    return other_players.index(player) if player in other_players else None


def check_follows(last: Record, state: State, record: Record) -> None:
    """Refuse a `record` that cannot come after the game `last`, which ended in `state`.

    A title, such as the fool, is an option that names a seat. It may be left unset. Otherwise it
    must name the seat that earned it in the last game, or the one where that player now sits.
    """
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
