"""Who leads a match."""

from math import fsum

from cardrules._core.values import Standing, score
from cardrules._table.history import Link, games
from cardrules.records._matches import Player, players_of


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
