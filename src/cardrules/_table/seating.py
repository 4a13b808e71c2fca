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

    `names` are the new players, or `None` for the same ones. `changes` are options that the user
    sets. Each title moves with its player, but if any holder has left, there are no titles.
    """
    game, last = node.opening.game, node.opening.header
    next_options = game.next_game(node.state)
    kept = {name: getattr(next_options, name) for name in game.rules.option_names}
    if names is not None and seat_names(names) and "players" in kept:
        kept["players"] = len(names)
    # Seat the players without titles first, to find where each title's holder now sits.
    no_titles = dict.fromkeys(titles(next_options))
    options = game.options(**kept | changes | no_titles)
    if names is None and last.names and options.players != len(last.names):
        raise UsageError("Other players need their names: give names too.")
    untitled = Record(options, (), seat_names(last.names if names is None else names))
    new_seats = {
        title: seat_in(untitled, last, seat) for title, seat in titles(next_options).items()
    }
    carried_titles = no_titles if None in new_seats.values() else new_seats
    return Record(game.options(**kept | carried_titles | changes), (), untitled.names)


def standings(node: HistoryNode) -> tuple[Standing, ...]:
    """Add up each player's results over a match's finished games, the leader first."""
    present = players_of(node.opening.header)
    scores: dict[Player, list[float]] = {player: [] for player in present}
    wins: Counter[Player] = Counter()
    latest_names: dict[Player, str] = {}
    for end in games(node):
        header = end.opening.header
        # The latest game comes first, so a name that is known already is kept.
        latest_names = dict(zip(players_of(header), header.names, strict=False)) | latest_names
        if outcome := end.state.outcome:
            for seat, player in enumerate(players_of(header)):
                scores.setdefault(player, []).append(score(outcome, seat))
                if seat in outcome.winners:
                    wins[player] += 1
    rows = (
        Standing(
            name=latest_names.get(player),
            seat=present.index(player) if player in present else None,
            games=len(game_scores),
            wins=wins[player],
            points=round(fsum(game_scores), 9),  # so that equal thirds tie
        )
        for player, game_scores in scores.items()
    )
    return tuple(sorted(rows, key=lambda each: (-each.points, -each.wins)))
