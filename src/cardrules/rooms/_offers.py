"""What a seat may press, and what each press would be."""

from collections.abc import Iterator

from cardrules._core.actions import Action, PlayerAction, declines, question, words_in
from cardrules._core.language import Voice
from cardrules._core.values import TurnKind
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table import Table
from cardrules.rooms._frames import Json
from cardrules.rooms.games import stage_of


def is_race(table: Table) -> bool:
    return table.turn.kind in (TurnKind.RACE, TurnKind.SCRAMBLE)


class Offer:
    """While a race is stopped, its answers stay on offer, since the table would hold one."""

    def __init__(self, table: Table, seat: int, say: Voice) -> None:
        self.table = table
        self.seat = seat
        self.say = say
        self.game = game = find_game(table.game)
        self.view = table.view(seat)
        self.asked: tuple[PlayerAction, ...] = table.legal_actions(seat)
        race = game.rules.phase(table.state).race
        racing = game.legal_actions(race, seat) if race else ()
        self.cuts_in = bool(race and self.asked)
        if self.cuts_in:  # the buttons are for the new question
            racing = tuple(each for each in racing if each.verb in stage_of(game).on_the_table)
        self.legal = (*self.asked, *racing)
        self.is_racing = bool(self.legal) and (race is not None or is_race(table))

    def prompt(self) -> str | None:
        """What to do, if the seat has anything to do."""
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
        label = stage_of(self.game).label
        return {
            "race": self.is_racing,
            "cutsIn": self.cuts_in,
            "picks": dict(self._picks()),
            "buttons": self._buttons(),
            "moves": {
                _key(move): {
                    "step": str(move),
                    "label": label(self.view, move, self.say),
                    "waits": move not in self.asked,
                }
                for move in self.legal
            },
        }

    def _picks(self) -> Iterator[tuple[str, Json]]:
        """One that is not `open` is not ringed, but a press on it can say why."""
        words: dict[str, set[str]] = {}
        for move in self.legal:
            words.setdefault(move.verb, set()).update(map(str, words_in(move)))
        needs = {move.verb: len(words_in(move)) for move in self.legal}
        for place in self._places():
            for verb, word in stage_of(self.game).picks(self.view, place):
                if verb in words:
                    is_open = word in words[verb]
                    yield place, {"verb": verb, "word": word, "needs": needs[verb], "open": is_open}

    def _places(self) -> Iterator[str]:
        if not self.legal:
            return
        for row in self.game.layout.scene(self.view, self.say).rows:
            if row.seat is not None:
                yield f"seat.{row.seat}"
            yield from (tile.place for group in row.groups for tile in group.tiles)

    def _buttons(self) -> list[Json | None]:
        """Left and right. Declining is on the right, unless the question has cut into a race: a
        press that was meant to decline the race must not then throw the answer away.
        """
        game = self.game
        moves: list[Action] = [
            each for each in self.legal if each.verb not in stage_of(game).on_the_table
        ]
        if len(moves) == 1 and not declines(moves[0]):
            # The one of two that is barred is still shown, so that a press on it can say why.
            both = game.rules.answers(self.table.state, self.seat, question(moves[0]))
            moves = [game.parse(f"{self.seat} {text}") for text in both]
        buttons: list[Json | None] = [None] * (2 - len(moves))
        buttons += map(self._button, moves)
        return buttons[::-1] if self.cuts_in else buttons

    def _button(self, move: Action) -> Json:
        warning = stage_of(self.game).warning(self.view, move, self.say)
        if move not in self.legal:
            look = "barred"
        elif warning:
            look = "warning"
        else:
            look = "plain" if declines(move) else "move"
        label = warning or stage_of(self.game).label(self.view, move, self.say)
        return {"label": label, "step": str(move), "look": look}


def _key(move: PlayerAction) -> str:
    """What the presses for a move add up to, in whichever order they come."""
    return " ".join([move.verb, *sorted(map(str, words_in(move)))])
