"""Referee a game played with real cards: you say what chance gave, and it keeps the rules."""

from cardrules import IllegalAction, Narrator, Table

table = Table("bakabakashika", players=2, rolls=False)
narrator = Narrator(table.game)

table = table.play_chance("deal blue deer red deer blue  deer blue deer blue red  blue deer")
table = table.play_chance("first 0")
for seat, move in [
    (0, "call しかし"),
    (0, "discard 4"),
    (1, "discard 4"),
    (1, "no-declare"),  # too soon: it has yet to take a fifth card
    (0, "point 1"),
]:
    try:
        table = table.play(seat, move)
    except IllegalAction as refusal:
        print(f"Refused: {refusal}")
    else:
        for sentence in narrator.story(table.events(None)):
            print(sentence)

table = table.play_chance("scatter 0 red deer deer blue")
print(narrator.text(table.game.reveal(table.state)))
