"""How long the hardest logs take to resample from scratch, against replaying them once."""

import time
from random import Random
from statistics import median
from unittest import mock

from timing import machine

from cardrules import GAMES, Table
from cardrules.bakabakashika._beliefs import shuffles
from cardrules.bots import Beliefs


def hard_table(seed, steps=800):
    """Eight seats and a bomb. Seat 0 is pointed at again and again, and its own wrong points send
    others out and make it shuffle. In every other game it sees as little as it can: it flips one
    position only, and the others take back their own discards.
    """
    table = Table(
        "bakabakashika", players=8, bomb=True, genius=1, fool=2, scramble=False, seed=seed
    )
    rng, stingy, discarded = Random(seed), seed % 2, {}
    while table.outcome is None and table.moment < steps:
        seat = rng.choice(table.turn.seats)
        legal, asks = table.legal_actions(seat), table.turn.asks
        action = rng.choice(legal)
        if asks == "point":
            action = legal[0] if rng.random() < 0.25 else legal[-1]
        elif asks in ("retort", "declare"):
            action = legal[0] if seat and len(table.view(None).out) < 5 else legal[-1]
        elif stingy and asks == "flip":
            action = legal[0]
        elif stingy and asks == "take" and seat:
            action = next((each for each in legal if each.slot == discarded[seat]), action)
        table = table.play(seat, action)
        discarded |= {e.seat: e.slot for e in table.events(None) if e.type == "discarded"}
    return table


def random_table(seed):
    table, rng = Table("babakobuta", secret_switch=True, seed=seed), Random(seed)
    while table.outcome is None:
        [seat] = table.turn.seats
        table = table.play(seat, rng.choice(table.legal_actions(seat)))
    return table


def milliseconds(work):
    spans = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - began))
    return median(spans)


def measure(table):
    game, log = GAMES[table.game.name], table.log(0)
    spent = milliseconds(lambda: game.resample(table.options, 0, log, Random(0)))
    replay = milliseconds(lambda: [step.events(0) for step in table.records[0].replay()])
    return len(log), spent, spent / replay, Beliefs(table.options, 0, log).exact


def worst_error(table, most):
    """Measure estimated odds against the exact ones, or give `None` if they are exact."""
    found = []
    for cap in (most, 10**9):
        with mock.patch.object(shuffles, "MOST_STATES", cap):
            beliefs = Beliefs(table.options, 0, table.log(0))
            if not found and beliefs.exact:
                return None
            found.append(beliefs.odds())
    guess, exact = found
    return max(abs(p - exact[at].get(card, 0)) for at in guess for card, p in guess[at].items())


def main():
    print(machine())
    tables = [hard_table(seed, steps) for seed in range(200) for steps in (300, 500, 800)]
    for most in (shuffles.MOST_STATES, 1000):
        errors = [error for table in tables if (error := worst_error(table, most)) is not None]
        print(
            f"With {most} accounts, {len(errors)} of {len(tables)} logs are estimated: "
            f"worst error {max(errors, default=0):.3f}"
        )
    for make in (hard_table, random_table):
        steps, spent, ratios, exact = zip(
            *(measure(make(seed)) for seed in range(200)), strict=True
        )
        print(
            f"{make(0).game.name}, {len(steps)} logs of {median(steps):.0f} steps: "
            f"median {median(spent):.0f} ms, worst {max(spent):.0f} ms, "
            f"{median(ratios):.1f}x a replay; exact odds in {sum(exact)}"
        )


if __name__ == "__main__":
    main()
