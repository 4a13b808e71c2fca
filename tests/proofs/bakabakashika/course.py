"""Bakabakashika's course: all that is left of a state when its cards are blank."""

from functools import cache
from itertools import product

from attrs import evolve

from cardrules.bakabakashika import Options, actions
from cardrules.bakabakashika._cards import DEER, NO_HAND, SHIKASHI, UMASHI, Hand
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board, seats_in
from cardrules.bakabakashika._rules.setup import deck, full_slots
from tests.proofs.bakabakashika import cards
from tests.proofs.bakabakashika.cards import GAME, options_with, redealt, with_board
from tests.proofs.graph import one_of_each

SET_UP = (states.Dealing, states.ShufflingRewards, states.ChoosingFirst)
_action = cache(lambda kind, *words: kind(*words))


def standing(state, seat):
    """All that tells a seat from the others."""
    board, race = state.board, state.race or state
    size = len(board.hands[seat].inward)
    points = getattr(race, "points", None)
    unpointed = bool(points) and seat in points.targets and seat not in points.pointed_at
    is_out, owes = seat in board.out, seat in board.owing
    is_open = unpointed and size == 4 and not (is_out or owes)
    parts = (seat in state.seats, seat == getattr(state, "pointer", None))
    return is_out, size, owes, is_open, seat in race.seats, *parts


def at_rest(options, out, caller, last, rng):
    hands = [
        NO_HAND if seat in out else Hand((DEER,) * 5, (DEER,) * 5)
        for seat in range(options.players)
    ]
    field = [DEER] * (len(deck(options.players)) - 5 * (options.players - len(out)))
    if 0 < len(field) < 38 and rng.random() < 0.5:
        field.insert(rng.randrange(len(field)), None)
    board = Board(options, caller, last, tuple(hands), tuple(field), tuple(out), ())
    return redealt(states.Calling(board, (caller,)), {}, rng)


