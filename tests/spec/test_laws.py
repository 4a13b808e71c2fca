"""Each law has a fault that it catches, and that every other law lets through."""

import pytest
from hypothesis import Phase

from cardrules import GAMES
from cardrules.babakobuta._rules import day, effects, views, wolves
from cardrules.babakobuta._rules import legal as pig_legal
from cardrules.babakobuta._rules import perception as pig_perception
from cardrules.babakobuta._rules import setup as pig_setup
from cardrules.bakabakashika._rules import (
    bomb,
    calls,
    end,
    going_out,
    legal,
    perception,
    scramble,
    setup,
)
from cardrules_spec import RULEBOOKS
from tests.support.laws import holds, laws_of_each_step
from tests.support.machine import Playing, machine, run
from tests.support.planting import plant

#: By game and law: the scenario that leads to the fault, and the changes that make it.
FAULTS = {
    "bakabakashika": {
        "cards-conserved": ("random", (setup.lay_on_field, "append(card)", "append(BLUE)")),
        "hand-sizes": ("random", (calls.after_pointing, "== 4]", "== 4][1:]")),
        "shuffles-are-paid": (
            "catch",
            (going_out._go_out, "without(board.owing, seat)", "board.owing"),
        ),
        "one-is-left": ("catch", (end.end_or_resume, "> 1:", "> 0:")),
        "caller-passes": ("random", (calls.next_call, "seat > board", "seat >= board")),
        "no-umashi-twice": (
            "random",
            (calls.call, "state.board.call is UMASHI", "False"),
            (legal.calls, "state.board.call is UMASHI", "False"),
        ),
        "ranks-keep-order": (
            "bomb",
            (bomb._bring_back, "for seat in out if", "for seat in out[::-1] if"),
        ),
        "scramble-ends": ("random", (scramble.finish, "done_with(state, action.seat)", "state")),
        "never-stuck": ("no-deer", (calls._ask_for_discards, " if seat not in no_deer", "")),
        "legal-is-accepted": ("random", (legal.flips, "_FLIPS[seat]", "_FLIPS[seat][:4]")),
        "sealed-commute": (
            "random",
            (
                calls.flip,
                "    board = with_cards(",
                "    sealed = state.sealed\n    board = with_cards(",
            ),
        ),
        "secrecy": ("random", (perception.perceive, " if viewer == seat else None", "")),
        "nothing-missed": (
            "random",
            (perception.perceive, "Shuffled(seat, faces(seat))", "Shuffled(seat, ())"),
        ),
    },
    "babakobuta": {
        "cards-conserved": (
            "random",
            (wolves.take_back, "inward + cards", "inward + cards[:1] * 2"),
        ),
        "wolves-conserved": (
            "swap-and-dream",
            (effects.exchanged, "items[other], items[one]\n", "items[one], items[one]\n"),
        ),
        "hand-sizes": ("random", (day._keep_drawn, "seat == state.board.first", "False")),
        "pigs-never-return": (
            "random",
            (
                wolves.wolf_comes,
                "_at_dusk(board, pigs))",
                "_at_dusk(board, (3, 3)))",
            ),
        ),
        "one-wolf-a-day": (
            "random",
            (views.day_of, "+ wolf_to_come", "+ wolf_to_come * (state.board.face_up != 1)"),
        ),
        "first-follows-arrow": (
            "random",
            (pig_setup.begin_day, "board.arrows[face_up - 1]", "1 - board.first"),
        ),
        "never-stuck": (
            "swap-and-dream",
            (pig_legal.switches, "_SWITCHES[seat]", "()"),
            (
                effects.switch,
                "    wolves = ",
                "    raise IllegalAction('dream.switch', '')\n    wolves = ",
            ),
            (
                effects.no_switch,
                "return wolf_comes(",
                "raise IllegalAction('dream.switch', '') or (",
            ),
        ),
        "legal-is-accepted": (
            "swap-and-dream",
            (pig_legal.swaps, "_SWAPS[seat]", "_SWAPS[seat][:1]"),
        ),
        "secrecy": (
            "random",
            (pig_perception.perceive, "card if viewer == seat else None", "card"),
        ),
        "nothing-missed": (
            "random",
            (pig_perception._rarer, "Dealt(hands_seen(after, eyes_of(viewer)))", "Dealt(())"),
        ),
    },
}


@pytest.mark.parametrize(
    ("name", "law_id"), [(name, law.id) for name in RULEBOOKS for law in laws_of_each_step(name)]
)
def test_a_law_alone_catches_its_fault(name, law_id, monkeypatch):
    scenario, *changes = FAULTS[name][law_id.removeprefix("law.")]
    for change in changes:
        plant(monkeypatch, *change)
    broken = set()

    class Noting(Playing):
        judged, first = None, ()

        def check(self, law):
            """Note all that the first bad step breaks. What follows it may well break more."""
            if self.judged is not self.recent:
                self.judged, laws = self.recent, laws_of_each_step(name)
                by_step = ({x.id for x in laws if not holds(x, *each)} for each in self.recent)
                self.first = next(filter(None, by_step), ())
                broken.update(self.first)
            if law.id in self.first:
                super().check(law)

    with pytest.raises(AssertionError, match=f"^{law_id} is broken"):
        run(machine(Noting, GAMES[name], scenario), {"a fault"}, phases=[Phase.generate])
    assert broken == {law_id}
