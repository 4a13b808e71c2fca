"""The spec's clauses, by game."""

from spec import RULEBOOKS, general
from spec.clauses import clauses_in

GENERAL = clauses_in(general)
OWN = {
    name: [clause for section in book.sections for clause in clauses_in(section)]
    for name, book in RULEBOOKS.items()
}


def ids(game):
    return {clause.id for clause in GENERAL + OWN[game]}
