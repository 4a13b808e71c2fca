"""A hint, as marks to put on the cards and a few words."""

from collections.abc import Iterator

from cardrules._core.card_game import AnyGame
from cardrules._core.knowledge import Odds
from cardrules._core.language import Voice
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table import Table
from cardrules.bots import Beliefs, move_scores
from cardrules.bots._advice import percent
from cardrules.rooms._frames import Json
from cardrules.rooms.games import stage_of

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
            "label": stage_of(game).label(view, move, say),
            "step": str(move),
            "places": list(stage_of(game).about(view, move)),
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
    for row in game.layout.scene(view, say).rows:
        for tile in (tile for group in row.groups for tile in group.tiles):
            # A card that shows one face may still hide the other.
            if tile.place in odds and (tile.word == "?" or row.seat == view.seat):
                likeliest = sorted(odds[tile.place].items(), key=lambda each: -each[1])
                words = (f"{words_of(game).card(card, say)} {percent(p)}" for card, p in likeliest)
                card, share = likeliest[0]
                yield tile.place, {"face": card, "share": percent(share), "all": ", ".join(words)}
