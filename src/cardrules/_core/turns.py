"""The clauses on taking turns, which hold in every game and are tried in this order."""

from cardrules._core.actions import CHANCE, Action, ChanceAction, Position
from cardrules._core.chance import Chance, can_draw, names_the_awaited_hand
from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message, Seat, joined, listed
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
    race = state.race  # the race that this phase has stopped, if any
    if race is not None and action.seat in race.seats and race.is_answered_by(action):
        raise IllegalAction(
            "turn.interrupted",
            Message(
                "The race has stopped: {waiting}. Answer again after that.", waiting=_waiting(state)
            ),
        )


def check_yours(state: Phase, action: Action) -> None:
    """turn.not-yours"""
    may_act = state.seats or (CHANCE,)
    if action.seat not in may_act:
        who = Message("Chance") if action.seat is CHANCE else Seat(action.seat, opens_sentence=True)
        raise IllegalAction(
            "turn.not-yours",
            Message("{who} may not act now: {waiting}.", who=who, waiting=_waiting(state)),
        )


def check_right_step(state: Phase, action: Action) -> None:
    """turn.wrong-step"""
    if not state.is_answered_by(action):
        reason = Message(
            "'{verb}' is not being asked for: {waiting}.", verb=action.verb, waiting=_waiting(state)
        )
        raise IllegalAction("turn.wrong-step", joined(reason, state.advice.get(action.verb, "")))


def check_possible(chance: Chance, action: ChanceAction) -> None:
    """turn.wrong-step, chance.possible"""
    if can_draw(chance, action):
        return
    # The step is refused. The rest only finds the reason.
    verb = action.verb
    if not names_the_awaited_hand(chance, action):
        reason = Message("This '{verb}' must be for seat {seat}.", verb=verb, seat=chance._holder)
        raise IllegalAction("turn.wrong-step", reason)
    if len(action.items) == chance.count:
        why = Message("only what is there to draw")
    else:
        why = Message("{count}, not {drawn}", count=chance.count, drawn=len(action.items))
    raise IllegalAction(
        "chance.possible",
        Message("This '{verb}' is impossible: it must list {why}.", verb=verb, why=why),
    )


def _waiting(state: Phase) -> Message:
    """Say what the game is waiting for, as part of a refusal."""
    if not state.seats:
        return Message("the game is waiting for the chance step '{verb}'", verb=state.asks)
    return Message(
        "the game is waiting for {whom} to answer '{verb}'",
        whom=listed(map(Seat, state.seats)),
        verb=state.asks,
    )
