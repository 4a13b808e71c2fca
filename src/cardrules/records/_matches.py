"""How one game of a match follows another."""

from cardrules._core.errors import UsageError
from cardrules._core.language import Message
from cardrules._core.values import State, titles
from cardrules._games import GAMES
from cardrules.records._record import Record

Player = str | int | tuple[str, int]


def players_of(record: Record) -> list[Player]:
    """Who sits in each seat: a name; a name and a seat, if two share it; or else just the seat."""
    names = record.names
    named = [name if names.count(name) == 1 else (name, at) for at, name in enumerate(names)]
    return [*named] or [*range(record.options.players)]


def seat_in(other: Record, record: Record, seat: int | None) -> int | None:
    """Where this seat's player sits in the other game."""
    if seat is None:
        return None
    there, player = players_of(other), players_of(record)[seat]
    return there.index(player) if player in there else None


def check_follows(last: Record, state: State, record: Record) -> bool:
    """Refuse a game that cannot come next. Tell whether a title has moved with its player."""
    game, moved = GAMES[last.options.game], False
    if record.options.game != game.name:
        raise UsageError(
            Message("A match keeps to one game, and this one is of {name}.", name=game.name)
        )
    if game.outcome(state) is None:
        raise UsageError(Message("The game before this one is not over."))
    for title, seat in titles(game.next_game(state)).items():
        if (given := titles(record.options)[title]) not in (None, seat):
            if seat is None:
                raise UsageError(Message("The last game had no {title}.", title=title))
            if given != seat_in(record, last, seat):
                raise UsageError(
                    Message("The last game's {title} was seat {seat}.", title=title, seat=seat)
                )
            moved = True
    return moved
