"""A graph of one of Babakobuta's days, in which to find each kind of step for the tours.

It tells states apart by the wolves to come and the pairs that are set, and draws the rest by lot.
"""

from itertools import combinations, product

from attrs import evolve

from cardrules import GAMES
from cardrules.babakobuta import Options, actions
from cardrules.babakobuta._cards import ATTACK, INWARD, OUTWARD, STRAW, Card, Wolf, in_card_order
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.day import take_two
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS, WOLF_CARDS

GAME = GAMES["babakobuta"]
_PIGS = list(product((1, 2, 3), repeat=2))
_KINDS = (None, *Card)  # of two cards: no pair, or which
_OPTION_READ_BY = {
    "swap": "swap_steals_dream",
    "no-peek": "dream_always_costs",
    "switch": "secret_switch",
    "no-switch": "secret_switch",
}


def rows_of(state):
    """Each row of house cards, by a name."""
    rows = {(seat, side): state.hands[seat][side] for seat in (0, 1) for side in (INWARD, OUTWARD)}
    if isinstance(state, states.FirstSetting):
        rows["facing"] = state.facing
    return {name: list(row) for name, row in rows.items()}


def with_rows(state, rows):
    hands = tuple(
        (in_card_order(tuple(rows[seat, INWARD])), tuple(rows[seat, OUTWARD])) for seat in (0, 1)
    )
    if "facing" in rows:
        return evolve(state, hands=hands, facing=tuple(rows["facing"]))
    return evolve(state, hands=hands)


def redealt(state, wanted, rng):
    """The same cards in the same places, shuffled, but for those `wanted` by row and position.
    Opened cards stay. It is `None` if the deck cannot give that.
    """
    pile = list(HOUSE_CARDS)
    opened = [card for two in getattr(state, "placed", ()) for card in two]
    for card in (*opened, *wanted.values()):
        if card not in pile:
            return None
        pile.remove(card)
    rng.shuffle(pile)
    rows = {
        name: [wanted.get((name, at)) or pile.pop() for at in range(len(row))]
        for name, row in rows_of(state).items()
    }
    return with_rows(state, rows)


def morning(inward, first, rng):
    """With so many of each seat's cards inward."""
    hands = tuple(((STRAW,) * count, (STRAW,) * (6 - count)) for count in inward)
    board = states.Board(Options(), WOLF_CARDS, (first,) * DAYS, 0, (3, 3), first)
    return redealt(states.Drawing(board, hands, (first,)), {}, rng)


def with_week(state, to_come, pigs, rng, **options):
    """These wolves lie face down in this order. All else on the board is drawn by lot."""
    past = list(WOLF_CARDS)
    for wolf in to_come:
        past.remove(wolf)
    rng.shuffle(past)
    first = state.board.first
    arrows = [first if at == len(past) - 1 else rng.randrange(2) for at in range(DAYS)]
    flags = {name: rng.random() < 0.5 for name in _OPTION_READ_BY.values()}
    chosen = Options(**flags | options)
    board = states.Board(chosen, (*past, *to_come), tuple(arrows), len(past), pigs, first)
    return evolve(state, board=board)


def _pair(two):
    return two[0] if two[0] is two[1] else None


def _pairs(state):
    return tuple(map(_pair, getattr(state, "placed", ())))


def pairs_after(state, action):
    """By seat, the pairs on the table; or those that this step opens."""
    if isinstance(state, states.FirstSetting) and action.verb == "set":
        pairs = pair_set_by(state, action), _pair(state.facing)
        return pairs[::-1] if action.seat == 1 else pairs
    return _pairs(state)


def pair_set_by(state, action):
    return _pair(take_two(state.hands[action.seat], action)[0])


