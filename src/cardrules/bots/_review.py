"""What each of a seat's choices in a recorded game cost it."""

from collections.abc import Iterator

from cardrules._core.actions import PlayerAction
from cardrules._games import find_game
from cardrules._interfaces.knowledge import CheckedKnowledge
from cardrules._interfaces.tactics import Choice
from cardrules.bots._scores import best_first
from cardrules.records import Record

#: A smaller loss is within the error of the estimates.
NOTABLE = 0.03


def choices(record: Record, seat: int) -> Iterator[Choice]:
    """Each is judged by what the seat knew then, and never by what followed."""
    game = find_game(record.game)
    witness = CheckedKnowledge(game.rules, game.tactics.knowledge, record.options, seat)
    state = game.start(record.options)
    for number, (action, step) in enumerate(zip(record.steps, record.replay(), strict=True), 1):
        legal = game.legal_actions(state, seat)
        if isinstance(action, PlayerAction) and action.seat == seat and len(legal) > 1:
            view = game.view(state, seat)
            scores = best_first(game.tactics, view, witness.knowledge, legal)
            yield Choice(number, view, action, scores[action], *next(iter(scores.items())))
        witness.observe(step.events(seat))
        state = step.state


def costliest(made: list[Choice], most: int) -> list[Choice]:
    notable = (choice for choice in made if round(choice.cost, 6) >= NOTABLE)
    return sorted(notable, key=lambda choice: -choice.cost)[:most]
