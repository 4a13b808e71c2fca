"""Runs a rulebook, one step at a time, and reports on it in plain JSON."""

from fractions import Fraction

from cardrules_spec import general, refereeing
from cardrules_spec.asking import Action, Json, Refused, Viewer, parts_of
from cardrules_spec.at_work import noting, takes_effect
from cardrules_spec.rulebook import Rulebook


class Referee:
    """One game, played by a rulebook's clauses: an oracle that takes text and gives JSON data.

    Give the game's options by name. It rolls no chance, so play chance's steps as you would a
    seat's. A viewer is a seat's number, or `None` for an onlooker.
    """

    def __init__(self, rulebook: Rulebook, **options: object) -> None:
        _check_options(rulebook, options)
        self.rulebook = rulebook  #: The rules that it plays by.
        self.options = options  #: The options that it was given, by name.
        # `table`, `game` and `question` are the spec's insides, and may change with any release.
        self.table = rulebook.table(**options)
        self.game = rulebook.play(self.table)
        with noting() as took_effect:
            self.question = next(self.game)
        #: The ids of the clauses that took effect in the latest step, or else at the start.
        self.took_effect = took_effect

    def refusal(self, text: str) -> str | None:
        """Give the id of the first clause that a step would break, or `None` if it may be played.

        It plays nothing. Text that is no step raises `Malformed`.
        """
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
        """Play a step. One that breaks a clause raises `Refused`, and changes nothing."""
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
        """Say what the game is waiting for: the turn's `kind`, its `seats`, and what it `asks`."""
        return self.question.turn()

    def legal(self, seat: int) -> list[str]:
        """List every step that a seat may play now."""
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
        """Say what chance is about to draw, or give `None` if it is not chance's turn.

        It draws `count` items from the `bag`, and puts each back if `replace` is true.
        """
        question = self.question
        if question.kind != "chance":
            return None
        return {"bag": list(question.bag), "count": question.count, "replace": question.replace}

    def probability(self, text: str) -> Fraction:
        """Give the exact odds that chance plays this step now: 0 if it cannot."""
        if self.refusal(text):
            return Fraction(0)
        odds, bag = Fraction(1), list(self.question.bag)
        for item in self.question.items(self.rulebook.grammar.read(text)):
            odds *= Fraction(bag.count(item), len(bag))
            if not self.question.replace:
                bag.remove(item)
        return odds

    def view(self, viewer: Viewer) -> Json:
        """Give what a viewer has before it."""
        return self.rulebook.view(self.table, self.question, viewer)

    def reveal(self) -> Json:
        """Give the view of someone who may look at every card."""
        return self.rulebook.reveal(self.table, self.question)

    def events(self, viewer: Viewer) -> list[Json]:
        """List what a viewer perceived of the latest step."""
        return list(self.table.heard.get(viewer, []))

    def outcome(self) -> Json | None:
        """Give the game's `ranks`, `winners` and `reason`, or `None` while it goes on."""
        outcome: Json | None = self.table.outcome
        return outcome


def _check_options(rulebook: Rulebook, options: dict[str, object]) -> None:
    """Raise `ValueError` for an option that the game does not have, or a value that it cannot."""
    for name, value in options.items():
        if name not in rulebook.options:
            raise ValueError(f"{name} is not one of the options: {', '.join(rulebook.options)}.")
        allowed = rulebook.options[name]
        if not any(value == each and type(value) is type(each) for each in allowed):  # 1 == True
            raise ValueError(f"{name} must be one of {allowed}, not {value!r}.")
