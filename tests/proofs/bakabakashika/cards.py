"""Dealing a state afresh, and changing what someone cannot see of it."""

from functools import lru_cache

from attrs import evolve

from cardrules import GAMES
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import BLUE, DEER, RED, Hand, backs
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.setup import deck, full_slots
from cardrules.testing.games._scenarios import variant

GAME = GAMES["bakabakashika"]
HORSES = (BLUE, RED)
#: Any card, as it may be held: its inward face and its outward one.
HELD = [(DEER, DEER), *((DEER, horse) for horse in HORSES), *((horse, DEER) for horse in HORSES)]

# What a position is to hold. These only ask for a verdict: the library gives it.
HORSE_IN, HORSE_OUT, DEER_IN, PLAIN, DEER_OUT = (
    HELD[3:],
    HELD[1:3],
    HELD[:3],
    HELD[:1],
    [HELD[0], *HELD[3:]],
)
PATTERN = [HORSE_IN, DEER_IN, HORSE_IN, DEER_IN, DEER_IN]
BAKA = [DEER_OUT, HORSE_OUT, DEER_OUT, HORSE_OUT]
NO_DEER = [HORSE_IN] * 5


def with_board(state, **changes):
    return states.with_board(state, state.board._replace(**changes))


@lru_cache(2**12)
def options_with(options, **changes):
    return evolve(options, **changes)


def redealt(state, wanted, rng):
    """The same deck in the same places, shuffled. `wanted` limits some seats' cards, by position.
    It is `None` if the deck has too few horses for that.
    """
    board = state.board
    pile = list(deck(len(board.hands)))
    rng.shuffle(pile)
    hands = [[None] * len(hand.inward) for hand in board.hands]
    limits = [(seat, at, ways) for seat, row in wanted.items() for at, ways in enumerate(row)]
    for seat, at, ways in sorted(limits, key=lambda limit: (DEER, DEER) in limit[2]):
        for card in pile:
            if fitting := [faces for faces in ways if faces in _WAYS[card]]:
                pile.remove(card)
                hands[seat][at] = rng.choice(fitting)
                break
        else:
            return None
    for hand in hands:
        hand[:] = [faces or _WAYS[pile.pop()][-(rng.random() < 0.4)] for faces in hand]
    return with_board(
        state,
        hands=tuple(Hand(*zip(*hand, strict=True)) if hand else Hand((), ()) for hand in hands),
        field=tuple(card and pile.pop() for card in board.field),
    )


_WAYS = {DEER: [(DEER, DEER)]} | {horse: [(DEER, horse), (horse, DEER)] for horse in HORSES}


def hidden(state, action, viewer):
    """Every place whose content the viewer cannot see before this step."""
    if isinstance(state, states.Dealing):
        return [("choice", number) for number in range(8)]
    places = [("field", slot) for slot in full_slots(state.board.field)]
    for seat, hand in enumerate(state.board.hands):
        seen = hand.inward if seat == viewer else hand.outward
        # Behind a horse there is always a deer.
        places += [
            (seat, at, viewer) for at, face in enumerate(seen) if viewer is None or face is DEER
        ]
    if isinstance(state, states.Sealing):
        sealed = [seat for seat, at in enumerate(state.sealed) if at is not None]
        places += [("sealed", seat) for seat in sealed if seat != viewer]
        if action.seat != viewer and action.verb != "forfeit":
            places.append(("choice", 0))
    return places


def may_be_shown(state, action):
    """Only a hint, for speed: these are changed apart from the rest."""

    def cards(seat, positions=range(5)):
        viewers = (*range(state.options.players), None)
        return {(seat, at, viewer) for at in positions for viewer in viewers}

    match action:
        case actions.Deal() | actions.Position():
            return set(hidden(state, action, None))
        case actions.Take(_, slot):
            return {("field", slot)}
        case actions.Draw(slots):
            return {("field", slot) for slot in slots}
        case actions.Point(_, seat) | actions.Declare(seat) | actions.Shuffle(holder=seat):
            return cards(seat)
    return set()


def twin(state, action, places, rng):
    """A state and an action that differ from these at each of the places, and nowhere else.
    The deck need not be whole there: secrecy is checked for more twins than can arise.
    """
    if isinstance(state, states.Dealing):
        return state, variant(GAME, state, action, rng)
    board = state.board
    hands = list(board.hands)
    field = list(board.field)
    for place in places:
        match place:
            case "field", slot:
                field[slot] = _other_face(field[slot], rng)
            case "sealed", seat:
                sealed = list(state.sealed)
                sealed[seat] = (sealed[seat] + rng.randrange(1, 5)) % 5
                state = evolve(state, sealed=tuple(sealed))
            case "choice", _:
                action = evolve(action, position=(action.position + rng.randrange(1, 5)) % 5)
            case seat, at, viewer:
                inward, outward = map(list, hands[seat])
                if viewer is None:
                    others = [faces for faces in HELD if faces != (inward[at], outward[at])]
                    inward[at], outward[at] = rng.choice(others)
                else:
                    unseen = outward if seat == viewer else inward
                    unseen[at] = _other_face(unseen[at], rng)
                hands[seat] = Hand(tuple(inward), tuple(outward))
    if isinstance(action, actions.Shuffle | actions.Scatter):  # in the same order
        ours, theirs = list(backs(board.hands[action.holder])), list(backs(hands[action.holder]))
        items = []
        for card in action.items:
            items.append(theirs.pop(ours.index(card)))
            ours.remove(card)
        action = evolve(action, items=tuple(items))
    return with_board(state, hands=tuple(hands), field=tuple(field)), action


def _other_face(face, rng):
    if face is DEER:
        return rng.choice(HORSES)
    return DEER if rng.random() < 0.8 else HORSES[face is BLUE]
