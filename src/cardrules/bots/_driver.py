"""Having bots play their seats at a table: who acts next, and how long they wait for people.

The terminal, rooms, simulations and the Gymnasium adapter all run their bots through here.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from random import Random
from typing import TypeVar

from cardrules._core.actions import PlayerAction, declines
from cardrules._core.checks import SEAT, expect, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import AnyTypes
from cardrules._core.randomness import check_rng, pick, shuffled
from cardrules._core.values import TurnKind
from cardrules._games import find_game
from cardrules._table.table import Table, answers_so_far, log_for_a_bot, with_legal_move
from cardrules.bots._bots import Bot, SearchBot, is_blind, must_end_standoff, unwrapped
from cardrules.bots.games import tactics_of

T = TypeVar("T", bound=AnyTypes)
Bots = Mapping[int, Bot]


def let_play(
    table: Table[T], bots: Mapping[int, Bot], rng: Random | None = None, *, moves: int | None = None
) -> Table[T]:
    """Have these bots, by seat, play until it is for someone else to act, and return the table.

    Among bots, the order of a race is drawn by lot. In a scramble they may point at a person
    at once, but take no card until each person has, so that everyone gets the chance to point.
    Any seat that is not in `bots` counts as a person.

    If you keep a clock, allow one of the `moves` at a time, at a human pace. They then wait for
    nobody. Keep the same bots from call to call, and they need not read the whole log again.
    """
    expect(table, Table, "a table")
    expect(bots, Mapping, "a dict of bots by seat")
    seated = {within(SEAT, at, 0, table.options.players - 1): bot for at, bot in bots.items()}
    for bot in seated.values():
        if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
            raise UsageError(f"Expected a bot, as `create` makes one, not {quoted(bot)}.")
    rng = Random() if rng is None else check_rng(rng)
    limit = None if moves is None else within("moves", moves, 0)
    for later in islice(bot_moves(table, seated, rng, waits=limit is None), limit):
        table = later
    return table


def bot_moves(
    table: Table[T], bots: Bots, rng: Random, *, waits: bool = False, by_lot: bool = False
) -> Iterator[Table[T]]:
    """Yield the table after each of the bots' moves, until it is for someone else to act.

    With `waits`, bots in a scramble may only point until every person has had a chance to. With
    `by_lot`, who acts next is picked at random from people and bots; without it, the bots go first.
    """
    declined: set[int] = set()  # the bots that were offered an early point, and made none
    while True:
        if waits and someone_has_yet_to_look(table, bots):
            move = early_point(table, bots, rng, declined)
        else:
            move = _next_move(table, bots, rng, waits, by_lot)
        if move is None:
            return
        table = with_legal_move(table, move)
        yield table


def bot_choice(
    table: Table, seat: int, bot: Bot, rng: Random, legal: Sequence[PlayerAction] = ()
) -> PlayerAction:
    """Ask a bot to choose from `legal`, by default all its legal moves. Refuse any other move."""
    legal = legal or table.legal_actions(seat)
    if is_blind(bot, legal):  # a view and a log would cost more than all the rest
        return bot.choose(None, (), legal, rng)
    move = bot.choose(table.view(seat), log_for_a_bot(table, seat), legal, rng)
    if move not in legal:
        table.play(seat, move)  # if it is illegal, this raises an error that says why
        raise UsageError(f"The bot at seat {seat} chose '{move}', which it was not offered.")
    return move


def _next_move(
    table: Table, bots: Bots, rng: Random, waits: bool, by_lot: bool
) -> PlayerAction | None:
    """Pick at random the seat that acts next, and give its move, or `None` if it is no bot.

    `waits` and `by_lot` are as in `bot_moves`.
    """
    seats = [seat for seat in table.turn.seats if seat in bots]
    if not seats:
        return None
    if by_lot:
        people = [seat for seat in table.turn.seats if seat not in bots]
        seats += [seat for seat in people if not waits or _is_racing(table, seat)]
    seat = pick(rng, seats)
    return move_of(table, seat, bots, rng) if seat in bots else None


def move_of(table: Table, seat: int, bots: Bots, rng: Random) -> PlayerAction:
    """The move of the bot at this seat: its own choice, unless it has to end a standoff."""
    legal = table.legal_actions(seat)
    if type(unwrapped(bots[seat])) is SearchBot:
        tactics = tactics_of(find_game(table.game))
        if giving_in := [move for move in legal if tactics.gives_in(move)]:
            view, log = table.view(seat), log_for_a_bot(table, seat)
            if must_end_standoff(tactics, view, log, bots, rng):
                return giving_in[0]
    return bot_choice(table, seat, bots[seat], rng, legal)


def _is_racing(table: Table, seat: int) -> bool:
    """Say whether a person may be picked to act next.

    In a scramble they have had their chance to point, so they must have something else to do.
    """
    if table.turn.kind is not TurnKind.SCRAMBLE:
        return True
    is_point = tactics_of(find_game(table.game)).is_point
    return any(not is_point(move) and not declines(move) for move in table.legal_actions(seat))


def someone_has_yet_to_look(table: Table, bots: Collection[int]) -> bool:
    """Say whether a person may still be looking round a scramble for someone to point at.

    They have finished looking once they make any move in it that is not a point.
    """
    if table.turn.kind is not TurnKind.SCRAMBLE:
        return False
    is_point = tactics_of(find_game(table.game)).is_point
    have_looked = {move.seat for move in answers_so_far(table) if not is_point(move)}
    return any(seat not in bots and seat not in have_looked for seat in table.turn.seats)


def early_point(table: Table, bots: Bots, rng: Random, declined: set[int]) -> PlayerAction | None:
    """Ask the bots in a scramble, in random order, and give the first point that one chooses.

    A bot that chooses anything else must wait for the people, so its move is dropped. Its seat is
    added to `declined`, the bots that are not to be asked again.
    """
    tactics = tactics_of(find_game(table.game))
    order = shuffled(rng, table.turn.seats)
    before_every_person = list(takewhile(lambda seat: seat in bots, order))
    for seat in order:
        if seat not in bots or seat in declined:
            continue
        legal = table.legal_actions(seat)
        if seat not in before_every_person:
            # Leave the points at other bots for that person, who would otherwise never get one.
            legal = tuple(move for move in legal if tactics.target(move) not in bots)
        move = bot_choice(table, seat, bots[seat], rng, legal)
        if tactics.is_point(move):
            return move
        declined.add(seat)
    return None
