"""Advice on the Play page: a hint's moves and odds, and labels that tell like moves apart."""

from collections import Counter
from collections.abc import Sequence

from cardrules._core.actions import PlayerAction
from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table import Table
from cardrules.bots._advice import beliefs_and_scores, card_odds

_CHOICES_SUGGESTED = 3
_MOST_CARDS_LISTED = 3


def hint(table: Table, seat: int, say: Voice) -> Json:
    """Give a seat's best moves and its odds, from what it knows and nothing else.

    Moves that read the same and score the same, as takes from the field often do, are listed once.
    """
    game = find_game(table.game)
    view = table.view(seat)
    beliefs, scores = beliefs_and_scores(view, table.log(seat), table.legal_actions(seat))
    alike: dict[tuple[str, str], list[PlayerAction]] = {}
    for move, score in scores.items():  # the best first
        alike.setdefault((words_of(game).action(move, say, view), f"{score:.2f}"), []).append(move)
    labels = distinct_labels(game, view, [*alike.values()], say)
    choices = [
        {
            "label": label,
            "steps": [*map(str, moves)],
            "places": [place for places in game.layout.places_of(view, moves) for place in places],
            "score": score,
        }
        for label, ((_, score), moves) in zip(labels, alike.items(), strict=True)
    ]
    if beliefs.exact:
        legend = say("Each tag: what that card's unseen side most likely is, and the odds.")
    else:
        legend = say("Each tag: what that card's unseen side most likely is, and estimated odds.")
    odds = {
        card.tile.place: {"faces": card.likeliest, "share": card.share, "all": card.text}
        for card in card_odds(game, view, beliefs.odds(), say)
    }
    return {"moves": choices[:_CHOICES_SUGGESTED], "legend": legend, "odds": odds}


def distinct_labels(
    game: AnyGame, view: View, choices: Sequence[Sequence[PlayerAction]], say: Voice
) -> list[str]:
    """Label some choices, each of which is one or more moves that read the same.

    Where two choices would read the same too, each also says which cards it is about.
    """
    labels = [words_of(game).action(moves[0], say, view) for moves in choices]
    is_shared = {label: count > 1 for label, count in Counter(labels).items()}
    return [
        label + _which_cards(game, view, moves, say) if is_shared[label] else label
        for label, moves in zip(labels, choices, strict=True)
    ]


def _which_cards(game: AnyGame, view: View, moves: Sequence[PlayerAction], say: Voice) -> str:
    """Say where the cards of some moves lie in their row, as a player would count them."""
    if len(moves) > _MOST_CARDS_LISTED:
        return say(" (any of {count} cards)", count=len(moves))
    groups = (group for row in game.layout.scene(view, say).rows for group in row.groups)
    number_of = {tile.place: at for group in groups for at, tile in enumerate(group.tiles, 1)}
    numbers = sorted(number_of[places[0]] for places in game.layout.places_of(view, moves))
    return say(" (card {numbers} from the left)", numbers=say(" or ").join(map(str, numbers)))
