"""Taking in what a seat sends: reading it, and refusing, holding or playing it."""

from functools import lru_cache

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.card_game import AnyGame
from cardrules._core.checks import within
from cardrules._core.errors import IllegalAction, UsageError
from cardrules._core.language import Message, Seat
from cardrules._core.notation import MAX_LENGTH, plain
from cardrules._core.values import TurnKind
from cardrules._table.history import HistoryNode, changes_after, holding, stepped


@lru_cache(2**12)  # players and conformance runs send the same few steps again and again
def _parse(game: AnyGame, text: str, sender: int | str | None) -> Action:
    """Parse a step's text, with `sender` put in front if it does not start with a seat or `*`."""
    return game.parse(f"{sender} {text}" if _lacks_a_seat(text) and sender is not None else text)


def _lacks_a_seat(text: str) -> bool:
    first = plain(text[: MAX_LENGTH + 1]).lstrip()[:1]
    return bool(first) and first not in "*-0123456789"


def read(game: AnyGame, action: Action | str, sender: int | str | None) -> Action:
    """Turn an action or its text into an action of this game.

    Text may leave out who plays it, if `sender` says: a seat, or `*` for chance.
    """
    if isinstance(action, str):
        return _parse(game, action[: MAX_LENGTH + 1], sender)  # enough to be refused as too long
    game.rules.check_action(action)
    return action


def sender_of(node: HistoryNode, action: Action | str) -> int:
    """Find the seat that an action is for: the one that it names, or else the only one asked."""
    if not isinstance(action, Action | str):
        raise UsageError('Give an action or its text, as in play("0 draw 2") or play(0, "draw 2").')
    if isinstance(action, str) and _lacks_a_seat(action):
        seats = node.state.seats
        if len(seats) > 1:
            raise UsageError(f"Seats {', '.join(map(str, seats))} may act, so say which does.")
        return seats[0] if seats else 0  # with nobody to act, any seat is refused alike
    step = read(node.opening.game, action, None)
    if not isinstance(step, PlayerAction):
        raise UsageError("That is no seat's step. Use play_chance or forfeit.")
    return step.seat


def answered(node: HistoryNode, seat: int, action: Action | str, at: int | None) -> HistoryNode:
    """Give the history after a seat's answer is played, or held for a race that has stopped.

    `at` is the moment that the seat was answering. A bad or late answer raises `IllegalAction`.
    """
    game = node.opening.game
    race = node.state.race  # one that has stopped, or `None`
    seat = game.rules.check_seat(node.state, seat)
    at = node.moment if at is None else within("at", at, 0, node.moment)
    action = read(game, action, seat)
    who = Seat(seat, opens_sentence=True)
    if not isinstance(action, PlayerAction):
        reason = Message("{who} may not act for chance, nor for the referee.", who=who)
        raise IllegalAction("turn.not-yours", reason)
    if action.seat != seat:
        reason = Message("{who} may not act for {whom}.", who=who, whom=Seat(action.seat))
        raise IllegalAction("turn.not-yours", reason)
    to_the_race = race is not None and race.is_answered_by(action)
    asked_at = node.race_asked if to_the_race else node.asked
    if at < asked_at and node.state.outcome is None:
        raise IllegalAction("turn.wrong-step", "This answer was meant for an earlier question.")
    if at < node.moment and (race or node.state).kind is TurnKind.SCRAMBLE:
        _check_not_lapsed(node, action, at)
    if not (to_the_race and race and seat in race.seats):
        return stepped(node, action, follows=False)
    # The answer must wait for the race to go on, and a seat may have only one waiting.
    if any(each.seat == seat for each in node.held):
        if race.kind is TurnKind.SCRAMBLE:
            reason = Message("A step is held for {who}. Send this one later.", who=Seat(seat))
            raise IllegalAction("turn.interrupted", reason)
        raise IllegalAction("turn.not-yours", Message("{who} already answered this race.", who=who))
    game.apply(race, action)  # a bad answer is refused now, while its sender listens
    return holding(node, action)


def _check_not_lapsed(node: HistoryNode, action: PlayerAction, at: int) -> None:
    """Refuse a late step in a scramble if it has stopped being legal at any time since `at`.

    A slot may be emptied and filled again, and the sender of a late take meant the old card.
    """
    game = node.opening.game
    was_legal = False
    for each in changes_after(node, at - 1):  # from the state that the sender saw
        race = each.state.race or each.state
        if action in game.legal_actions(race, action.seat):
            was_legal = True
        elif was_legal:
            game.apply(race, action)  # raises the refusal that the step would have met then
