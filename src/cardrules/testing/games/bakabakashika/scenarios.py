"""Bakabakashika's scenarios, which rig the cards to reach its rare clauses."""

from collections.abc import Sequence
from random import Random

from cardrules._core.actions import Action
from cardrules._core.randomness import pick, shuffled
from cardrules._core.refereeing import INWARD_MARK
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import (
    DEER,
    HAND_SIZE,
    MAX_SLOTS,
    SHIKASHI,
    UMASHI,
    Card,
    backs,
    horses,
)
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.calls import closed_up
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA, HORSE, is_late, reads_baka
from cardrules.bakabakashika._rules.legal import calls, declarations, discards, scrambles
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import deal_bag, deck, full_slots, shuffle_bag
from cardrules.bakabakashika._rules.states import State
from cardrules.testing.games._scenarios import Scenario, Scenarios

#: By position, whether a hand has a horse there.
Pattern = tuple[bool, ...]
_OPEN_TO_A_POINT = (*BAKA[::-1], HORSE)
_ALL_HORSES = (HORSE,) * HAND_SIZE
_FOOLS_EAGERNESS = {0: 0.05, 1: 0.2, 2: 0.2}  # by how many are out


def _arranged(cards: Sequence[Card], wanted: Sequence[bool], rng: Random) -> tuple[Card, ...]:
    """Put these cards in a random order that starts with the pattern `wanted`, as far as it can.

    That says for each position whether a horse is to lie there.
    """
    pile = shuffled(rng, cards)
    row = []
    for wants_horse in wanted:
        is_horse = horses(tuple(pile))
        row.append(pile.pop(is_horse.index(wants_horse) if wants_horse in is_horse else 0))
    return (*row, *pile)


def _rig(pattern: Pattern, state: State, rng: Random) -> Action | None:
    """Choose deals and shuffles that give each hand this pattern of horses."""
    if isinstance(state, states.Dealing):
        given = rewards(state.options)
        pile = deal_bag(state).bag
        hands = {}
        for seat in shuffled(rng, range(state.options.players)):  # the last may go short of horses
            missing = list(pattern)  # what is left to deal, once the seat has its reward cards
            for is_horse in horses(given.get(seat, ())):
                missing.remove(is_horse if is_horse in missing else missing[0])
            pile = _arranged(pile, missing, rng)
            hands[seat], pile = pile[: len(missing)], pile[len(missing) :]
        return actions.Deal((*(card for seat in sorted(hands) for card in hands[seat]), *pile))
    if isinstance(state, states.Shuffling | states.ShufflingRewards):
        chance = shuffle_bag(state)
        return chance.action(_arranged(chance.bag, pattern, rng))
    return None


def _catch(state: State, rng: Random) -> Action | None:
    """Choose steps that lead to right points.

    Every hand is rigged to be pointed at. The fool waits until it has someone to bring back.
    """
    board = state.board
    if isinstance(state, states.Calling):
        return actions.Call(state.seats[0], SHIKASHI)
    if isinstance(state, states.Discarding):
        seat = pick(rng, state.seats)
        for discard in discards(state, seat):
            if reads_baka(closed_up(board.hands[seat], discard.position).outward):
                return discard
    if isinstance(state, states.Pointing | states.Scrambling):
        fool = board.options.fool
        fools_turn = rng.random() < _FOOLS_EAGERNESS.get(len(board.out), 0.9)
        # The fool points if it is its turn, and otherwise anyone else, where there is a choice.
        seat = min(shuffled(rng, state.seats), key=lambda seat: (seat == fool) != fools_turn)
        fresh = [t for t in state.points.targets if not is_late(state, t)]
        right = [t for t in fresh if t != seat and reads_baka(board.hands[t].outward)]
        # Prefer the fool's hand, or that of a seat which has already answered.
        spent = [target for target in right if target not in state.seats or target == fool]
        return actions.Point(seat, pick(rng, spent or right)) if right else None
    return _rig(_OPEN_TO_A_POINT, state, rng)


