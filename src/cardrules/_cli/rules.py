"""cardrules rules"""

import argparse
import re
from collections.abc import Callable

from cardrules._cli.arguments import add_game
from cardrules._cli.console import heading
from cardrules._core.checks import one_of
from cardrules._core.clauses import Data, clauses_of, rulebook
from cardrules._core.game import Game
from cardrules._core.registry import GAMES
from cardrules._core.words import Voice
from cardrules._render.text import paragraph

SUMMARY = "read a game's clauses, or one clause with its rulings and examples"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "clause", metavar="CLAUSE", nargs="?", help="an id as a refusal gives it, or its first word"
    )


def run(arguments: argparse.Namespace) -> int:
    game = GAMES[arguments.game]
    if arguments.clause is not None:
        family = [each for each in clauses_of(game) if each.startswith(f"{arguments.clause}.")]
        for number, clause_id in enumerate(family or [arguments.clause]):
            print(end="\n" * bool(number))
            print_clause(game, clause_id, arguments.lang)
        return 0
    prose = _prose(game, arguments.lang)
    for section in rulebook(game)["sections"]:
        heading(prose(section["title"]))
        print(paragraph(prose(section["introduction"])), end="\n\n")
        for clause in section["clauses"]:
            _print_statement(clause, prose, Voice(arguments.lang))
            for ruling in clause["rulings"]:
                label = Voice(arguments.lang)("Our ruling: ", "裁定：")
                print(paragraph(f"{label}{prose(ruling['gap'])} {prose(ruling['choice'])}", "  "))
            print()
    return 0


def print_clause(game: Game, clause_id: str, lang: str) -> None:
    clauses, prose, say = clauses_of(game), _prose(game, lang), Voice(lang)
    clause = clauses[one_of("clause", clause_id, clauses)]
    _print_statement(clause, prose, say)
    for ruling in clause["rulings"]:
        print()
        for key, label in (
            ("gap", say("The rulebook leaves open: ", "説明書にないこと：")),
            ("choice", say("Our ruling: ", "裁定：")),
            ("others", say("Other readings: ", "ほかの解釈：")),
            ("reason", say("Why: ", "理由：")),
        ):
            print(paragraph(label + prose(ruling[key]), "  ", "    "))
    for example in clause["examples"]:
        print(
            "",
            paragraph(say("Example: ", "例：") + prose(example["story"]), "  ", "    "),
            sep="\n",
        )


def _print_statement(clause: Data, prose: Callable[[str], str], say: Voice) -> None:
    print(
        clause["id"]
        + say(" (ours, not the designer's)", "（説明書にはない独自の条項）") * clause["ours"]
    )
    print(paragraph(prose(clause["statement"]), "  "))


def _prose(game: Game, lang: str) -> Callable[[str], str]:
    translations = rulebook(game).get(lang, {})
    return lambda text: re.sub("[*`]", "", translations.get(text, text))
