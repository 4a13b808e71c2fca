"""Play a game at random, and tell it as seat 0 lives it."""

import random

from cardrules import Narrator, Table

table = Table("babakobuta", seed=1)
narrator = Narrator(table.game, you=0)
while table.outcome is None:
    seat = random.choice(table.turn.seats)
    table = table.play(seat, random.choice(table.legal_actions(seat)))
    for sentence in narrator.story(table.events(0)):
        print(sentence)
print(narrator.text(table.view(0)))
