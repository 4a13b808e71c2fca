"""The features of a step, beyond its clauses, that set it apart, such as the day or the card.

The walks look for each value of each.
"""

from cardrules.babakobuta import actions as pig_actions
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.day import take_two
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import horses
from cardrules.bakabakashika._rules.setup import full_slots


def _babakobuta(state, action):
    board = state.board
    counts = {"day": board.face_up + 1}
    if isinstance(state, states.Holding):
        counts["inward"] = [len(inward) for inward, _ in state.hands]
    if isinstance(state, states.FirstSetting) and isinstance(action, pig_actions.Set):
        cards = take_two(state.hands[action.seat], action)[0]
        pairs = [one if one is other else None for one, other in (cards, state.facing)]
        wolf = board.wolves[board.face_up]
        counts |= {"pairs": (pairs, wolf), "pigs": (board.pigs, wolf), "set": sorted(cards)}
    if isinstance(state, states.Switching):
        counts["switched"] = [(at == board.face_up, board.wolves[at]) for at in state.positions]
    return counts


def _bakabakashika(state, action):
    board = state.board
    counts = {"out": len(board.out), "owing": len(board.owing)}
    if isinstance(action, actions.Take):
        counts |= {"field": len(full_slots(board.field)), "taken": board.field[action.slot]}
    elif isinstance(action, actions.Point):
        counts["outward"] = horses(board.hands[action.target].outward)
    elif isinstance(action, actions.Declare | actions.NoDeclare):
        counts["inward"] = horses(board.hands[action.seat].inward)
    elif isinstance(action, actions.Flip | actions.Discard):
        counts["card"] = [faces[action.position] for faces in board.hands[action.seat]]
    elif isinstance(action, actions.Recall):
        counts["ranks"] = sorted(map(board.out.index, (action.one, action.other)))
    return counts


COUNTS = {"babakobuta": _babakobuta, "bakabakashika": _bakabakashika}
