"""What a server pays for a move, against python-chess doing the like.

Ours: `Table.play` on text, and then each seat's new log, view and legal actions through
`json.dumps`. Theirs: `push_uci`, the legal moves, the end check, the FEN, and `json.dumps` for two.
"""

import json
from functools import partial
from random import Random
from statistics import median

import chess

from cardrules import GAMES, Table, to_json
from tests.benchmarks.timing import interleaved, ratio

rng = Random(0)


def ours(game):
    table, moves, since = Table(game, players=2), 0, 0
    while True:
        legal = []
        for seat in (0, 1):
            news = {
                "moment": table.moment,
                "log": to_json(table.log(seat, since)),
                "view": to_json(table.view(seat)),
                "legal": to_json(table.legal_actions(seat)),
            }
            json.dumps(news)
            legal += news["legal"]
        if table.outcome:
            return moves
        step, since = rng.choice(legal), table.moment
        table, moves = table.play(int(step[0]), step, at=since), moves + 1


def theirs():
    board, moves = chess.Board(), 0
    while True:
        legal, outcome, fen = (
            [each.uci() for each in board.legal_moves],
            board.outcome(),
            board.fen(),
        )
        for side in chess.COLORS:
            own = legal if board.turn == side else []
            json.dumps({"fen": fen, "legal": own, "outcome": outcome and outcome.result()})
        if outcome:
            return moves
        board.push_uci(rng.choice(legal))
        moves += 1


def rows():
    rates = interleaved({"chess": theirs, **{name: partial(ours, name) for name in GAMES}})
    for name in GAMES:
        yield (
            f"Moves of {name} a second, with both seats' news as JSON",
            f"{round(median(rates[name]), -2):,.0f}: "
            f"{ratio(rates, name, 'chess'):.2f}x python-chess",
        )
