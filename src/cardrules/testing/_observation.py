"""What can be observed of a game, as the protocol's JSON."""

from cardrules._core.actions import Action
from cardrules._core.errors import IllegalAction
from cardrules._core.game import Game
from cardrules._core.json_writing import Json, to_json
from cardrules._core.phase import Step
from cardrules._core.values import State, TurnKind

#: The levels of conformance. Each adds to the last: legal play, refusals, and views and events.
PLAY, REFUSALS, SIGHT = LEVELS = (1, 2, 3)


def observe(game: Game, state: State, last: Step[State] | None, level: int) -> Json:
    """Give the library's observation of a state, which the step `last` led to."""
    turn = game.turn(state)
    seen = {
        "turn": to_json(turn),
        "legal": [text for seat in turn.seats for text in to_json(game.legal_actions(state, seat))],
        "chance": None,
        "outcome": to_json(game.outcome(state)),
    }
    if turn.kind is TurnKind.CHANCE:
        draw = game.chance(state)
        seen["chance"] = {"bag": to_json(draw.bag), "count": draw.count, "replace": draw.replace}
    if level >= SIGHT:
        viewers = [*range(state.options.players), None]
        seen["views"] = [to_json(game.view(state, viewer)) for viewer in viewers]
        seen["events"] = [to_json(last.events(viewer) if last else ()) for viewer in viewers]
    return seen


def refusal(game: Game, state: State, action: Action) -> str | None:
    """Give the clause by which the library refuses a step, or `None` if it may be played."""
    try:
        game.apply(state, action)
    except IllegalAction as refused:
        return refused.clause
    return None
