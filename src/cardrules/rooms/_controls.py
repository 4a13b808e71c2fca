"""The table element's controls: what a seat may press, and which move each press would be."""

from cardrules._core.actions import Action, PlayerAction, declines, question, words_in
from cardrules._core.caching import by_identity
from cardrules._core.json_writing import Json, to_json
from cardrules._core.language import Voice
from cardrules._core.values import TurnKind, View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table import Table
from cardrules._table.answers import read
from cardrules.rooms.games import stage_of


def is_race(table: Table) -> bool:
    """Say whether it matters who answers the present question first."""
    return table.turn.kind in (TurnKind.RACE, TurnKind.SCRAMBLE)


#: The controls of an onlooker.
NO_CONTROLS: Json = {
    "race": False,
    "cutsIn": False,
    "picks": {},
    "buttons": [None, None],
    "moves": {},
}


class Controls:
    """The places and the two buttons that one seat may press now.

    While a race is stopped, its answers can still be pressed, since the table would hold one.
    """

    def __init__(self, table: Table, view: View, say: Voice) -> None:
        assert view.seat is not None
        self.table = table
        self.seat = seat = view.seat
        self.say = say
        self.game = game = find_game(table.game)
        self.view = view
        #: The answers to the present question.
        self.asked: tuple[PlayerAction, ...] = table.legal_actions(seat)
        race = game.rules.phase(table.state).race
        racing = game.legal_actions(race, seat) if race else ()
        verbs = dict.fromkeys(each.verb for each in (*self.asked, *racing))
        #: By verb, the places on the table that play it. A verb with none has a button.
        self.picks = {verb: list(game.layout.picks(self.view, verb)) for verb in verbs}
        #: Whether the present question has stopped a race. The buttons are then for the question.
        self.cuts_in = bool(race and self.asked)
        if self.cuts_in:
            racing = tuple(each for each in racing if self.picks[each.verb])
        #: Every move that a press can make: `asked`, and the answers to a stopped race.
        self.legal = (*self.asked, *racing)
        self.is_racing = bool(self.legal) and (race is not None or is_race(table))

    def prompt(self) -> str | None:
        """Say what to do, if the seat has anything to do."""
        if not self.legal:
            return None
        if not self.asked:
            return self.say(
                "The race has stopped for {whom}. What you choose now is played when it goes on.",
                whom=self.say.join(map(self.say.who, self.table.turn.seats)),
            )
        verbs = {each.verb for each in self.asked}
        coaching = stage_of(self.game).coaching(self.view, verbs, self.say)
        return coaching or self.say(words_of(self.game).prompts[question(self.legal[0])])

    def as_json(self) -> Json:
        """Describe the controls for the table element. A move that `waits` would be held."""
        return {
            "race": self.is_racing,
            "cutsIn": self.cuts_in,
            "picks": self._picks_json(),
            "buttons": self._buttons(),
            "moves": {
                _key(move): {
                    "step": to_json(move),
                    "label": self._label(move),
                    "waits": at >= len(self.asked),
                }
                for at, move in enumerate(self.legal)
            },
        }

    def _label(self, move: Action) -> str:
        return words_of(self.game).action(move, self.say, self.view)

    def _picks_json(self) -> Json:
        """Say, for each place that can be pressed, which verb and argument a press would give.

        `needs` is how many presses make a whole move. A place that is in no legal move is not
        `open`: it is not highlighted, but a press on it can say why.
        """
        by_place = {}
        for verb, picks in self.picks.items():
            moves = [words_in(move) for move in self.legal if move.verb == verb]
            legal_words = {str(word) for words in moves for word in words}
            for place, word, pressable in picks:
                if pressable:
                    by_place[place] = {
                        "verb": verb,
                        "word": word,
                        "needs": len(moves[0]),
                        "open": word in legal_words,
                    }
        return by_place

    def _buttons(self) -> list[Json | None]:
        """Make the left and the right button.

        Declining is on the right, unless the question has cut into a race: a press that was meant
        to decline the race must not then throw the answer away.
        """
        game = self.game
        moves: list[Action] = [each for each in self.legal if not self.picks[each.verb]]
        if len(moves) == 1 and not declines(moves[0]):
            # The one of two that is barred is still shown, so that a press on it can say why.
            both = game.rules.answers(self.table.state, self.seat, question(moves[0]))
            moves = [read(game, text, self.seat) for text in both]
        buttons: list[Json | None] = [None] * (2 - len(moves))
        buttons += map(self._button, moves)
        return buttons[::-1] if self.cuts_in else buttons

    def _button(self, move: Action) -> Json:
        """Describe a move's button, with a `look` that says whether it is barred or a trap."""
        warning = stage_of(self.game).warning(self.view, move, self.say)
        if move not in self.legal:
            look = "barred"
        elif warning:
            look = "warning"
        else:
            look = "plain" if declines(move) else "move"
        return {"label": warning or self._label(move), "step": to_json(move), "look": look}


@by_identity
def _key(move: PlayerAction) -> str:
    """Spell a move as its presses add up to it, in whichever order they come."""
    return " ".join([move.verb, *sorted(map(str, words_in(move)))])
