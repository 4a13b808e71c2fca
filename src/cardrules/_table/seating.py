"""The players of a match: who plays its next game, with which titles, and who leads."""

from collections import Counter
from collections.abc import Sequence
from math import fsum

from cardrules._core.checks import seat_names
from cardrules._core.errors import UsageError
from cardrules._core.values import Standing, score, titles
from cardrules._table.history import HistoryNode, games
from cardrules.records._matches import Player, players_of, seat_in
from cardrules.records._record import Record


def next_header(
    node: HistoryNode, names: Sequence[str] | None, changes: dict[str, object]
) -> Record:
    """Make the next game's options and names, as a record with no steps.

    Each title moves with its player. If any holder has left, there are none.
    """
    game, last = node.opening.game, node.opening.header
    earned = game.next_game(node.state)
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


def standings(node: HistoryNode) -> tuple[Standing, ...]:
    """Add up each player's results over a match's finished games, the leader first."""
    present = players_of(node.opening.header)
    scores: dict[Player, list[float]] = {player: [] for player in present}
    wins: Counter[Player] = Counter()
    latest_names: dict[Player, str] = {}
    for end in games(node):
        header = end.opening.header
        latest_names = dict(zip(players_of(header), header.names, strict=False)) | latest_names
        if outcome := end.state.outcome:
            for seat, player in enumerate(players_of(header)):
                scores.setdefault(player, []).append(score(outcome, seat))
                if seat in outcome.winners:
                    wins[player] += 1
    table = (
        Standing(
            name=latest_names.get(player),
            seat=present.index(player) if player in present else None,
            games=len(played),
            wins=wins[player],
            points=round(fsum(played), 9),  # so that equal thirds tie
        )
        for player, played in scores.items()
    )
    return tuple(sorted(table, key=lambda each: (-each.points, -each.wins)))
