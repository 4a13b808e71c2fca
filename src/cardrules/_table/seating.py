"""Who plays a match's next game, and with which titles."""

from collections.abc import Sequence

from cardrules._core.checks import seat_names
from cardrules._core.errors import UsageError
from cardrules._core.values import titles
from cardrules._table.history import Link
from cardrules.records._matches import seat_in
from cardrules.records._record import Record


def next_header(link: Link, names: Sequence[str] | None, changes: dict[str, object]) -> Record:
    game, last = link.opening.game, link.opening.header
    earned = game.next_game(link.state)
    kept = {name: getattr(earned, name) for name in game.rules.option_names}
    if names is not None and seat_names(names) and "players" in kept:
        kept["players"] = len(names)
    untitled = dict.fromkeys(titles(earned))
    options = game.options(**kept | changes | untitled)
    if names is None and last.names and options.players != len(last.names):
        raise UsageError("Other players need their names: give names too.")
    header = Record(options, (), seat_names(last.names if names is None else names))
    moved = {title: seat_in(header, last, seat) for title, seat in titles(earned).items()}
    carried = untitled if None in moved.values() else moved
    return Record(game.options(**kept | carried | changes), (), header.names)
