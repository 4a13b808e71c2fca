"""A match of Bakabakashika with rewards and bombs, saved in one file and read back."""

import random

from cardrules import Narrator, Table, records
from cardrules.bakabakashika import events

rng = random.Random(3)
table = Table("bakabakashika", players=5, bomb=True, seed=3, names=["A", "B", "C", "D", "E"])
narrator = Narrator(table.game, names=table.names)

for number in range(1, 31):
    if number > 1:
        table = table.next_game()  # the genius and the fool get their reward cards
    while table.outcome is None:
        seat = rng.choice(table.turn.seats)
        table = table.play(seat, rng.choice(table.legal_actions(seat)))
        for event in table.events(None):
            if isinstance(event, events.Bombed | events.Ended):
                print(f"Game {number}: {narrator.event(event)}")

records.save(table.records, "match.txt")
print(f"match.txt holds {len(records.load('match.txt'))} games.")
