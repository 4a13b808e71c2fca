"""The hardest logs that we know of, for the benchmarks of `Beliefs`."""

from random import Random
from unittest import mock

from cardrules import Table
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


def worst_error(table):
    """Measure estimated odds against the exact ones, or give `None` if they are exact."""
    found = []
    for cap in (shuffles.MOST_STATES, 10**9):
        with mock.patch.object(shuffles, "MOST_STATES", cap):
            beliefs = Beliefs(table.options, 0, table.log(0))
            if not found and beliefs.exact:
                return None
            found.append(beliefs.odds())
    guess, exact = found
    return max(abs(p - exact[at].get(card, 0)) for at in guess for card, p in guess[at].items())
