"""Each game's own part of a record: above all, the words of a record from one seat.

A game's module has a reader and a writer of a seat's lines, which are inverses. To add a word to a
seat's record, add a `case` to the reader's `read` and to the writer's `_line`. If a seat follows
the word, tell `is_seat_next`, so that a name may stand there. The words that both games share, and
what a game's module must provide, are in `_syntax`.
"""

from functools import cache
from typing import Any

from cardrules._core.game import Game
from cardrules.records.games._syntax import RecordSyntax


@cache
def syntax_of(game: Game) -> RecordSyntax[Any, Any]:
    """Give a game's own part of a record. Each game's is loaded when first asked for."""
    if game.name == "babakobuta":
        from cardrules.records.games.babakobuta import SYNTAX as BABAKOBUTA

        return BABAKOBUTA
    from cardrules.records.games.bakabakashika import SYNTAX as BAKABAKASHIKA

    return BAKABAKASHIKA
