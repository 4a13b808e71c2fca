"""The executable specification of both games.

Read `general.py` first, then a game's folder in the order of its `SECTIONS`. Each clause is one
decorated function: its id, its statement, our rulings, worked examples and the code that does it.

Its `laws.py` says what is then always true.

A game is a generator that pauses wherever a player or chance must act, and it moves physical
cards about a table. It is slow on purpose, and shares no code with the library.
"""

from spec import babakobuta, bakabakashika, general, refereeing

#: The sections that close every game's rules.
SHARED = (general, refereeing)
RULEBOOKS = {book.name: book for book in (babakobuta.RULEBOOK, bakabakashika.RULEBOOK)}
