"""Checking what a bot is given."""

from collections.abc import Sequence
from typing import Any

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import expect
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules.bots.games import tactics_of
from cardrules.bots.games._tactics import Tactics

AnyTactics = Tactics[Any, Any]


def some(legal: Sequence[PlayerAction]) -> Sequence[PlayerAction]:
    if not isinstance(legal, Sequence) or not all(isinstance(a, PlayerAction) for a in legal):
        raise UsageError(f"Expected a seat's legal actions, not {quoted(legal)}.")
    if not legal:
        raise UsageError("This seat has no legal action: it is not being asked.")
    return legal


def tactics_for(view: View, log: Log, legal: Sequence[PlayerAction]) -> AnyTactics:
    if not isinstance(view, View):
        raise UsageError(f"Expected a view, not {quoted(view)}.")
    expect(log, Sequence, "a log")
    if view.seat not in view.turn.seats or any(each.seat != view.seat for each in legal):
        raise UsageError(
            "A bot needs the view and legal actions of a seat that is asked, not an onlooker's."
        )
    game = find_game(view.options.game)
    game.rules.check_action(legal[0])
    return tactics_of(game)


def witness_of(view: View, log: Log) -> CheckedKnowledge:
    assert view.seat is not None
    game = find_game(view.options.game)
    return CheckedKnowledge(game.rules, game.knowledge, view.options, view.seat, log)
