"""A hint for the Play page: the best moves, and odds to lay over the cards."""

from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table import Table
from cardrules.bots._advice import beliefs_and_scores, card_odds, percent

_MOVES_SUGGESTED = 3


def hint(table: Table, seat: int, say: Voice) -> Json:
    """Give a seat's best moves and its odds, from what it knows and nothing else."""
    game = find_game(table.game)
    view = table.view(seat)
    beliefs, scores = beliefs_and_scores(view, table.log(seat), table.legal_actions(seat))
    best = list(scores)[:_MOVES_SUGGESTED]  # the scores come best first
    moves = [
        {
            "label": words_of(game).action(move, say, view),
            "step": str(move),
            "places": places,
            "score": f"{scores[move]:.2f}",
        }
        for move, places in zip(best, game.layout.places_of(view, best), strict=True)
    ]
    if beliefs.exact:
        legend = say("On each card: what its unseen side most likely is.")
    else:
        legend = say("On each card: an estimate of what its unseen side most likely is.")
    odds = {
        card.tile.place: {"face": card.likeliest, "share": percent(card.chance), "all": card.text}
        for card in card_odds(game, view, beliefs.odds(), say)
    }
    return {"moves": moves, "legend": legend, "odds": odds}
