"""Dealing a state afresh, and changing what someone cannot see of it."""

from attrs import evolve

from cardrules import GAMES
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import ATTACK, INWARD, OUTWARD, Card, Wolf, in_card_order
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS
from cardrules.testing.games._scenarios import variant

GAME = GAMES["babakobuta"]
_LAID_BY_CHANCE = ("wolves", "arrows", "deal", "position")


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


def hidden(state, action, viewer):
    """Every place whose content the viewer cannot see before this step."""
    board = state.board
    places = []
    if action.verb in _LAID_BY_CHANCE:
        places += [("choice", number) for number in range(12)]
    if action.verb.endswith("switch") and board.options.secret_switch and viewer != action.seat:
        places.append(("choice", 0))
    peeked = (
        state.positions if isinstance(state, states.Switching) and viewer in state.seats else ()
    )
    for name, row in (("wolves", board.wolves), ("arrows", board.arrows)):
        places += [(name, at) for at in range(board.face_up, len(row)) if at not in peeked]
    if isinstance(state, states.Holding):
        for name, row in rows_of(state).items():
            if name == "facing" and viewer != board.first:
                places += [(name, at) for at in range(state.shown, 2)]
            elif name != "facing" and viewer != (name[0] if name[1] == INWARD else 1 - name[0]):
                places += [(name, at) for at in range(len(row))]
    return places


def may_be_shown(state, action):
    """Only a hint, for speed: these are changed apart from the rest."""
    places = {("choice", number) for number in range(12)}
    wolves = ()
    if isinstance(state, states.FirstSetting | states.Open):
        wolves = (state.board.face_up, *getattr(state, "positions", ()))
    match action:
        case actions.Peek(_, one, other):
            wolves = (one, other)
        case actions.Draw(seat, position):
            places.add(((1 - seat, OUTWARD), position))
        case actions.Set(seat, one, other):
            places |= {
                ((seat, OUTWARD), one),
                ((seat, OUTWARD), other),
                ("facing", 0),
                ("facing", 1),
            }
            inward = state.hands[seat][INWARD]
            places |= {
                ((seat, INWARD), at) for at, card in enumerate(inward) if card in (one, other)
            }
    return places | {(name, at) for name in ("wolves", "arrows") for at in wolves}


def twin(state, action, places, rng):
    """A state and an action that differ from these at each of the places, and nowhere else.
    The deck need not be whole there: secrecy is checked for more twins than can arise.
    """
    board = state.board
    rows = rows_of(state) if isinstance(state, states.Holding) else {}
    arrows = list(board.arrows)
    for name, at in places:
        if name == "arrows":
            arrows[at] = 1 - arrows[at]
        elif name == "choice" and action.verb in _LAID_BY_CHANCE:
            action = variant(GAME, state, action, rng)
        elif name == "choice":
            action = (actions.NoSwitch if action.verb == "switch" else actions.Switch)(action.seat)
        elif name != "wolves":
            rows[name][at] = _other(Card, rows[name][at], rng)
    wolves = _other_wolves(board, [at for name, at in places if name == "wolves"], rng)
    state = evolve(state, board=board._replace(wolves=wolves, arrows=tuple(arrows)))
    return with_rows(state, rows) if rows else state, action


def _other(kinds, kind, rng):
    return rng.choice([each for each in kinds if each is not kind])


def _other_wolves(board, positions, rng):
    """Everyone can count whether a brother is to come after today, so that is kept."""
    later = range(board.face_up + 1, DAYS)
    while positions:
        row = [_other(Wolf, w, rng) if at in positions else w for at, w in enumerate(board.wolves)]
        if any(row[at] in ATTACK for at in later) == any(
            board.wolves[at] in ATTACK for at in later
        ):
            return tuple(row)
    return board.wolves
