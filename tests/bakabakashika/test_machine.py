import pytest

from cardrules import GAMES
from tests.support import clauses
from tests.support.machine import Agreeing, machine, run

RARE = {
    "catch": {"point.right", "cards.red-is-a-horse"},
    "declare": {"declare.pattern", "declare.not-the-caller"},
    "no-deer": {"shikashi.no-deer"},
    "bomb": {"recall"} | {each for each in clauses.ids("bakabakashika") if "bomb" in each},
}
COMMON = clauses.ids("bakabakashika") - set().union(*RARE.values())


@pytest.mark.parametrize(
    ("scenario", "goals"), [("random", COMMON), *RARE.items()], ids=["random", *RARE]
)
def test_library_and_spec_agree(scenario, goals):
    run(machine(Agreeing, GAMES["bakabakashika"], scenario), goals)
