"""`cardrules hint`: print one seat's odds and the scores of its moves, where a record stops."""

import argparse
import json
from collections.abc import Sequence

from cardrules._cli.console import show
from cardrules._cli.record_files import add_record, read_record
from cardrules._core.actions import PlayerAction
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.json_writing import to_json
from cardrules._core.language import Message, Voice
from cardrules._core.text import paragraph
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules._narration.narrator import Narrator
from cardrules.bots._advice import SCORES, advice, beliefs_and_scores, caveat, hints
from cardrules.records import SeatRecord


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--seat", metavar="WHO", help="a name, or a first seat")
    parser.add_argument("--json", action="store_true", help="write JSON instead of sentences")


def run(arguments: argparse.Namespace) -> int:
    match, seats, _ = read_record(arguments, needs_seat=True)
    if not seats or seats[-1] is None:
        raise UsageError(Message("That player is not in the last game."))
    record, seat = match[-1], seats[-1]
    seen = SeatRecord.of(record, seat)
    state = record.last_state()
    view = record.game.view(state, seat)
    legal = record.game.legal_actions(state, seat)
    if arguments.json:
        beliefs, scores = beliefs_and_scores(view, seen.log, legal)
        hint = {"exact": beliefs.exact, "odds": beliefs.odds(), "scores": scores}
        print(json.dumps(to_json(hint)))
        return 0
    narrator = Narrator(seen.header.game, arguments.lang, names=seen.header.names, you=seat)
    show(narrator.text(view))
    print(paragraph(narrator.prompt(view)))
    print_hint(view, seen.log, legal, Voice(arguments.lang, seen.header.names, seat))
    return 0


def print_hint(view: View, log: Log, legal: Sequence[PlayerAction], say: Voice) -> None:
    """Print the odds of the cards that a seat cannot see, and the score of each legal move."""
    game = find_game(view.options.game)
    beliefs, scores = beliefs_and_scores(view, log, legal)
    print(paragraph(caveat(beliefs.exact, say)))
    for place, odds in hints(game, view, beliefs.odds(), say):
        print(paragraph(f"{place}: {odds}", "  ", "    "))
    if legal:
        print(paragraph(say(SCORES)))
        for move, score in advice(game, scores, say):
            print(paragraph(f"{score}  {move}", "  ", "        "))
