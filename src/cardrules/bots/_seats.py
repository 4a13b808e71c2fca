"""Bots at a table."""

from collections.abc import Mapping
from itertools import count
from random import Random
from typing import TypeVar

from cardrules._core.checks import SEAT, expect, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.randomness import checked, pick
from cardrules._core.typed import AnyTypes
from cardrules._table.table import Table, log_for_a_bot
from cardrules.bots._bots import Bot

T = TypeVar("T", bound=AnyTypes)


def let_play(
    table: Table[T], bots: Mapping[int, Bot], rng: Random | None = None, *, moves: int | None = None
) -> Table[T]:
    """The table once these bots, by seat, have played for as long as one of them is asked.

    Among bots, the order of a race is drawn by lot. They answer at once, so to give people a
    chance in a race, wait a moment and allow one of the `moves` at a time. Keep the same bots
    from call to call, and they need not read the whole log again.
    """
    expect(table, Table, "a table")
    expect(bots, Mapping, "a dict of bots by seat")
    seated = {within(SEAT, at, 0, table.options.players - 1): bot for at, bot in bots.items()}
    for bot in seated.values():
        if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
            raise UsageError(f"Expected a bot, as `create` makes one, not {quoted(bot)}.")
    rng = Random() if rng is None else checked(rng)
    for _ in count() if moves is None else range(within("moves", moves, 0)):
        asked = [seat for seat in table.turn.seats if seat in seated]
        if not asked:
            break
        seat = pick(rng, asked)
        view, log, legal = table.view(seat), log_for_a_bot(table, seat), table.legal_actions(seat)
        table = table.play(seat, seated[seat].choose(view, log, legal, rng))
    return table
