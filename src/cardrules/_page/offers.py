"""What the person may click, and what each click would be."""

from attrs import frozen

from cardrules._core.actions import Action, PlayerAction, declines, question, words_in
from cardrules._core.language import Voice
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules._interfaces.whole_game import AnyGame
from cardrules._page.frames import Json
from cardrules._render.narrator import Narrator
from cardrules._table import Table

YOU = 0


@frozen
class Offer:
    table: Table
    legal: tuple[PlayerAction, ...]
    say: Voice

    @classmethod
    def at(cls, table: Table, say: Voice) -> "Offer":
        """While a race is stopped, its answers stay on offer, since the table would hold one."""
        game = find_game(table.game)
        legal = table.legal_actions(YOU)
        race = game.rules.phase(table.state).race
        if race and not legal and not table.held(YOU):
            legal = game.legal_actions(race, YOU)
        return cls(table, () if is_forced(legal) else legal, say)

    @property
    def _game(self) -> AnyGame:
        return find_game(self.table.game)

    def pick(self, view: View, place: str) -> Json | None:
        """One that is not `open` is not ringed, but a click on it can say why."""
        for verb, word in self._game.stage.picks(view, place):
            if moves := [each for each in self.legal if each.verb == verb]:
                words = {str(each) for move in moves for each in words_in(move)}
                needs = len(words_in(moves[0]))
                return {"verb": verb, "word": word, "needs": needs, "open": word in words}
        return None

    def as_json(self) -> Json:
        table = self.table
        say = self.say
        view = self.table.view(YOU)
        prompt = self._game.stage.coaching(view, {each.verb for each in self.legal}, say)
        if held := table.held(YOU):
            move = self._game.words.action(held, say)
            prompt = say("Ready for when the race goes on: {move}", move=move)
        if not (prompt or self.legal) and len(others := view.turn.seats) > 2:
            prompt = say("Waiting for {count} others.", count=len(others))
        narrator = Narrator(table.game, say.lang, names=say.names, you=YOU)
        return {"prompt": prompt or narrator.prompt(view), "buttons": self._buttons()}

    def _buttons(self) -> list[Json | None]:
        """Left and right. Declining is on the right, unless the question has cut into a race: a
        click that was meant to decline the race must not then throw the answer away.
        """
        game, table = self._game, self.table
        moves: list[Action] = [
            each for each in self.legal if each.verb not in game.stage.on_the_table
        ]
        if len(moves) == 1 and not declines(moves[0]):
            # The one of two that is barred is still shown, so that a click on it can say why.
            both = game.steering.answers(table.state, YOU, question(moves[0]))
            moves = [game.parse(f"{YOU} {text}") for text in both]
        buttons: list[Json | None] = [None] * (2 - len(moves))
        buttons += map(self._button, moves)
        return buttons[::-1] if cuts_in(table) else buttons

    def _button(self, move: Action) -> Json:
        warning = self._game.stage.warning(self.table.view(YOU), move, self.say)
        if move not in self.legal:
            look = "barred"
        elif warning:
            look = "warning"
        else:
            look = "plain" if declines(move) else "move"
        return {
            "label": warning or self._game.words.action(move, self.say),
            "step": str(move),
            "look": look,
        }


def is_forced(legal: tuple[PlayerAction, ...]) -> bool:
    """There is nothing to do but decline."""
    return len(legal) == 1 and declines(legal[0])


def cuts_in(table: Table) -> bool:
    """Whether the person is asked something that has stopped a race."""
    stopped = find_game(table.game).rules.phase(table.state).race is not None
    return stopped and YOU in table.turn.seats
