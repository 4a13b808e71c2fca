"""What a seat perceives of a step: its events, read off the states on either side of it."""

from collections.abc import Iterator

from cardrules._core.actions import Action, question
from cardrules._core.values import Event
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import ATTACK, INWARD, OUTWARD, TYPHOON, Card
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.day import opened, take_two
from cardrules.babakobuta._rules.end import straw_in
from cardrules.babakobuta._rules.states import State
from cardrules.babakobuta._rules.views import day_of, eyes_of, hands_seen
from cardrules.babakobuta._rules.wolves import strength


def perceive(before: State, action: Action, after: State, viewer: int | None) -> Iterator[Event]:
    placed = before.placed if isinstance(before, states.Open) else None
    match before, action:
        case _, actions.Wolves():
            yield events.WolvesLaid()
        case _, actions.Position():
            yield _arranged(after, viewer)
        case _, actions.Deal():
            yield events.Dealt(hands_seen(after, eyes_of(viewer)))
        case states.Drawing(), actions.Draw(seat, int(position)):
            card = before.hands[1 - seat][OUTWARD][position]
            yield events.Drew(seat, position, card if viewer == seat else None)
        case _, actions.Draw(seat):
            yield events.Reached(seat)
        case states.Reaching(), actions.Blind([card]):
            yield events.DrewBlind(before.drawer, card)
        case states.Holding(), actions.Set(seat):
            cards, _ = take_two(before.hands[seat], action)
            picks = zip((action.one, action.other), cards, strict=True)
            yield events.Placed(seat, tuple(_placed(*pick, viewer == 1 - seat) for pick in picks))
            if isinstance(before, states.FirstSetting):
                placed = opened(before, cards)
                yield events.Opened(placed)
        case states.Swapping(), actions.Swap(seat):
            placed = (before.placed[1], before.placed[0])
            yield events.Swapped(seat)
        case _, actions.NoSwap(seat) | actions.NoPeek(seat):
            yield events.Declined(seat, question(action))
            if isinstance(before, states.Peeking) and before.options.dream_always_costs:
                yield events.TurnedOutward(seat, before.hands[seat][INWARD])
        case states.Peeking(), actions.Peek(seat):
            yield _peeked(before.board, action, viewer == seat)
            yield events.TurnedOutward(seat, before.hands[seat][INWARD])
        case states.Switching(), actions.Switch(seat) | actions.NoSwitch(seat):
            secret = before.options.secret_switch and viewer != seat
            switched = isinstance(action, actions.Switch)
            yield events.Switched(seat, before.positions, None if secret else switched)
    if placed and after.board.face_up > before.board.face_up:
        yield from _dusk(before.board, placed, after)
    if isinstance(after, states.Drawing) and after.seats == (after.board.first,):
        yield events.DayBegan(day_of(after), after.board.first)


def _arranged(state: State, viewer: int | None) -> Event:
    """position.sight"""
    board, past = state.board, slice(state.board.face_up)
    hands = hands_seen(state, eyes_of(viewer))
    return events.Arranged(hands, board.wolves[past], board.arrows[past], board.pigs)


def _placed(pick: Card | int, card: Card, by_opponent: bool) -> events.PlacedCard:
    """set.show"""
    if isinstance(pick, int):
        return events.PlacedCard(pick, card if by_opponent else None)
    return events.PlacedCard(None, card)


def _peeked(board: states.Board, action: actions.Peek, by_dreamer: bool) -> events.Peeked:
    """dream.peek"""
    positions = (action.one, action.other)
    wolves = tuple(board.wolves[at] if by_dreamer else None for at in positions)
    arrows = tuple(board.arrows[at] if by_dreamer else None for at in positions)
    return events.Peeked(action.seat, positions, wolves, arrows)


def _dusk(board: states.Board, placed: states.Placed, after: State) -> Iterator[Event]:
    position, pigs = board.face_up, after.board.pigs
    wolf = after.board.wolves[position]
    yield events.WolfCame(position, wolf, after.board.arrows[position])
    if wolf in ATTACK:
        for seat, cards in enumerate(placed):
            yield events.Attacked(seat, strength(cards), board.pigs[seat] - pigs[seat])
    if isinstance(after, states.Over):
        if pigs[0] == pigs[1]:
            yield events.StrawCounted(tuple(map(straw_in, after.hands)))
    elif wolf is not TYPHOON:
        for seat, cards in enumerate(placed):
            yield events.TookBack(seat, cards, cards[0] is cards[1])
