"""A hint, as marks to put on the cards and a few words."""

from collections.abc import Iterator

from cardrules._core.language import Voice
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules._interfaces.knowledge import Odds
from cardrules._interfaces.whole_game import AnyGame
from cardrules._render.frames import Json
from cardrules._render.hints import percent
from cardrules._table import Table
from cardrules.bots import Beliefs, move_scores

_MOVES = 3


def hint(table: Table, seat: int, say: Voice) -> Json:
    game = find_game(table.game)
    view = table.view(seat)
    log = table.log(seat)
    legal = table.legal_actions(seat)
    beliefs = Beliefs(table.options, seat, log)
    scores = move_scores(view, log, legal) if legal else {}
    moves = [
        {
            "label": game.stage.label(view, move, say),
            "step": str(move),
            "places": list(game.stage.about(view, move)),
            "score": f"{score:.2f}",
        }
        for move, score in list(scores.items())[:_MOVES]
    ]
    if beliefs.exact:
        legend = say("On each card: what its unseen side most likely is.")
    else:
        legend = say("On each card: an estimate of what its unseen side most likely is.")
    return {"moves": moves, "legend": legend, "odds": dict(_odds(game, view, beliefs.odds(), say))}


def _odds(game: AnyGame, view: View, odds: Odds, say: Voice) -> Iterator[tuple[str, Json]]:
    for row in game.pictures.scene(view, say).rows:
        for tile in (tile for group in row.groups for tile in group.tiles):
            # A card that shows one face may still hide the other.
            if tile.place in odds and (tile.word == "?" or row.seat == view.seat):
                likeliest = sorted(odds[tile.place].items(), key=lambda each: -each[1])
                words = (f"{game.words.card(card, say)} {percent(p)}" for card, p in likeliest)
                card, share = likeliest[0]
                yield tile.place, {"face": card, "share": percent(share), "all": ", ".join(words)}
