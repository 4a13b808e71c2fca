"""The shipped tours are fresh. If not, make them again with `python -m tests.tools.tours GAME`."""

from cardrules.testing._cases import fixed_cases, record_of, referee_verbs
from cardrules.testing.games import tours_of
from cardrules_spec import RULEBOOKS
from cardrules_spec.referee import Referee
from tests.tools.tours.kinds import targets_in


def test_they_reach_as_many_kinds_of_step_as_they_say(game):
    tours = map(record_of, fixed_cases(game.name, "tour"))
    kinds = {kind for each in tours for kind, _ in targets_in(game, each.options, each.steps)}
    assert len(kinds) == tours_of(game)["kinds"]


def test_in_the_spec_they_use_every_clause_that_its_examples_use_without_a_referee(game):
    def used(cases):
        found = set()
        for case in cases:
            referee = Referee(RULEBOOKS[game.name], **case["options"])
            for step in case["steps"]:
                referee.play(step)
                found.update(referee.took_effect)
        return found

    examples = fixed_cases(game.name, "example")
    plain = [case for case in examples if not referee_verbs(case)]
    assert used(plain) - used(fixed_cases(game.name, "tour")) == set()
