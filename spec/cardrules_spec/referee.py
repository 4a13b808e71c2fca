"""Runs a rulebook, one step at a time, and reports on it in plain JSON."""

from fractions import Fraction

from cardrules_spec import general, refereeing
from cardrules_spec.asking import Action, Json, Refused, Viewer, parts_of
from cardrules_spec.at_work import noting, takes_effect
from cardrules_spec.rulebook import Rulebook


class Referee:
    def __init__(self, rulebook: Rulebook, **options: object) -> None:
        self.rulebook, self.options = rulebook, options
        self.table = rulebook.table(**options)
        self.game = rulebook.play(self.table)
        with noting() as self.took_effect:  # at the start, and then in the latest step
            self.question = next(self.game)

    def refusal(self, text: str) -> str | None:
        """The first clause that this step would break. Text that is no step raises `Malformed`."""
        action = self.rulebook.grammar.read(text)
        try:
            general.not_over(self.question)
            if action.verb == "position":
                refereeing.first_step(self.table)
                self.rulebook.arrange(self.rulebook.table(**self.options), parts_of(action))
                return None
            if action.verb == "forfeit":
                refereeing.needs_seat(self.table, *action.words)
                return None
            general.not_interrupted(self.question, self.table.race, action)
            general.yours(self.question, action)
            general.right_step(self.question, action)
            if action.seat is None:
                general.possible(self.question, action)
            else:
                self.question.judge(action)
        except Refused as refused:
            return str(refused)
        return None

    def play(self, text: str) -> None:
        with noting() as took_effect:
            if broken := self.refusal(text):
                raise Refused(broken)
            action, self.table.heard = self.rulebook.grammar.read(text), {}
            if action.verb == "position":
                self.table = self.rulebook.table(**self.options)
                self.rulebook.arrange(self.table, parts_of(action))
                self.game = self.rulebook.play_from_position(self.table)
                self.question = next(self.game)
            elif action.verb == "forfeit":
                self.question = next(refereeing.forfeit(self.table, *action.words))
            else:
                takes_effect(self.question.clause)
                self.question = self.game.send(action)
        self.table.played += 1
        self.took_effect = took_effect

    def turn(self) -> Json:
        return self.question.turn()

    def legal(self, seat: int) -> list[str]:
        if seat not in self.question.seats or self.question.asks is None:
            return []
        steps = [
            f"{seat} {answer}"
            for verb, answers in self.rulebook.grammar.answers.items()
            if self.question.is_answered_by(Action(seat, verb, ()))
            for answer in answers
        ]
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
        for item in self.question.items(self.rulebook.grammar.read(text)):
            odds *= Fraction(bag.count(item), len(bag))
            if not self.question.replace:
                bag.remove(item)
        return odds

    def view(self, viewer: Viewer) -> Json:
        return self.rulebook.view(self.table, self.question, viewer)

    def reveal(self) -> Json:
        return self.rulebook.reveal(self.table, self.question)

    def events(self, viewer: Viewer) -> list[Json]:
        return list(self.table.heard.get(viewer, []))

    def outcome(self) -> Json | None:
        outcome: Json | None = self.table.outcome
        return outcome
