"""Babakobuta's course, in two halves that meet only in the pairs that are set.

`Hands` tells states apart by how many cards lie where, and `Week` by the wolves to come. Each draws
the other's half by lot.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement, product

from attrs import evolve

from cardrules.babakobuta import Options, actions
from cardrules.babakobuta._cards import ATTACK, INWARD, OUTWARD, REST, STRAW, Card, Wolf
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.day import take_two
from cardrules.babakobuta._rules.setup import DAYS, WOLF_CARDS
from tests.proofs.babakobuta import cards
from tests.proofs.babakobuta.cards import GAME, redealt

_PIGS = list(product((1, 2, 3), repeat=2))
_KINDS = (None, *Card)  # of two cards: no pair, or which
_OPTION_READ_BY = {
    "swap": "swap_steals_dream",
    "no-peek": "dream_always_costs",
    "switch": "secret_switch",
    "no-switch": "secret_switch",
}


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


@cache
def _parsed(seat, text):
    return GAME.parse(f"{seat} {text}")


class _Half:
    game = GAME
    hidden = staticmethod(cards.hidden)
    may_be_shown = staticmethod(cards.may_be_shown)
    twin = staticmethod(cards.twin)

    def key(self, state):
        if state.outcome or not isinstance(state, states.Holding):
            return type(state), state.outcome, self.of_board(state.board)
        acting = state.seats or (getattr(state, "drawer", None),)
        sees_today = state.board.face_up in getattr(state, "positions", ())
        is_first = acting == (state.board.first,)
        return (
            type(state),
            is_first,
            _pairs(state),
            sees_today,
            self.of_board(state.board),
            self.of_hands(state),
        )

    def starts(self, rng):
        start = GAME.start(Options())
        yield start, GAME.chance(start).sample(rng)
        for state in self.mornings(rng):
            yield GAME.start(state.options), GAME.position(state)

    def viewers(self, state, action):
        return [0, 1, None]

    def tried(self, state, seat):
        if seat not in state.seats:
            return [_parsed(seat, "draw 0"), _parsed(seat, "set straw 0")]
        return [_parsed(seat, text) for text in GAME.rules.answers(state, seat, state.asks)]

    def moves(self, state, rng):
        if state.outcome:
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


class Hands(_Half):
    def __init__(self, first):
        self.first = first

    def __str__(self):
        return f"the hands, with seat {self.first} first"

    def of_board(self, board):
        return None

    def of_hands(self, state):
        return tuple(tuple(map(len, hand)) for hand in state.hands), getattr(state, "shown", None)

    def mornings(self, rng):
        return [morning(inward, self.first, rng) for inward in product(range(7), repeat=2)]

    def moves(self, state, rng):
        """The other seat's mornings are the other graph's."""
        if isinstance(state, states.Drawing) and state.board.first != self.first:
            return ()
        return super().moves(state, rng)

    def key(self, state):
        return super().key(state), isinstance(state, states.Drawing) and state.board.first

    def picks(self, state, rng):
        """One for each number of inward cards."""
        twos = list(combinations(_places(state), 2))
        rng.shuffle(twos)
        return {(one[0], other[0]): (one, other) for one, other in twos}.values()

    def some(self, legal, rng):
        peeks = [action for action in legal if action.verb == "peek"]
        return [*peeks[:1], *peeks[-1:], *(action for action in legal if action not in peeks)]

    def weeks(self, state, action, at_dusk, rng):
        count = (
            DAYS - state.board.face_up if isinstance(state, states.Open) else rng.randint(3, DAYS)
        )
        while not ATTACK.keys() & (to_come := rng.sample(WOLF_CARDS, count))[1:]:
            pass
        return [(to_come, rng.choice(_PIGS))]


class Week(_Half):
    def __init__(self, days_left):
        self.days_left = days_left

    def __str__(self):
        return f"the week, on day {DAYS + 1 - self.days_left}"

    def of_board(self, board):
        return tuple(sorted(board.wolves[board.face_up :]))

    def of_hands(self, state):
        return None

    def mornings(self, rng):
        for to_come in dict.fromkeys(combinations(WOLF_CARDS, self.days_left)):
            if ATTACK.keys() & to_come:
                state = morning((rng.randrange(7), rng.randrange(7)), rng.randrange(2), rng)
                yield with_week(state, to_come, rng.choice(_PIGS), rng)

    def moves(self, state, rng):
        """Another day's mornings are that day's graph's."""
        if isinstance(state, states.Drawing) and state.board.face_up != DAYS - self.days_left:
            return ()
        return super().moves(state, rng)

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


def every_hand(rng, inward):
    """Each draw from, and each set by, each hand of six with so many inward. The set is the
    day's last, so the cards also come back.
    """
    start = morning((inward, rng.randrange(1, 7)), 0, rng)
    setting = states.FirstSetting(
        start.board, (start.hands[0], ((STRAW,) * 2,) * 2), (0,), (STRAW,) * 2, 1
    )
    start = evolve(start, board=start.board._replace(first=1), seats=(1,))
    halves = (combinations_with_replacement(Card, count) for count in (inward, 6 - inward))
    for held_in, held_out in product(*halves):
        wanted = {((0, INWARD), at): card for at, card in enumerate(held_in)}
        wanted |= {
            ((0, OUTWARD), at): card for at, card in enumerate(rng.sample(held_out, len(held_out)))
        }
        for state in (start, setting):
            if dealt := redealt(state, wanted, rng):
                dealt = with_week(dealt, [REST, *ATTACK], rng.choice(_PIGS), rng)
                yield from ((dealt, action) for action in GAME.legal_actions(dealt, *state.seats))
