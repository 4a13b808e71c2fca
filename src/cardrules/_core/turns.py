"""The clauses on taking turns, which hold in every game and are tried in this order."""

from collections.abc import Sequence

from cardrules._core.actions import CHANCE, Action, ChanceAction, Position
from cardrules._core.chance import Chance, gives, is_for
from cardrules._core.errors import IllegalAction
from cardrules._core.phase import Phase


def check_not_over(state: Phase) -> None:
    """turn.over"""
    if state.outcome is not None:
        raise IllegalAction("turn.over", "The game is over.")


def check_not_a_position(action: Action) -> None:
    """position.first-step"""
    if isinstance(action, Position):
        raise IllegalAction("position.first-step", "A position can only be a game's first step.")


def check_not_interrupted(state: Phase, action: Action) -> None:
    """turn.interrupted"""
    race = state.race
    if race is not None and action.seat in race.seats and race.is_answered_by(action):
        raise IllegalAction(
            "turn.interrupted", f"The race has stopped: {_waiting(state)}. Answer again after that."
        )


def check_yours(state: Phase, action: Action) -> None:
    """turn.not-yours"""
    if action.seat not in (state.seats or (CHANCE,)):
        who = "Chance" if action.seat is CHANCE else f"Seat {action.seat}"
        raise IllegalAction("turn.not-yours", f"{who} may not act now: {_waiting(state)}.")


def check_right_step(state: Phase, action: Action) -> None:
    """turn.wrong-step"""
    if not state.is_answered_by(action):
        raise IllegalAction(
            "turn.wrong-step", f"'{action.verb}' is not being asked for: {_waiting(state)}."
        )


def check_possible(chance: Chance, action: ChanceAction) -> None:
    """turn.wrong-step, chance.possible"""
    if gives(chance, action):
        return
    if not is_for(chance, action):
        raise IllegalAction(
            "turn.wrong-step", f"This '{action.verb}' must be for seat {chance._holder}."
        )
    drawn = len(action.items)
    why = "only what is there to draw" if drawn == chance.count else f"{chance.count}, not {drawn}"
    raise IllegalAction(
        "chance.possible", f"This '{action.verb}' is impossible: it must list {why}."
    )


def _waiting(state: Phase) -> str:
    if not state.seats:
        return f"the game is waiting for the chance step '{state.asks}'"
    return f"the game is waiting for {_seats(state.seats)} to answer '{state.asks}'"


def _seats(seats: Sequence[int]) -> str:
    *others, last = map(str, seats)
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"
