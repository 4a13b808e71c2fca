"""The spec's clauses, by game."""

from cardrules_spec import RULEBOOKS, general, refereeing
from cardrules_spec.clauses import clauses_in

GENERAL = [clause for section in (general, refereeing) for clause in clauses_in(section)]
OWN = {
    name: [clause for section in book.modules for clause in clauses_in(section)]
    for name, book in RULEBOOKS.items()
}


def ids(game):
    return {clause.id for clause in GENERAL + OWN[game]}
