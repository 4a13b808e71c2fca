"""What someone is told who comes back to the table: what was played for them, and what they missed.

They left off at the last move that they made themselves. So no client has to remember anything,
and it works on a new phone too.
"""

from cardrules._core.actions import PlayerAction
from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._core.values import Outcome
from cardrules._table.history import HistoryNode, backwards
from cardrules.records._matches import seat_in
from cardrules.rooms._played_for import PlayedFor, played_by


def played_since_leaving(last: HistoryNode, played_for: PlayedFor, seat: int) -> list[int]:
    """List the moments of a game's moves that were played for a seat since its own last one."""
    moments = []
    for node in backwards(last) if played_for else ():
        if node.opening is not last.opening:
            break
        if isinstance(node.action, PlayerAction) and node.action.seat == seat:
            if not played_by(played_for, node.moment):
                break
            moments.append(node.moment)
    return moments[::-1]


def missed(last: HistoryNode, played_for: PlayedFor, seat: int, say: Voice) -> Json:
    """Word how many moves of this game were played for a seat, and its place in the game before.

    That place is given until the seat has made a move of its own, with the moment of that game's
    end. A client leaves it out if it has shown that result.
    """
    count = len(played_since_leaving(last, played_for, seat))
    told: Json = {"moves": None, "lastGame": None}
    if count:
        told["moves"] = say.plural(
            "While you were away, the computer made {count} move for you.",
            "While you were away, the computer made {count} moves for you.",
            count,
        )
    end = last.opening.last_game
    was = seat_in(end.opening.header, last.opening.header, seat) if end else None
    if end and was is not None and not _has_moved(last, played_for, seat):
        assert end.state.outcome is not None
        text = _place(end.state.outcome, was, end.opening.number, say)
        told["lastGame"] = {"moment": end.moment, "text": text}
    return told


def _has_moved(last: HistoryNode, played_for: PlayedFor, seat: int) -> bool:
    """Say whether a seat's person has made any move of a game."""
    for node in backwards(last):
        if node.opening is not last.opening:
            break
        if node.action and node.action.seat == seat and not played_by(played_for, node.moment):
            return True
    return False


def _place(outcome: Outcome, seat: int, number: int, say: Voice) -> str:
    if not outcome.winners:
        return say("Game {number} was a draw.", number=number)
    if outcome.winners == (seat,):
        return say("You won game {number}.", number=number)
    return say(
        "In game {number}, you took place {place} of {players}.",
        number=number,
        place=outcome.ranks[seat] + 1,
        players=len(outcome.ranks),
    )
