"""Who leads a match."""

from math import fsum

from attrs import frozen

from cardrules._core.values import score
from cardrules._table.history import Link, games
from cardrules.records._matches import Player, players_of


@frozen
class Standing:
    """One player's results over the finished games of a match."""

    name: str | None  #: Players are told apart by name, or else by seat.
    seat: int | None  #: Where it sits now, or `None` if it has left.
    games: int  #: How many it has finished.
    wins: int  #: In how many it was among the winners.
    points: float  #: For each game, the share of the others that it beat, with a draw as a half.


def standings(link: Link) -> tuple[Standing, ...]:
    present = players_of(link.opening.header)
    results: dict[Player, list[tuple[bool, float]]] = {player: [] for player in present}
    for end in games(link):
        outcome = end.state.outcome
        for seat, player in enumerate(players_of(end.opening.header)):
            if outcome:
                results.setdefault(player, []).append(
                    (seat in outcome.winners, score(outcome, seat))
                )
    table = (
        Standing(
            None if isinstance(player, int) else player if isinstance(player, str) else player[0],
            present.index(player) if player in present else None,
            len(played),
            sum(won for won, _ in played),
            round(fsum(points for _, points in played), 9),  # so that equal thirds tie
        )
        for player, played in results.items()
    )
    return tuple(sorted(table, key=lambda each: (-each.points, -each.wins)))
