"""The shipped tours are fresh. If not, make them again with `python -m tests.tools.tours GAME`."""

from cardrules._conformance.cases import fixed_cases, record_of, referees_steps
from cardrules._conformance.situations import reached
from spec import RULEBOOKS
from spec.referee import Referee


def test_they_reach_as_many_situations_as_they_say(game):
    tours = map(record_of, fixed_cases(game.name, "tour"))
    met = set().union(*(reached(game, each.options, each.steps) for each in tours))
    assert len(met) == game.data("_tours.json")["situations"]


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
    plain = [case for case in examples if not referees_steps(case)]
    assert used(plain) - used(fixed_cases(game.name, "tour")) == set()
