"""`cardrules review`: print the choices in a record that cost one seat most."""

import argparse
import json
from functools import partial

from cardrules._cli.console import heading, show
from cardrules._cli.narration import title_of
from cardrules._cli.record_files import add_record, read_record
from cardrules._core.actions import Action
from cardrules._core.card_game import AnyGame
from cardrules._core.checks import within
from cardrules._core.language import Voice
from cardrules._core.text import paragraph
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules.bots._advice import slip, summary
from cardrules.bots._scores import choices, costliest
from cardrules.bots.games._tactics import Choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--seat", metavar="WHO", help="a name, or a first seat")
    parser.add_argument("--top", type=int, metavar="N", default=3, help="in each game (default 3)")
    parser.add_argument("--json", action="store_true", help="write every choice as JSON instead")


def run(arguments: argparse.Namespace) -> int:
    match, seats, _ = read_record(arguments, needs_seat=True)
    assert seats is not None
    most = within("--top", arguments.top, 1)
    if arguments.json:
        games = [
            {"choices": [] if seat is None else [*map(_as_json, choices(record, seat))]}
            for record, seat in zip(match, seats, strict=True)
        ]
        print(json.dumps({"games": games}))
        return 0
    for number, (record, seat) in enumerate(zip(match, seats, strict=True)):
        if seat is None:
            continue
        game = find_game(record.game)
        say = Voice(arguments.lang, record.names, seat)
        heading(title_of(match, number, say))
        made = list(choices(record, seat))
        slips = costliest(made, most)
        print(paragraph(summary(len(made), len(slips), say)), end="\n\n")
        for each in slips:
            title, *lines = slip(each, partial(_label, game, say), say)
            print(paragraph(title), *(paragraph(line, "  ", "    ") for line in lines), sep="\n")
            show(game.layout.text(each.view, say))
    return 0


def _as_json(choice: Choice) -> dict[str, object]:
    return {
        "step": choice.step,
        "played": str(choice.played),
        "score": choice.score,
        "best": str(choice.best),
        "best_score": choice.best_score,
    }


def _label(game: AnyGame, say: Voice, move: Action) -> str:
    return words_of(game).action(move, say)
