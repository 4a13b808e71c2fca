"""cardrules rules"""

import argparse
import re
import sys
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
from cardrules._search import search

SUMMARY = "read a game's rules, or find the clause that settles a question"
_MOST_FOUND = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "words",
        metavar="WORD",
        nargs="*",
        help="a question in English or Japanese; or a clause's id, or the first word of one",
    )


def run(arguments: argparse.Namespace) -> int:
    game = find_game(arguments.game)
    if query := " ".join(arguments.words):
        ids = [*game.rulebook.clauses, *game.rulebook.laws]
        family = [each for each in ids if each.startswith(f"{query}.")]
        if not family and not re.fullmatch(r"[a-z]+\.[a-z-]+", query):
            return _print_answers(game, query, arguments.lang)
        for number, clause_id in enumerate(family or [query]):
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


def _print_answers(game: AnyGame, query: str, lang: str) -> int:
    prose, say = _prose(game, lang), Voice(lang)
    answers = [each for each in search(query, game.name) if each.game == game.name][:_MOST_FOUND]
    if not answers:
        print(paragraph(say("No clause matches that. Try other words.")), file=sys.stderr)
        return 1
    for answer in answers:
        clause = game.rulebook.clauses[answer.clause]
        if answer.ruling:
            ruling = clause["rulings"][answer.ruling - 1]
            text = f"{say('Our ruling: ')}{prose(ruling['gap'])} {prose(ruling['choice'])}"
        else:
            whose = say("Our rule: ") if clause["ours"] else say("The designer's rule: ")
            text = whose + prose(clause["statement"])
        heading(f"{prose(clause['title'])} ({answer.clause})")
        print(paragraph(text, "  "), end="\n\n")
    command = f"cardrules rules {game.name} {answers[0].clause}"
    print(paragraph(say("For a clause in full: {command}", command=command)))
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
        ours = clause["ours"]
        source = say("It fills a gap in this section: ") if ours else say("In the rulebook: ")
        print(paragraph(source + clause["heading"], "  "))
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
