"""Games from a deal, in which a cause and its effect lie calls apart.

The graphs forget how a state was reached, and an engine may not. These also need no position.
"""

from itertools import islice

from cardrules._core.randomness import pick
from cardrules.testing._random_games import spread
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import any_step
from tests.tools.tours.situations import Situations

STEPS = {"bakabakashika": 500_000}
LONGEST, MARATHON = 260, 300  # steps; and calls, where a game has no end of them


def walk(game, options, choose):
    """Play a game with `choose`, and yield each step with the situations that it meets."""
    state, situations = game.start(options), Situations(game, options)
    while game.outcome(state) is None:
        action = choose(state)
        step = game.step(state, action)
        yield action, situations.met(state, action, step)
        state = step.state


def wandering(game, start, rng):
    """Make a chooser that plays the steps of `start`, and then one scenario after another.

    It strays from them now and then.
    """
    start, straying = iter(start), pick(rng, (0, 0.03, 0.2))
    scenario = pick(rng, scenarios_of(game).scenarios)

    def choose(state):
        nonlocal scenario
        if game.position(state) and rng.random() < 0.08:
            scenario = pick(rng, scenarios_of(game).scenarios)
        if given := next(start, None):
            return given
        step = any_step if rng.random() < straying else scenario.step
        return step(game, state, rng)

    return choose


def marathon(game, options, rng):
    """Play a very long game, in which nobody ever goes out."""

    def choose(state):
        action = any_step(game, state, rng)
        return choose(state) if action.verb in ("point", "declare") else action

    steps, calls = [], 0
    for action, _ in walk(game, options, choose):
        steps.append(action)
        if (calls := calls + (action.verb == "call")) > MARATHON:
            break
    return steps


def search(game, options, budget, rng):
    """Find games that meet a new situation, or meet one sooner.

    Half of the tries fork from a game already found.
    """
    soonest, found, fresh = {}, [], spread(options, rng)
    while budget > 0:
        chosen, start = (
            pick(rng, found[-300:]) if found and rng.random() < 0.5 else (next(fresh), [])
        )
        start = start[: pick(rng, range(len(start) // 2, len(start) + 1))]
        steps, useful = [], 0
        for action, met in islice(walk(game, chosen, wandering(game, start, rng)), LONGEST):
            steps.append(action)
            if new := [each for each in met if soonest.get(each, 9999) > 1.3 * len(steps)]:
                soonest |= dict.fromkeys(new, len(steps))
                useful = len(steps)
        budget -= len(steps)
        if useful:
            found.append((chosen, steps[:useful]))
    return found


def from_a_deal(game, rng):
    """Find the games, each from a deal, among which the tours are chosen."""
    options = game.rules.every_option
    found = search(game, options, STEPS.get(game.name, 200_000), rng)
    return [*found, (options[0], marathon(game, options[0], rng))]
