"""Runs a rulebook, one step at a time, and reports on it in plain JSON."""

from fractions import Fraction
from typing import Any

from spec import general
from spec.asking import Json, Refused, Step, Viewer
from spec.rulebook import Rulebook


class Referee:
    def __init__(self, rulebook: Rulebook, **options: Any) -> None:
        self.rulebook = rulebook
        self.table = rulebook.table(**options)
        self.game = rulebook.play(self.table)
        self.question = next(self.game)

    def refusal(self, text: str) -> str | None:
        """The first clause that this step would break."""
        step = Step.read(text)
        try:
            general.not_over(self.question)
            general.not_interrupted(self.question, self.table.race, step)
            general.yours(self.question, step)
            general.right_step(self.question, step)
            if step.seat is None:
                general.possible(self.question, step)
            elif not step.declines:
                self.question.check(step)
        except Refused as refused:
            return str(refused)
        return None

    def play(self, text: str) -> None:
        if broken := self.refusal(text):
            raise Refused(broken)
        self.table.heard = {}
        self.question = self.game.send(Step.read(text))

    def turn(self) -> Json:
        return self.question.turn()

    def legal(self, seat: int) -> list[str]:
        if seat not in self.question.seats or self.question.asks is None:
            return []
        steps = [f"{seat} {answer}" for answer in self.rulebook.answers[self.question.asks]]
        return [step for step in steps if self.refusal(step) is None]

    def chance(self) -> Json | None:
        question = self.question
        if question.kind != "chance":
            return None
        return {"bag": list(question.bag), "count": question.count, "replace": question.replace}

    def probability(self, text: str) -> Fraction:
        if self.refusal(text):
            return Fraction(0)
        odds, bag = Fraction(1), list(self.question.bag)
        for item in self.question.items(Step.read(text)):
            odds *= Fraction(bag.count(item), len(bag))
            if not self.question.replace:
                bag.remove(item)
        return odds

    def view(self, viewer: Viewer) -> Json:
        return self.rulebook.view(self.table, self.question, viewer)

    def events(self, viewer: Viewer) -> list[Json]:
        return list(self.table.heard.get(viewer, []))

    def outcome(self) -> Json | None:
        outcome: Json | None = self.table.outcome
        return outcome
