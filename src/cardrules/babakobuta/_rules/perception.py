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
from cardrules.babakobuta._rules.views import eyes_of, hands_seen
from cardrules.babakobuta._rules.wolves import strength


def perceive(before: State, action: Action, after: State, viewer: int | None) -> Iterator[Event]:
    placed = before.placed if isinstance(before, states.Open) else None  # the face-up set cards
    # The commonest steps come first, and without `match`, which is slow.
    if isinstance(action, actions.Draw) and isinstance(before, states.Drawing):
        seat, position = action.seat, action.position
        if position == "blind":
            yield events.Reached(seat)
        else:
            card = before.hands[1 - seat][OUTWARD][position]
            yield events.Drew(seat, position, card if viewer == seat else None)
    elif isinstance(action, actions.Set) and isinstance(before, states.Holding):
        cards, _ = take_two(before.hands[action.seat], action)
        by_opponent = viewer == 1 - action.seat
        two = (
            _placed(action.one, cards[0], by_opponent),
            _placed(action.other, cards[1], by_opponent),
        )
        yield events.Placed(action.seat, two)
        if isinstance(before, states.FirstSetting):
            yield events.Opened(placed := opened(before, cards))
    elif isinstance(action, actions.Swap) and placed:
        placed = (placed[1], placed[0])
        yield events.Swapped(action.seat)
    else:
        yield from _rarer(before, action, after, viewer)
    if placed:
        yield from _night(before.board, placed, after)


def _night(before: states.Board, placed: states.Placed, after: State) -> list[Event]:
    # The events that need no step of their own, if the day is over: its wolf, and the next day.
    if after.board.face_up == before.face_up:
        return []
    told = _dusk(before, placed, after)
    if isinstance(after, states.Drawing):
        told.append(_day_began(after.board))
    return told


def _day_began(board: states.Board) -> Event:
    return events.DayBegan(board.face_up + 1, board.first)


def _dusk(morning: states.Board, placed: states.Placed, after: State) -> list[Event]:
    # The events that end a day: its wolf, any attack, and then the straw count or the clean-up.
    today, pigs = morning.face_up, after.board.pigs
    wolf = after.board.wolves[today]
    told: list[Event] = [events.WolfCame(today, wolf, after.board.arrows[today])]
    if wolf in ATTACK:
        for seat, two in enumerate(placed):
            told.append(events.Attacked(seat, strength(two), morning.pigs[seat] - pigs[seat]))
    if isinstance(after, states.Over):
        if pigs[0] == pigs[1]:
            told.append(events.StrawCounted(tuple(map(straw_in, after.hands))))
    elif wolf is not TYPHOON:  # the set cards go back to the hands: outward if they are a pair
        told += [events.TookBack(seat, two, two[0] is two[1]) for seat, two in enumerate(placed)]
    return told


def _rarer(before: State, action: Action, after: State, viewer: int | None) -> Iterator[Event]:
    # The events of each step that `perceive` does not tell itself.
    match action:
        case actions.Wolves():
            yield events.WolvesLaid()
        case actions.Deal():
            yield events.Dealt(hands_seen(after, eyes_of(viewer)))
            if isinstance(after, states.Drawing):  # the deal after a typhoon
                yield _day_began(after.board)
        case actions.First():
            yield _day_began(after.board)
        case actions.Blind([card]) if isinstance(before, states.Reaching):
            yield events.DrewBlind(before.drawer, card)
        case actions.NoSwap(seat) | actions.NoPeek(seat):
            yield events.Declined(seat, question(action))
            if isinstance(before, states.Peeking) and before.options.dream_always_costs:
                yield events.TurnedOutward(seat, before.hands[seat][INWARD])
        case actions.Peek(seat) if isinstance(before, states.Peeking):
            yield _peeked(before.board, action, viewer == seat)
            yield events.TurnedOutward(seat, before.hands[seat][INWARD])
        case actions.Switch(seat) | actions.NoSwitch(seat) if isinstance(before, states.Switching):
            secret = before.options.secret_switch and viewer != seat
            switched = isinstance(action, actions.Switch)
            yield events.Switched(seat, before.positions, None if secret else switched)
        case actions.Position():
            yield from (_arranged(after, viewer), _day_began(after.board))
        case actions.Forfeit(seat):
            yield events.Forfeited(seat)


def _arranged(state: State, viewer: int | None) -> Event:
    """position.sight"""
    board, past = state.board, slice(state.board.face_up)
    hands = hands_seen(state, eyes_of(viewer))
    return events.Arranged(hands, board.wolves[past], board.arrows[past], board.pigs)


def _placed(pick: Card | int, card: Card, by_opponent: bool) -> events.PlacedCard:
    """set.show"""
    # A number picks an outward card, which only the opponent sees. All see an inward one.
    if isinstance(pick, int):
        return events.PlacedCard(pick, card if by_opponent else None)
    return events.PlacedCard(None, card)


def _peeked(board: states.Board, action: actions.Peek, by_dreamer: bool) -> events.Peeked:
    """dream.peek"""
    positions = (action.one, action.other)
    wolves = tuple(board.wolves[at] if by_dreamer else None for at in positions)
    arrows = tuple(board.arrows[at] if by_dreamer else None for at in positions)
    return events.Peeked(action.seat, positions, wolves, arrows)