class Course:
    """Seats of one standing count as alike. The titles, the caller and the options are no part of
    a key: they are drawn afresh at every step, and taken each way at a step that reads them.
    """

    game = GAME
    hidden = staticmethod(cards.hidden)
    may_be_shown = staticmethod(cards.may_be_shown)
    twin = staticmethod(cards.twin)

    def __init__(self, players, scramble):
        self.options = Options(players, scramble=scramble)
        self.seats = range(players)

    def __str__(self):
        return (
            f"{self.options.players} players, {'scramble' if self.options.scramble else 'in order'}"
        )

    def key(self, state):
        standings = tuple(sorted(standing(state, seat) for seat in self.seats))
        by_a_point = getattr(state, "caught", None) is not None
        call = state.board.call
        return self.options.scramble, type(state), type(state.race), call, by_a_point, standings

    def starts(self, rng):
        for titles in ({}, {"genius": 1, "fool": 0}):
            start = GAME.start(evolve(self.options, **titles))
            yield start, GAME.chance(start).sample(rng)
        start = GAME.start(self.options)
        for count, last in product(range(len(self.seats) - 1), (None, UMASHI, SHIKASHI)):
            *out, caller = rng.sample(self.seats, count + 1)
            yield start, GAME.position(at_rest(self.options, out, caller, last, rng))

    def distinct(self, state, seats, rng):
        return one_of_each(seats, lambda seat: standing(state, seat), rng)

    def viewers(self, state, action):
        named = {getattr(action, name, None) for name in ("seat", "target", "holder")}
        others = {standing(state, seat): seat for seat in self.seats if seat not in named}
        return [*(seat for seat in self.seats if seat in named), *others.values(), None]

    def tried(self, state, seat):
        """Each sort of answer that the seat could give, legal or not."""
        asks = state.asks
        steps = [_action(kind, seat) for kind in (actions.Declare, actions.NoDeclare)]
        if seat not in state.seats or state.race:
            steps = steps[:1]
            asks = None
        if asks in ("scramble", "take"):
            slots = (*full_slots(state.board.field)[-1:], len(state.board.field))
            steps += [_action(actions.Take, seat, slot) for slot in slots]
        if asks in ("scramble", "point"):
            targets = {standing(state, other)[:4]: other for other in self.seats if other != seat}
            steps += [_action(actions.Point, seat, other) for other in (seat, *targets.values())]
            steps.append(_action(actions.NoPoint, seat))
        if state.asks not in (None, "scramble", "take", "point", "declare") and seat in state.seats:
            steps += [_parsed(seat, text) for text in GAME.rules.answers(state, seat, state.asks)]
        return steps

    def cast(self, state, rng, **fixed):
        """With other titles and options, and another caller, but for those that are fixed."""
        board = state.board
        caller = fixed.pop("caller", None)
        if isinstance(state, states.Calling | states.CallerShuffling):
            caller = board.caller
        elif caller is None:
            caller = rng.choice(seats_in(board))
        genius, fool = rng.sample(self.seats, 2)
        flags = {
            "bomb": rng.random() < 0.5 or any(not board.hands[at].inward for at in seats_in(board)),
            "caller_may_misdeclare": rng.random() < 0.5,
            "one_winner_per_call": rng.random() < 0.5,
        }
        if not flags["bomb"] and rng.random() < 0.3:
            genius = fool = None
        chosen = {"genius": genius, "fool": fool, **flags, **fixed}
        return with_board(state, caller=caller, options=options_with(self.options, **chosen))

    def moves(self, state, rng):
        if state.outcome:
            return
        if isinstance(state, SET_UP):
            yield state, GAME.chance(state).sample(rng)
            return
        for cast, wanted, action in self.choices(state, rng):
            deals = [(cast, _able_to_discard(state, action) if state.asks == "discard" else wanted)]
            if _may_lead_to_declaring(state):
                strict = self.cast(state, rng, caller_may_misdeclare=False)
                deals.append((strict, _about_to_have_the_pattern(state, action, rng)))
            for each, limits in deals:
                if dealt := redealt(each, limits, rng):
                    yield dealt, action or GAME.chance(dealt).sample(rng)
        if len(self.seats) <= 4:
            for seat in self.distinct(state, self.seats, rng)[:2]:
                yield state, actions.Forfeit(seat)

    def choices(self, state, rng):
        """A state with its roles, what its hands must hold, and an action; or `None` for chance."""
        if isinstance(state, states.Scattering) and state.caught is not None:
            yield from ((cast, {}, None) for cast in self.bombs(state, rng))
        elif isinstance(state, states.Recalling):
            for recall in GAME.legal_actions(state, state.seats[0]):
                yield state, {}, recall
        elif not state.seats:
            yield self.cast(state, rng), {}, None
        else:
            for seat in self.distinct(state, state.seats, rng):
                yield from self.answers(state, seat, rng)

    def answers(self, state, seat, rng):
        asks, board = state.asks, state.board
        plain = []
        if asks == "call":
            plain.append(actions.Call(seat, UMASHI))
            for lacking in self.groups(seats_in(board), rng):
                wanted = {
                    at: cards.NO_DEER if at in lacking else [cards.DEER_IN]
                    for at in seats_in(board)
                }
                yield self.cast(state, rng), wanted, actions.Call(seat, SHIKASHI)
        if asks in ("flip", "discard"):
            kind = actions.Flip if asks == "flip" else actions.Discard
            plain.append(kind(seat, self.position(rng)))
        if asks == "retort":
            plain += [actions.Retort(seat), actions.NoRetort(seat)]
        if asks in ("take", "scramble") and len(board.hands[seat].inward) < 5:
            plain.append(actions.Take(seat, rng.choice(full_slots(board.field))))
        elif asks in ("declare", "scramble"):
            plain.append(actions.NoDeclare(seat))
            for cast, wanted in self.declarers(state, seat, rng):
                yield cast, {seat: wanted}, actions.Declare(seat)
        if asks == "point":
            plain.append(actions.NoPoint(seat))
        if asks in ("point", "scramble"):
            yield from self.points(state, seat, rng)
        yield from ((self.cast(state, rng), {}, action) for action in plain)

    def position(self, rng):
        return rng.randrange(5)

    def groups(self, seats, rng):
        return [rng.sample(seats, count) for count in range(len(seats) + 1)]

    def declarers(self, state, seat, rng):
        other = rng.choice([at for at in self.seats if at != seat])
        for caller in (seat, other):
            yield self.cast(state, rng, caller=caller), cards.PATTERN
        for allowed in (False, True):
            yield self.cast(state, rng, caller=seat, caller_may_misdeclare=allowed), [cards.DEER_IN]

    def points(self, state, seat, rng):
        targets = [at for at in state.points.targets if at != seat]
        for target in one_of_each(targets, lambda at: standing(state, at)[3:5], rng):
            point = actions.Point(seat, target)
            if not standing(state, target)[3]:
                yield self.cast(state, rng), {}, point
                continue
            for wanted in (cards.BAKA, [cards.HORSE_OUT]):
                one_winner = not state.points.someone_was_right and rng.random() < 0.5
                yield self.cast(state, rng, one_winner_per_call=one_winner), {target: wanted}, point
            # With one winner a call, it is late if any hand that is now closed was caught.
            if closed := [at for at in state.points.targets if not standing(state, at)[3]]:
                points = states.Points(state.points.targets, tuple(closed), someone_was_right=True)
                yield (
                    self.cast(evolve(state, points=points), rng, one_winner_per_call=True),
                    {},
                    point,
                )

    def bombs(self, state, rng):
        others = [seat for seat in self.seats if seat != state.holder]
        yield self.cast(state, rng, genius=state.holder, fool=rng.choice(others))
        out = state.board.out
        for genius in one_of_each(others, lambda at: (at == state.caught, at in out), rng):
            yield self.cast(state, rng, bomb=True, fool=state.holder, genius=genius)


@cache
def _parsed(seat, text):
    return GAME.parse(f"{seat} {text}")


def _able_to_discard(state, action):
    """Limit the hands so that a seat has a deer where it discards, or none if it owes."""
    chosen = dict(enumerate(state.sealed)) | dict.fromkeys(state.seats, 0)
    chosen[action.seat] = action.position
    limits = {
        seat: [cards.HELD] * at + [cards.DEER_IN] for seat, at in chosen.items() if at is not None
    }
    return limits | dict.fromkeys(state.board.owing, cards.NO_DEER)


def _may_lead_to_declaring(state):
    in_order = not state.options.scramble and isinstance(state, states.Taking | states.Shuffling)
    return (in_order or isinstance(state, states.Flipping)) and len(state.seats) <= 1


def _about_to_have_the_pattern(state, action, rng):
    """Limit one hand so that this step leaves it the pattern, which chance would seldom do."""
    seat = rng.choice(seats_in(state.board))
    limits = cards.PATTERN[: len(state.board.hands[seat].inward)]
    if isinstance(state, states.Flipping):
        at = action.position if seat == action.seat else state.sealed[seat]
        limits[at] = [faces[::-1] for faces in limits[at]]
    return {seat: limits}
