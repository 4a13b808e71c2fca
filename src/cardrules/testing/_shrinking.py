"""Cutting a failure down to a short record."""

from time import monotonic

from attrs import evolve

from cardrules._core.actions import Action, ChanceAction
from cardrules._core.errors import IllegalAction
from cardrules._core.randomness import generator
from cardrules._core.values import TurnKind
from cardrules.records import Record
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import Difference, first_difference

_MOST_TRIES = 150


def cut_down(
    client: EngineClient, difference: Difference, level: int, deadline: float
) -> Difference:
    """Shorten a failure's record by leaving out runs of steps, while the engine still differs.

    The runs start at half the record, and get shorter until none of any size can go. It stops
    at the `deadline`, by `time.monotonic`.
    """
    tries = 0
    size = len(difference.record.steps) // 2
    while size:
        steps = difference.record.steps
        tried = [difference.tried] if difference.tried else []
        for at in range(len(steps) - size + 1):
            if tries == _MOST_TRIES or monotonic() > deadline:
                return difference
            shorter = _mended(difference.record, [*steps[:at], *steps[at + size :], *tried])
            if shorter is None:
                continue
            tries += 1
            again = first_difference(client, shorter, level, difference.tried, difference.record)
            if again and len(again.record.steps) < len(steps):
                difference = again
                size = min(size + 1, len(again.record.steps))  # so this size is tried again
                break
        size -= 1
    return difference


def _mended(record: Record, steps: list[Action]) -> Record | None:
    """Make a legal game with the record's options from these steps, or give `None`.

    Chance that no longer fits is sampled again. Any other illegal step spoils the game, unless it
    is the last, which is then dropped.
    """
    game = record.game
    state = record.game.start(record.options)
    kept = []
    for at, action in enumerate(steps):
        try:
            state = game.apply(state, action)
            kept.append(action)
        except IllegalAction:
            if isinstance(action, ChanceAction) and game.turn(state).kind is TurnKind.CHANCE:
                kept.append(game.chance(state).sample(generator(at)))
                state = game.apply(state, kept[-1])
            elif at < len(steps) - 1:
                return None
    return evolve(record, steps=tuple(kept))
