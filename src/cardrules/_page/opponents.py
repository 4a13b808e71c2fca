"""The bots at the page's table: their names, their pace, and what they mean to play."""

from random import Random

from cardrules._core.actions import PlayerAction
from cardrules._core.language import Message, Voice
from cardrules._core.values import TurnKind
from cardrules._page.frames import Json
from cardrules._page.offers import YOU
from cardrules._table.table import Table
from cardrules.bots import create
from cardrules.bots._seats import bot_choice
from cardrules.rooms._timing import REACTION, SECOND_THOUGHT, UNHURRIED

_NAMES = (
    Message("You"),
    Message("Maple"),
    Message("Pine"),
    Message("Plum"),
    Message("Iris"),
    Message("Willow"),
    Message("Peony"),
    Message("Clover"),
)


_PATIENCE = {"easy": 16, "normal": 11, "hard": 7}  # the person's seconds for a whole race
_BRISK = 0.12


def voice(lang: str, names: tuple[str, ...], players: int) -> Voice:
    say = Voice(lang)
    return Voice(lang, names or tuple(say(name) for name in _NAMES[:players]), YOU)


def is_race(table: Table) -> bool:
    return table.turn.kind in (TurnKind.RACE, TurnKind.SCRAMBLE)


class Opponents:
    """Thinking and playing are apart, so that a click made meanwhile comes first."""

    def __init__(self, difficulty: str, players: int, timed: bool) -> None:
        self.bots = {seat: create(difficulty) for seat in range(players) if seat != YOU}
        self.difficulty = difficulty
        self.timed = timed
        self.rng = Random()
        self._plans: dict[int, tuple[int, PlayerAction]] = {}  # by seat, with the question
        self._acted: dict[int, int] = {}  # by seat, the last question that it acted on

    def think(self, table: Table, seat: int) -> None:
        if seat in table.turn.seats:
            move = bot_choice(table, seat, self.bots[seat], self.rng)
            self._plans[seat] = (table.asked_at, move)

    def played(self, table: Table, seat: int) -> Table:
        """Nothing is played if someone has got in the way of the plan."""
        asked, move = self._plans.pop(seat, (None, None))
        if move is None or asked != table.asked_at or move not in table.legal_actions(seat):
            return table
        self._acted[seat] = asked
        return table.play(seat, move)

    def waits(self, table: Table) -> list[Json]:
        """How long each seat takes. That never depends on its cards, which it would give away."""
        seats = table.turn.seats
        racing = is_race(table) and YOU in table.turn.seats
        if racing and not self.timed:
            return []  # they wait for a learner

        def seconds(seat: int) -> float:
            if seat == YOU:
                return _PATIENCE[self.difficulty]
            if not racing:
                usual = UNHURRIED if table.turn.kind is TurnKind.SINGLE else _BRISK * len(seats)
                return usual * self.rng.uniform(0.6, 1.2)
            again = self._acted.get(seat) == table.asked_at
            quickness = self.rng.lognormvariate(0, 0.25) * (SECOND_THOUGHT if again else 1)
            return REACTION[self.difficulty] * quickness

        return [
            {"seat": seat, "key": f"{table.asked_at} {seat} {racing}", "seconds": seconds(seat)}
            for seat in seats
            if seat != YOU or racing
        ]
