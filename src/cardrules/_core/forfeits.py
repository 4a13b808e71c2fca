"""The outcome of a forfeit, in any game."""

from cardrules._core.actions import Forfeit
from cardrules._core.errors import IllegalAction
from cardrules._core.values import Outcome


def forfeited(action: Forfeit, players: int, out: tuple[int, ...] = ()) -> Outcome:
    """end.forfeit"""
    if action.loser >= players:
        raise IllegalAction("end.forfeit", f"This game has no seat {action.loser}.")
    ahead, seats = [seat for seat in out if seat != action.loser], range(players)
    ranks = [ahead.index(seat) if seat in ahead else len(ahead) for seat in seats]
    ranks[action.loser] = players - 1
    return Outcome(tuple(ranks), tuple(seat for seat in seats if not ranks[seat]), "end.forfeit")
