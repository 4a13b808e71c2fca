"""What happens by itself at a table: chance is rolled, and held answers are played."""

import secrets
from collections.abc import Iterable

from cardrules._core.actions import Action, ChanceAction
from cardrules._core.chance import names_the_awaited_hand
from cardrules._core.checks import flag
from cardrules._core.errors import UsageError, quoted
from cardrules._core.randomness import generator, key_from_seed
from cardrules._table.answers import read
from cardrules._table.history import HistoryNode, stepped

Key = str | None  # all future chance follows from it; `None` if chance is left to the user


def new_key(seed: int | str | bytes | None, rolls: bool) -> Key:
    """Make a new table's key: from the seed if there is one, and otherwise at random.

    `rolls` says whether the table rolls its own chance. If it does not, it has no key.
    """
    if flag("rolls", rolls):
        return secrets.token_hex(32) if seed is None else key_from_seed(seed)
    if seed is not None:
        raise UsageError("A table that rolls nothing has no use for a seed.")
    return None


def read_chance(node: HistoryNode, action: Action | str) -> ChanceAction:
    """Turn a chance step, or its text, into the action. Any other step is refused."""
    action = read(node.opening.game, action, "*")
    if not isinstance(action, ChanceAction):
        raise UsageError(f"Expected a chance step, not '{action.verb}'.")
    return action


def set_up(node: HistoryNode, key: Key, chance: Iterable[ChanceAction | str]) -> HistoryNode:
    """Play a game's set-up, using the given chance steps in place of rolling them."""
    if isinstance(chance, str) or not isinstance(chance, Iterable):
        raise UsageError(f"chance must be a list of chance steps, not {quoted(chance)}.")
    given = [read_chance(node, step) for step in chance]
    node = settled(node, key, given)
    if given:  # `settled` has removed those that it used
        raise UsageError(f"The set-up did not come to the chance step '{given[0].verb}'.")
    return node


def settled(node: HistoryNode, key: Key, given: list[ChanceAction] | None = None) -> HistoryNode:
    """Play on for as long as nobody has to choose. Each step of `given` is removed once used."""
    while action := _automatic(node, key, given or []):
        node = stepped(node, action, follows=True)
    return node


def _automatic(node: HistoryNode, key: Key, given: list[ChanceAction]) -> Action | None:
    """Give the step that happens by itself now, if any: a held answer, or chance.

    Chance is taken out of `given` if a step there fits, and is otherwise rolled from the key.
    """
    phase, opening = node.state, node.opening
    is_for_chance = not phase.seats and phase.outcome is None
    if not is_for_chance:
        is_race_stopped = phase.race is not None  # only a phase that has cut into a race has one
        return node.held[0] if node.held and not is_race_stopped else None
    draw = opening.game.chance(phase)
    for action in given:
        if action.verb == phase.asks and names_the_awaited_hand(draw, action):
            given.remove(action)
            return action
    if key is None:
        return None
    steps_in_this_game = node.moment - opening.moment
    return draw.sample(generator(key, opening.number, steps_in_this_game))