def _collect(pattern: Pattern, state: State, rng: Random) -> Action | None:
    """Choose steps so that nobody points, and all turn horses inward where the pattern has them."""
    if not state.seats:
        return _rig(pattern, state, rng)
    seat = pick(rng, state.seats)
    hand = state.board.hands[seat]
    match state:
        case states.Calling():
            return calls(state, seat)[0]
        case states.Flipping():
            shows_horse, has_horse = horses(hand.inward), horses(backs(hand))
            wrong = [
                at for at in range(HAND_SIZE) if has_horse[at] and shows_horse[at] != pattern[at]
            ]
            return actions.Flip(seat, wrong[0]) if wrong else None
        case states.Discarding():
            return discards(state, seat)[-1]
        case states.Pointing():
            return actions.NoPoint(seat)
        case states.Taking() | states.Scrambling() if len(hand.inward) < HAND_SIZE:
            field = state.board.field  # take a horse, if one shows
            return actions.Take(seat, min(full_slots(field), key=lambda at: field[at] is DEER))
        case states.Scrambling() if len(hand.inward) == HAND_SIZE:
            return next(each for each in scrambles(state, seat) if each.verb != "point")
        case states.Declaring():
            return declarations(state, seat)[0]
    return None


def _any_position(options: Options, rng: Random) -> actions.Position:
    """Make a random lawful position."""
    seats = shuffled(rng, range(options.players))
    # The first of these is the caller, and the second stays in too.
    out = seats[2 : 2 + pick(rng, range(len(seats) - 1))]
    pile = shuffled(rng, deck(len(seats)))
    hands: list[tuple[str, ...]] = [()] * len(seats)
    for seat in sorted(set(seats) - set(out)):
        pattern = pick(rng, [(), (), BAKABAKASHIKA, _OPEN_TO_A_POINT, _ALL_HORSES])
        pile = list(_arranged(pile, pattern, rng))
        share_inward = pick(rng, (0, 0.3, 0.7, 1))
        cards, pile = pile[:HAND_SIZE], pile[HAND_SIZE:]
        hands[seat] = tuple(
            card + INWARD_MARK if rng.random() < share_inward else card for card in cards
        )
    gaps = [None] * min(pick(rng, (0, 1, 3, MAX_SLOTS)), MAX_SLOTS - len(pile))
    field = shuffled(rng, [*pile, *gaps])
    last = pick(rng, (None, UMASHI, SHIKASHI))
    return actions.Position(tuple(hands), tuple(field), tuple(out), seats[0], last)


def _brawl(state: State, rng: Random) -> Action | None:
    """Choose steps as `_catch` does, with many wrong points and retorts among the right ones."""
    if isinstance(state, states.Discarding) and rng.random() < 0.4:
        return None
    if isinstance(state, states.Pointing | states.Scrambling) and rng.random() < 0.5:
        seats = [seat for seat in state.seats if seat != state.options.fool]
        seat = pick(rng, seats or state.seats)
        fresh = [t for t in state.points.targets if t != seat and not is_late(state, t)]
        return actions.Point(seat, pick(rng, fresh)) if fresh else None
    return _catch(state, rng)


SCENARIOS: Scenarios[Options, State] = Scenarios(
    scenarios=[
        Scenario("random"),
        Scenario("catch", _catch),
        Scenario("brawl", _brawl),
        Scenario("declare", lambda state, rng: _collect(BAKABAKASHIKA, state, rng)),
        Scenario("no-deer", lambda state, rng: _collect(_ALL_HORSES, state, rng)),
        Scenario(
            "bomb",
            _catch,
            lambda options: options.bomb and options.fool is not None and options.players > 2,
        ),
    ],
    position=_any_position,
    progress=lambda state: len(state.board.out),
    chances=[
        "* first 0",
        "* first 8",
        "* shuffle 0 deer blue deer blue red",
        "* shuffle 1 deer blue deer blue red",
        "* scatter 0 deer blue deer blue",
        "* scatter 1 deer blue deer blue",
        "* draw 0 0 1 2 3 4",
        "* deal deer blue red",
    ],
)