class Week:
    """The day on which so many wolves are still face down."""

    game = GAME

    def __init__(self, days_left):
        self.days_left = days_left

    def key(self, state):
        to_come = tuple(sorted(state.board.wolves[state.board.face_up :]))
        if state.outcome or not isinstance(state, states.Holding):
            return type(state), state.outcome, to_come
        acting = state.seats or (getattr(state, "drawer", None),)
        sees_today = state.board.face_up in getattr(state, "positions", ())
        is_first = acting == (state.board.first,)
        return (type(state), is_first, _pairs(state), sees_today, to_come)

    def starts(self, rng):
        start = GAME.start(Options())
        yield start, GAME.chance(start).sample(rng)
        for state in self.mornings(rng):
            yield GAME.start(state.options), GAME.position(state)

    def moves(self, state, rng):
        is_another_day = state.board.face_up != DAYS - self.days_left
        if state.outcome or (isinstance(state, states.Drawing) and is_another_day):
            return
        yield state, actions.Forfeit(rng.randrange(2))
        if isinstance(state, states.ChoosingFirst):
            yield from ((state, actions.First((seat,))) for seat in (0, 1))
        elif not isinstance(state, states.Holding):
            yield from ((each, GAME.chance(each).sample(rng)) for each in _each_dawn(state))
        else:
            for dealt, action in self.choices(state, rng):
                at_dusk = (
                    isinstance(state, states.FirstSetting | states.Open) and action.verb != "peek"
                )
                option = _OPTION_READ_BY.get(action.verb)
                for flags in ({option: False}, {option: True}) if option else ({},):
                    for to_come, pigs in self.weeks(dealt, action, at_dusk, rng):
                        yield with_week(dealt, to_come, pigs, rng, **flags), action

    def choices(self, state, rng):
        if isinstance(state, states.FirstSetting):
            picks = self.picks(state, rng)
            for two, kinds in product(picks, product(_KINDS, repeat=2)):
                if move := _setting(state, two, kinds, rng):
                    yield move
        if isinstance(state, states.Reaching):
            for card in Card:
                dealt = redealt(state, {((1 - state.drawer, INWARD), 0): card}, rng)
                yield dealt, actions.Blind((card,))
        else:
            dealt = redealt(state, {}, rng)
            yield from (
                (dealt, action)
                for action in self.some(GAME.legal_actions(dealt, *state.seats), rng)
            )
        if isinstance(state, states.SecondSetting):  # a hand's legal sets depend on what it holds
            yield from filter(
                None, (_setting(state, two, (None, None), rng) for two in self.picks(state, rng))
            )

    def mornings(self, rng):
        for to_come in dict.fromkeys(combinations(WOLF_CARDS, self.days_left)):
            if ATTACK.keys() & to_come:
                state = morning((rng.randrange(7), rng.randrange(7)), rng.randrange(2), rng)
                yield with_week(state, to_come, rng.choice(_PIGS), rng)

    def picks(self, state, rng):
        return [sorted(rng.sample(_places(state), 2))]

    def some(self, legal, rng):
        return [rng.choice(legal)] if legal[0].verb in ("draw", "set") else legal

    def weeks(self, state, action, at_dusk, rng):
        """Each wolf that may come tonight. Each count of pigs too, after a set, for a brother or
        with no pair.
        """
        rest = list(state.board.wolves[state.board.face_up :])
        rng.shuffle(rest)
        if not at_dusk:
            yield rest, rng.choice(_PIGS)
            return
        tonight = 0
        if action.verb == "switch" and state.positions[0] == state.board.face_up:
            tonight = state.positions[1] - state.board.face_up
        for wolf in (wolf for wolf in Wolf if wolf in rest):
            to_come = list(rest)
            to_come.remove(wolf)
            to_come.insert(tonight, wolf)
            every = action.verb == "set" and (wolf in ATTACK or not any(pairs_after(state, action)))
            yield from ((to_come, pigs) for pigs in (_PIGS if every else [rng.choice(_PIGS)]))


def _places(state):
    [seat] = state.seats
    return [
        ((seat, side), at)
        for side in (INWARD, OUTWARD)
        for at in range(len(state.hands[seat][side]))
    ]


def _each_dawn(state):
    """The deal after a typhoon begins a day, so it takes each count of pigs and each arrow."""
    board = state.board
    if not board.face_up:
        yield state
        return
    today = board.face_up - 1
    for pigs, arrow in product(_PIGS, (0, 1)):
        arrows = (*board.arrows[:today], arrow, *board.arrows[today + 1 :])
        yield evolve(state, board=board._replace(pigs=pigs, arrows=arrows))


def _setting(state, two, kinds, rng):
    """The cards at these two places are set. They, and any that face them, are of these kinds."""
    for _ in range(20):
        ours, theirs = ((kind, kind) if kind else rng.sample(list(Card), 2) for kind in kinds)
        wanted = dict(zip(two, ours, strict=True))
        if isinstance(state, states.FirstSetting):
            wanted |= {("facing", at): card for at, card in enumerate(theirs)}
        if dealt := redealt(state, wanted, rng):
            picks = (wanted[name, at] if name[1] == INWARD else at for name, at in two)
            return dealt, actions.Set(*state.seats, *picks)
    return None
