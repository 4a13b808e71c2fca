"""What both games share. Nothing here knows which game it serves.

`values`, `actions` and `errors` define what the public API passes about, and `game` is the protocol
for a game's functions. A game describes itself in tables keyed by `phase`, from which `rules`
builds those functions, with the clauses in `turns`, `chance` and `refereeing`. `card_game` joins
them to the game's views. `notation` reads steps from text, `json_writing` writes values as JSON,
and `language` tells things in English or Japanese.
"""
