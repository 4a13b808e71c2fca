from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.babakobuta.setup import WOLVES_LAID
from cardrules_spec.bakabakashika.run_ups import POINTING
from tests.support.playing import reach

DRAWS = {
    "scatter": POINTING + "0 point 1",
    "blind": START + "0 draw 0; 1 draw blind",
    "arrows": WOLVES_LAID,
}


@pytest.mark.parametrize("position", DRAWS.values(), ids=DRAWS)
def test_samples_follow_the_exact_odds(position):
    game, state = reach(position)
    draw = game.chance(state)
    bag, count = draw.bag, draw.count
    ways = Counter(product(bag, repeat=count) if draw.replace else permutations(bag, count))
    odds = {draw.action(items): Fraction(n, ways.total()) for items, n in ways.items()}
    assert {action: draw.probability(action) for action in odds} == odds

    rng, samples = Random(0), 100 * len(odds)
    drawn = Counter(draw.sample(rng) for _ in range(samples))
    assert drawn.keys() == odds.keys()
    chi_square = sum((drawn[each] - samples * p) ** 2 / (samples * p) for each, p in odds.items())
    assert chi_square < len(odds) + 5 * (2 * len(odds)) ** 0.5


def test_a_step_that_this_draw_cannot_give_has_no_chance():
    game, state = reach(DRAWS["scatter"])
    for text in ("* scatter 0 red red deer deer", "* scatter 1 red deer deer blue", "0 no-point"):
        assert game.chance(state).probability(game.parse(text)) == 0
