from collections import Counter

import pytest

from cardrules import GAMES
from cardrules.babakobuta import actions
from tests.support import clauses
from tests.support.machine import SpecMachine, run

BOX = Counter(straw=4, wood=2, brick=2, swap=2, dream=2)
WOLVES = Counter(youngest=1, middle=1, eldest=1, rest=3, typhoon=1)


def picked(view, action):
    hand = view.hands[action.seat]
    return [hand.outward[at] if isinstance(at, int) else at for at in (action.one, action.other)]


class Machine(SpecMachine):
    game = GAMES["babakobuta"]

    def check_step(self, before, action, after):
        held = [
            hand.inward + hand.outward + placed
            for hand, placed in zip(after.hands, after.placed, strict=True)
        ]
        if after.turn.asks in ("wolves", "arrows", "deal"):
            assert held == [(), ()]
        else:
            assert Counter(held[0] + held[1]) == BOX
            mid_trade = after.turn.asks in ("draw", "blind") and self.has_drawn()
            first = after.first or 0
            assert (len(held[first]), len(held[1 - first])) == ((7, 5) if mid_trade else (6, 6))
        assert all(len(placed) in (0, 2) for placed in after.placed)
        assert Counter(place.wolf for place in after.wolves) == WOLVES
        assert all(0 <= now <= then for now, then in zip(after.pigs, before.pigs, strict=True))
        assert before.day <= after.day <= min(before.day + 1, 7)
        if after.day > before.day > 0:
            assert after.first == after.wolves[before.day - 1].arrow
            assert after.turn.seats == (after.first,)
        self.reached[f"day {after.day}"] += 1

    def has_drawn(self):
        """Whether the first player has its card, judged from the steps alone."""
        drawn = 0
        for step in reversed(self.steps):
            if not isinstance(step, actions.Draw | actions.Blind):
                break
            drawn += getattr(step, "position", None) != "blind"
        return drawn == 1

    @staticmethod
    def sight(before, action, after, viewer):
        seen = [after.turn, after.pigs, after.outcome, after.first]
        seen += [(len(hand.inward), len(hand.outward)) for hand in after.hands]
        seen += [place for place in after.wolves if place.face_up]
        if viewer is not None:
            seen += [after.hands[viewer].inward, after.hands[1 - viewer].outward]
        if isinstance(action, actions.Wolves | actions.Arrows | actions.Deal):
            return seen
        if isinstance(action, actions.Switch | actions.NoSwitch):
            hidden = after.options.secret_switch and viewer != action.seat
            seen.append(None if hidden else action)
        else:
            seen.append(action)
        if isinstance(action, actions.Set) and action.seat == before.first:
            seen += [before.placed, picked(before, action)]
        if isinstance(action, actions.Peek):
            seen.append(before.hands[action.seat].inward)
            if viewer == action.seat:
                seen += [after.wolves[action.one], after.wolves[action.other]]
        if after.outcome and after.pigs[0] == after.pigs[1]:
            seen += [(hand.inward + hand.outward).count("straw") for hand in after.hands]
        return seen


RARE = {
    "swap-and-dream": {
        "swap.effect",
        "swap.keeps",
        "swap.before-dream",
        "open.pair",
        "dream.peek",
        "dream.price",
        "dream.switch",
    },
    "whole-week": {"day 7", "wolf.typhoon"},
}
# Babakobuta has no race to interrupt.
COMMON = clauses.ids("babakobuta") - set().union(*RARE.values()) - {"turn.interrupted"}


@pytest.mark.parametrize(
    ("aim", "goals"), [("random", COMMON), *RARE.items()], ids=["random", *RARE]
)
def test_library_and_spec_agree(aim, goals):
    run(Machine, aim, goals)
