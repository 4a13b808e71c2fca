"""Checks of the view, log and legal actions that are passed to a bot or to `move_scores`."""

from collections.abc import Sequence
from itertools import repeat

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import expect
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules.bots.games import tactics_of
from cardrules.bots.games._tactics import AnyTactics

_SEQUENCES = (tuple, Sequence)  # a tuple first, since it is the quickest to recognise
_PLAYER_ACTION = repeat(PlayerAction)


def checked_legal(legal: Sequence[PlayerAction]) -> Sequence[PlayerAction]:
    """Return `legal` if it is a sequence of one or more moves, or else raise `UsageError`."""
    if not (isinstance(legal, _SEQUENCES) and all(map(isinstance, legal, _PLAYER_ACTION))):
        raise UsageError(f"Expected a seat's legal actions, not {quoted(legal)}.")
    if not legal:
        raise UsageError("This seat has no legal action: it is not being asked.")
    return legal


def tactics_for(view: View, log: Log, legal: Sequence[PlayerAction]) -> AnyTactics:
    """Find the game's tactics, after checking that the arguments are of a seat that is asked."""
    if not isinstance(view, View):
        raise UsageError(f"Expected a view, not {quoted(view)}.")
    expect(log, Sequence, "a log")
    if view.seat not in view.turn.seats or any(each.seat != view.seat for each in legal):
        raise UsageError(
            "A bot needs the view and legal actions of a seat that is asked, not an onlooker's."
        )
    game = find_game(view.options.game)
    game.rules.check_action(legal[0])  # it may be from the other game
    return tactics_of(game)


def checked_knowledge(view: View, log: Log) -> CheckedKnowledge:
    """Start the viewer's knowledge from this log, in the form that refuses an impossible log."""
    assert view.seat is not None
    game = find_game(view.options.game)
    return CheckedKnowledge(game.rules, game.knowledge, view.options, view.seat, log)
