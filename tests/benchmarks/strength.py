"""One bot against others: `strength.py GAME BOT OTHERS GAMES [SEED [OPTION=VALUE ...]]`.

`released` is commit 672ba8c's `search`, which comes from git and plays on that commit's rules.
"""

import gc
import importlib
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import mean, stdev

import cardrules
from cardrules._core.randomness import generator, pick
from cardrules._core.values import score
from cardrules.bots import create

MAX_STEPS = 2000


def import_the_release(folder):
    """Under another name, so that both can play in one process."""
    command = ["git", "archive", "672ba8c:src/cardrules"]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(folder, "released"), filter="data")
    for file in Path(folder).rglob("*.py"):
        file.write_text(file.read_text().replace("cardrules", "released"))
    sys.path.insert(0, folder)
    return importlib.import_module("released"), importlib.import_module("released.bots")


class Seat:
    """A bot, with a copy of the game in the library that it belongs to."""

    def __init__(self, game, options, seat, bot, rng):
        self.game, self.seat, self.bot, self.rng = game, seat, bot, rng
        self.state, self.log, self.spans = game.start(game.options(**options)), [], []

    def hear(self, text):
        step = self.game.step(self.state, self.game.parse(text))
        self.state = step.state
        self.log.append(step.events(self.seat))

    def choose(self):
        view = self.game.view(self.state, self.seat)
        legal = self.game.legal_actions(self.state, self.seat)
        gc.disable()  # as timeit does
        began = time.process_time()
        action = self.bot.choose(view, self.log, legal, self.rng)
        self.spans += [time.process_time() - began] * (len(legal) > 1)
        gc.enable()
        return str(action)


def play(game, options, seats, luck):
    state = game.start(game.options(**options))
    for _ in range(MAX_STEPS):
        if game.outcome(state):
            break
        asked = game.turn(state).seats
        text = seats[pick(luck, asked)].choose() if asked else str(game.chance(state).sample(luck))
        state = game.apply(state, game.parse(text))
        for seat in seats:
            seat.hear(text)
    return game.outcome(state)


def main(folder, name, ours, others, games, seed="0", *settings):
    options = {key: json.loads(value) for key, value in (each.split("=") for each in settings)}
    game = cardrules.GAMES[name]
    players = game.options(**options).players
    old, old_bots = import_the_release(folder) if "released" in (ours, others) else (None, None)

    def seated(seat, bot, rng):
        if bot == "released":
            return Seat(old.GAMES[name], options, seat, old_bots.create("search"), rng)
        return Seat(game, options, seat, create(bot), rng)

    deals, spans, capped = [], [], 0
    for deal in range(int(games) // players):
        scores = []
        for us in range(players):
            rng = generator(seed, "bots", deal, us)
            seats = [seated(at, ours if at == us else others, rng) for at in range(players)]
            outcome = play(game, options, seats, generator(seed, "luck", deal))
            scores.append(score(outcome, us) if outcome else 0.5)
            capped += outcome is None
            spans += seats[us].spans * bool(deal)  # the first one loads the bots
        deals.append(mean(scores))
    middle, margin = mean(deals), 1.96 * stdev(deals) / len(deals) ** 0.5
    print(
        f"{name} {ours} against {others} {options}: {middle:.3f} "
        f"({middle - margin:.3f} to {middle + margin:.3f}), "
        f"mean rank {(1 - middle) * (players - 1):.2f}, {capped} capped and counted as even; "
        f"{1000 * mean(spans):.1f} ms a move, and {1000 * max(spans):.0f} ms at worst"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary, *sys.argv[1:])
