"""Babakobuta's scenarios, which rig the cards to reach its rare clauses."""

from collections.abc import Callable
from functools import partial
from random import Random

from cardrules._core.actions import Action
from cardrules._core.randomness import pick, shuffled
from cardrules._core.refereeing import INWARD_MARK
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import (
    ATTACK,
    BRICK,
    DREAM,
    ELDEST,
    INWARD,
    REST,
    STRAW,
    SWAP,
    WOOD,
    Cards,
)
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.day import take_two
from cardrules.babakobuta._rules.legal import draws, sets
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS, WOLF_CARDS
from cardrules.babakobuta._rules.states import State
from cardrules.testing.games._scenarios import Scenario, Scenarios


def _rigged(wanted: tuple[Cards, Cards], state: State, rng: Random) -> Action | None:
    """Choose steps so that each seat is dealt two pairs and keeps them through the trade.

    `wanted` has, for each hand, the two cards of which it gets pairs. The rest is straw, which is
    all that the seats take from each other. The eldest wolf comes last, so that the game can run
    long.
    """
    if isinstance(state, states.LayingWolves):
        early = [wolf for wolf in WOLF_CARDS if wolf is not ELDEST]
        return actions.Wolves((*shuffled(rng, early), ELDEST))
    if isinstance(state, states.Dealing):
        hands = (shuffled(rng, [*pairs, *pairs, STRAW, STRAW]) for pairs in shuffled(rng, wanted))
        return actions.Deal(tuple(card for hand in hands for card in hand))
    if isinstance(state, states.Drawing):
        [seat] = state.seats
        inward, outward = state.hands[1 - seat]
        if STRAW in outward:
            return actions.Draw(seat, outward.index(STRAW))
        return draws(state, seat)[-1] if STRAW in inward else None  # the last is the blind draw
    if isinstance(state, states.Reaching) and STRAW in state.hands[1 - state.drawer][INWARD]:
        return actions.Blind((STRAW,))
    return None


def _setting(prefer: Callable[[State], Cards], state: State, rng: Random) -> Action | None:
    """Choose steps so that each seat sets a pair of the cards that `prefer` gives."""
    if not isinstance(state, states.SecondSetting | states.FirstSetting):
        return _rigged(((WOOD, SWAP), (BRICK, DREAM)), state, rng)
    [seat] = state.seats
    pairs = [(card, card) for card in prefer(state)]
    good = [each for each in sets(state, seat) if take_two(state.hands[seat], each)[0] in pairs]
    return pick(rng, good) if good else None


def _whole_week(state: State) -> Cards:
    """Give the cards to set for a game to last all seven days.

    The seats shelter from the brothers, and dream when it can move no wolf.
    """
    wolf = state.board.wolves[state.board.face_up]
    last_day = state.board.face_up == DAYS - 1
    if last_day:
        return (WOOD, DREAM)
    return (STRAW,) if wolf is REST else (WOOD, BRICK)


def _any_position(options: Options, rng: Random) -> actions.Position:
    """Make a random lawful position."""
    day = pick(rng, range(1, DAYS + 1))
    wolves = shuffled(rng, WOLF_CARDS)
    while ATTACK.keys().isdisjoint(wolves[day - 1 :]):  # a brother must be still to come
        wolves = shuffled(rng, wolves)
    arrows = tuple(pick(rng, (0, 1)) for _ in wolves)
    cards = shuffled(rng, HOUSE_CARDS)
    share_inward = pick(rng, (0, 0.3, 0.5, 0.7, 1))
    words = tuple(card + INWARD_MARK if rng.random() < share_inward else card for card in cards)
    pigs = tuple(pick(rng, (1, 2, 3)) for _ in range(2))
    first = arrows[day - 2] if day > 1 else pick(rng, (0, 1))
    return actions.Position((words[:6], words[6:]), tuple(wolves), arrows, day, pigs, first)


SCENARIOS: Scenarios[Options, State] = Scenarios(
    scenarios=[
        Scenario("random"),
        Scenario("swap-and-dream", partial(_setting, lambda state: (SWAP, DREAM))),
        Scenario("whole-week", partial(_setting, _whole_week)),
    ],
    position=_any_position,
    progress=lambda state: state.board.face_up,
    chances=["* first 0", "* first 2", "* blind straw", str(actions.Deal(HOUSE_CARDS))],
)
