"""The spec's clauses, by game."""

from spec import RULEBOOKS, SHARED
from spec.clauses import clauses_in

GENERAL = [clause for section in SHARED for clause in clauses_in(section)]
OWN = {
    name: [clause for section in book.sections for clause in clauses_in(section)]
    for name, book in RULEBOOKS.items()
}


def ids(game):
    return {clause.id for clause in GENERAL + OWN[game]}
