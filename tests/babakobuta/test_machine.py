import pytest

from cardrules import GAMES
from tests.support import clauses
from tests.support.machine import Agreeing, machine, run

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
    ("scenario", "goals"), [("random", COMMON), *RARE.items()], ids=["random", *RARE]
)
def test_library_and_spec_agree(scenario, goals):
    run(machine(Agreeing, GAMES["babakobuta"], scenario), goals)
