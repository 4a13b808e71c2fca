"""The executable specification of both games.

`RULEBOOKS` has each game's clauses and laws, and a `Referee` plays by them. `README.md`, beside
this file, has an example and says in which order to read the source.
"""

from cardrules_spec import babakobuta, bakabakashika
from cardrules_spec.asking import Refused
from cardrules_spec.clauses import Clause, Ruling
from cardrules_spec.examples import Example
from cardrules_spec.grammar import Grammar, Malformed
from cardrules_spec.laws import Law
from cardrules_spec.referee import Referee
from cardrules_spec.rulebook import Rulebook, Section

__all__ = [
    "RULEBOOKS",
    "RULES_VERSION",
    "Clause",
    "Example",
    "Grammar",
    "Law",
    "Malformed",
    "Referee",
    "Refused",
    "Rulebook",
    "Ruling",
    "Section",
]

#: It rises whenever a clause's behaviour changes. Cite it with a clause's id.
RULES_VERSION = 1
#: Each game's `Rulebook`, by its name.
RULEBOOKS = {book.name: book for book in (babakobuta.RULEBOOK, bakabakashika.RULEBOOK)}
