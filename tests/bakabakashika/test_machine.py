from collections import Counter

import pytest

from cardrules import GAMES, ChanceAction
from cardrules.bakabakashika import actions
from tests.support import clauses
from tests.support.machine import SpecMachine, run

SPARE = {2: 1, 3: 1, 4: 1, 5: 2, 6: 2, 7: 2, 8: 0}


class Machine(SpecMachine):
    game = GAMES["bakabakashika"]

    def check_step(self, before, action, after):
        players, asks = self.options.players, after.turn.asks
        faces = [two for hand in after.hands for two in zip(hand.inward, hand.outward, strict=True)]
        assert all("deer" in two for two in faces)
        cards = Counter(outward if inward == "deer" else inward for inward, outward in faces)
        cards.update(each.card for each in after.field)
        pairs = 2 * players + SPARE[players]
        assert cards == Counter(blue=pairs, deer=pairs, red=players)

        slots = [each.slot for each in self.game.view(self.state, None).field]
        assert [each.slot for each in after.field] == slots

        sizes = [len(hand.inward) for hand in after.hands]
        if asks in ("call", "flip", "discard", "shuffle", "declare"):
            assert sizes == [0 if seat in after.out else 5 for seat in range(players)]
            assert len(after.field) == 2 * SPARE[players] + 5 * len(after.out)
        assert set(sizes) <= {0, 4, 5}
        assert not set(after.out) & set(after.owing)

        if asks == "call" and before.call is not None:
            round_the_table = [(before.caller + k) % players for k in range(1, players + 1)]
            assert after.caller == next(seat for seat in round_the_table if seat not in after.out)
        if isinstance(action, actions.Call):
            words = [step.word for step in self.steps if isinstance(step, actions.Call)]
            assert words[-2:] != ["umashi", "umashi"]
        self.reached[action.verb] += 1

    @staticmethod
    def sight(before, action, after, viewer):
        seen = [after.turn, after.out, after.owing, [each.slot for each in after.field]]
        if viewer is not None:
            seen += [h.inward if at == viewer else h.outward for at, h in enumerate(after.hands)]
        if isinstance(action, actions.Flip | actions.Discard):
            if after.turn.kind != "sealed":
                return [*seen, before.sealed, action]
            return [*seen, action if action.seat == viewer else action.seat]
        public = isinstance(action, actions.Draw) or not isinstance(action, ChanceAction)
        return [*seen, action if public else None]


RARE = {
    "catch": {"point.right", "cards.red-is-a-horse"},
    "declare": {"declare.pattern", "declare.not-the-caller"},
    "no-deer": {"shikashi.no-deer"},
    "bomb": {"recall"} | {each for each in clauses.ids("bakabakashika") if "bomb" in each},
}
COMMON = clauses.ids("bakabakashika") - set().union(*RARE.values())


@pytest.mark.parametrize(
    ("aim", "goals"), [("random", COMMON), *RARE.items()], ids=["random", *RARE]
)
def test_library_and_spec_agree(aim, goals):
    run(Machine, aim, goals)
