"""How often the optional rulings and the bomb can matter at all, between `normal` bots."""

from collections import Counter

from cardrules import GAMES
from cardrules.simulation import simulate

GAMES_PLAYED = 4000


def situations(record):
    right_points = trades = 0
    opened, gone, last = (), False, None
    for event in (event for step in record.replay() for event in step.events(None)):
        if event.type == "opened":
            opened = event.cards
        elif event.type == "swapped" and ("dream", "dream") in opened:
            yield "a swap takes the dream pair"
        elif event.type == "peeked":
            yield "a dreamer peeks"
        elif event.type == "called":
            right_points, trades = 0, trades + 1 if event.word == "shikashi" else 0
            yield from ["six shikashi running"] * (trades == 6)
        elif event.type == "pointed" and event.verdict == "right":
            right_points += 1
            yield from ["two right points in a call"] * (right_points == 2)
        elif event.type == "bombed":
            yield from ["a bomb goes off"] + ["a bomb brings someone back"] * bool(event.back)
        if event.type == "went-out" and not gone:
            gone = True
            yield f"the first seat out has {last}"
        last = event.type


def main():
    later = {"players": 4, "bomb": True, "genius": 0, "fool": 2}
    for name, options in [
        ("babakobuta", {}),
        ("bakabakashika", {"players": 2, "scramble": False}),
        ("bakabakashika", {"players": 2}),
        ("bakabakashika", later),
        ("bakabakashika", later | {"scramble": False}),
    ]:
        report = simulate(name, ["normal"], 0, options=GAMES[name].options(**options))
        met = Counter(
            each for n in range(GAMES_PLAYED) for each in set(situations(report.record(n)))
        )
        print(f"{name} {options}, of {GAMES_PLAYED} games: {dict(met)}")


if __name__ == "__main__":
    main()
