"""cardrules rules"""

import argparse
from collections.abc import Callable
from functools import partial

from cardrules._cli.arguments import add_game
from cardrules._cli.console import heading
from cardrules._core.checks import one_of
from cardrules._core.language import Message, Voice
from cardrules._core.text import paragraph
from cardrules._games import find_game
from cardrules._interfaces.rulebook import Clause
from cardrules._interfaces.whole_game import AnyGame

SUMMARY = "read a game's clauses and laws, or one of them in full"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "clause", metavar="CLAUSE", nargs="?", help="an id as a refusal gives it, or its first word"
    )


def run(arguments: argparse.Namespace) -> int:
    game = find_game(arguments.game)
    if arguments.clause is not None:
        ids = [*game.rulebook.clauses, *game.rulebook.laws]
        family = [each for each in ids if each.startswith(f"{arguments.clause}.")]
        for number, clause_id in enumerate(family or [arguments.clause]):
            if number > 0:
                print()
            print_clause(game, clause_id, arguments.lang)
        return 0
    prose = _prose(game, arguments.lang)
    say = Voice(arguments.lang)
    for section in game.rulebook.sections:
        heading(prose(section["title"]))
        print(paragraph(prose(section["introduction"])), end="\n\n")
        for clause in section["clauses"]:
            _print_statement(clause, prose, say)
            for ruling in clause["rulings"]:
                label = say("Our ruling: ")
                print(paragraph(f"{label}{prose(ruling['gap'])} {prose(ruling['choice'])}", "  "))
            print()
    heading(say("Laws"))
    for law in game.rulebook.laws.values():
        print(law["id"], paragraph(prose(law["statement"]), "  "), "", sep="\n")
    return 0


def print_clause(game: AnyGame, clause_id: str, lang: str) -> None:
    clauses = game.rulebook.clauses
    prose = _prose(game, lang)
    say = Voice(lang)
    if law := game.rulebook.laws.get(
        one_of(Message("clause"), clause_id, [*clauses, *game.rulebook.laws])
    ):
        texts = (paragraph(prose(text), "  ") for text in (law["statement"], law["established"]))
        print(law["id"], "\n\n".join(texts), sep="\n")
        return
    clause = clauses[clause_id]
    _print_statement(clause, prose, say)
    if clause["heading"]:
        print(paragraph(say("In the rulebook: ") + clause["heading"], "  "))
    for ruling in clause["rulings"]:
        print()
        for key, label in (
            ("gap", say("The rulebook leaves open: ")),
            ("choice", say("Our ruling: ")),
            ("others", say("Other readings: ")),
            ("reason", say("Why: ")),
        ):
            print(paragraph(label + prose(ruling[key]), "  ", "    "))
    for example in clause["examples"]:
        print(
            "",
            paragraph(say("Example: ") + prose(example["story"]), "  ", "    "),
            sep="\n",
        )


def _print_statement(clause: Clause, prose: Callable[[str], str], say: Voice) -> None:
    print(clause["id"] + (say(" (ours, not the designer's)") if clause["ours"] else ""))
    print(paragraph(prose(clause["statement"]), "  "))


def _prose(game: AnyGame, lang: str) -> Callable[[str], str]:
    return partial(game.rulebook.prose, lang=lang)
