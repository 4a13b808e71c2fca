"""`cardrules rules`: print a game's rules or one clause, or search them with a question."""

import argparse
import re
import sys
from typing import TYPE_CHECKING

from cardrules._cli.arguments import add_game
from cardrules._cli.console import heading
from cardrules._cli.search import search
from cardrules._core.checks import one_of
from cardrules._core.language import Message, Voice, prose
from cardrules._core.text import paragraph

if TYPE_CHECKING:
    from cardrules_spec import Clause, Rulebook, Ruling

_MOST_FOUND = 5
_CLAUSE_ID = re.compile(r"[a-z]+\.[a-z-]+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "words",
        metavar="WORD",
        nargs="*",
        help="a question in English or Japanese; or a clause's id, or the first word of one",
    )


def run(arguments: argparse.Namespace) -> int:
    book, say = _rulebook(arguments.game), Voice(arguments.lang)
    query = " ".join(arguments.words)
    if not query:
        _print_rulebook(book, say)
        return 0
    # A query may be the first word of some ids, which then all print, or an id, or a question.
    family = [each for each in _ids(book) if each.startswith(f"{query}.")]
    if not family and not _CLAUSE_ID.fullmatch(query):
        return _print_answers(book, query, say)
    for number, clause_id in enumerate(family or [query]):
        if number > 0:
            print()
        print_clause(book.name, clause_id, say.lang)
    return 0


def print_clause(game: str, clause_id: str, lang: str) -> None:
    """Print a clause or a law in full."""
    book, say = _rulebook(game), Voice(lang)
    one_of(Message("clause"), clause_id, _ids(book))
    for law in book.laws:
        if law.id == clause_id:
            print(law.id, paragraph(prose(law.statement, lang), "  "), "", sep="\n")
            print(paragraph(prose(law.established, lang), "  "))
            return
    clause = book.clauses[clause_id]
    _print_statement(clause, say)
    if clause.heading:
        source = (
            say("It fills a gap in this section: ") if clause.ours else say("In the rulebook: ")
        )
        print(paragraph(source + clause.heading, "  "))
    _print_rulings(clause, say)
    for example in clause.examples:
        print("", paragraph(say("Example: ") + prose(example.story, lang), "  ", "    "), sep="\n")


def _rulebook(game: str) -> "Rulebook":
    from cardrules_spec import RULEBOOKS  # only now, since `play` seldom needs it

    return RULEBOOKS[game]


def _ids(book: "Rulebook") -> list[str]:
    """The ids of every clause and law."""
    return [*book.clauses, *(law.id for law in book.laws)]


def _print_rulebook(book: "Rulebook", say: Voice) -> None:
    for section in book.sections:
        heading(prose(section.title, say.lang))
        print(paragraph(prose(section.introduction, say.lang)), end="\n\n")
        for clause in section.clauses:
            _print_statement(clause, say)
            _print_rulings(clause, say)
            print()
    _print_steps(book, say)
    heading(say("Laws"))
    for law in book.laws:
        print(law.id, paragraph(prose(law.statement, say.lang), "  "), "", sep="\n")


def _print_steps(book: "Rulebook", say: Voice) -> None:
    """Print how each step is written, in which kind of turn, and what it means."""
    heading(say("Steps"))
    introduction = say(
        "A step is one line. It starts with the seat that acts, or with * for chance. ×5 means "
        "five such words, and … means as many as there are cards. The kind of turn is in brackets."
    )
    print(paragraph(introduction), end="\n\n")
    for step in book.grammar.steps:
        print(f"{', '.join(step.forms)} ({step.turn})")
        print(paragraph(prose(step.meaning, say.lang), "  "), end="\n\n")
    key = say("A word in capitals is one of these. A part in square brackets may be left out.")
    print(paragraph(key))
    for name, kind in book.grammar.kinds.items():
        choices = [*kind.words, "0 1 2 …"] if kind.numbers_below else kind.words
        print(paragraph(f"{name}: {', '.join(choices)}", "  ", "    "))
    print(paragraph(f"PARTS: {', '.join(book.grammar.parts)}", "  ", "    "), end="\n\n")


def _print_rulings(clause: "Clause", say: Voice) -> None:
    for ruling in clause.rulings:
        print()
        for label, text in (
            (say("The rulebook leaves open: "), ruling.gap),
            (say("Our ruling: "), ruling.choice),
            (say("Other readings: "), ruling.others),
            (say("Why: "), ruling.reason),
        ):
            print(paragraph(label + prose(text, say.lang), "  ", "    "))


def _print_answers(book: "Rulebook", query: str, say: Voice) -> int:
    """Search for a question, print the best clauses, and return the exit status."""
    answers = [each for each in search(query, book.name) if each.game == book.name][:_MOST_FOUND]
    if not answers:
        print(paragraph(say("No clause matches that. Try other words.")), file=sys.stderr)
        return 1
    for answer in answers:
        clause = book.clauses[answer.clause]
        if answer.ruling:  # counted from 1, and 0 is the clause's own statement
            text = _in_short(clause.rulings[answer.ruling - 1], say)
        else:
            whose = say("Our rule: ") if clause.ours else say("The designer's rule: ")
            text = whose + prose(clause.statement, say.lang)
        heading(f"{prose(clause.title, say.lang)} ({answer.clause})")
        print(paragraph(text, "  "), end="\n\n")
    command = f"cardrules rules {book.name} {answers[0].clause}"
    print(paragraph(say("For a clause in full: {command}", command=command)))
    return 0


def _print_statement(clause: "Clause", say: Voice) -> None:
    print(clause.id + (say(" (ours, not the designer's)") if clause.ours else ""))
    print(paragraph(prose(clause.statement, say.lang), "  "))


def _in_short(ruling: "Ruling", say: Voice) -> str:
    """A ruling in brief: the gap in the rulebook, and our choice."""
    return f"{say('Our ruling: ')}{prose(ruling.gap, say.lang)} {prose(ruling.choice, say.lang)}"
