"""A person at seat 0, and bots at the others."""

from random import Random

from cardrules._core.actions import Action, PlayerAction, declines, words_in
from cardrules._core.values import Event, TurnKind
from cardrules._games import find_game
from cardrules._page import frames
from cardrules._page.frames import Json
from cardrules._parts.words import Voice
from cardrules._render.hints import hints
from cardrules._render.narrator import Narrator
from cardrules._table import Table
from cardrules.bots import Beliefs, create
from cardrules.records import dumps

YOU = 0
_TOLD = 60  # steps of the story
#: In a race: a bot's usual seconds to react, and the seconds that the person has.
_PACE = {"easy": (4.0, 12), "normal": (2.8, 8), "hard": (1.7, 5)}
_UNHURRIED = 0.6


class Playing:
    def __init__(self, table: Table, difficulty: str, lang: str) -> None:
        self.table, self.difficulty, self.rng = table, difficulty, Random()
        self.game = find_game(table.game)
        self.bots = [create(difficulty) for _ in range(table.options.players)]
        self.say = Voice(lang, table.names, YOU)
        self.narrator = Narrator(table.game, lang, names=table.names, you=YOU)

    def move(self, step: str, at: int) -> Json:
        return self.moved_to(self.table.play(YOU, step, at=at))

    def let_act(self, seat: int, question: int) -> Json | None:
        """A seat's time has come: a bot chooses, and the person gets the default."""
        table, legal = self.table, self.table.legal_actions(seat)
        if question != table.asked_at or not legal:
            return None
        action = table.default_action(seat)
        if seat != YOU:
            action = self.bots[seat].choose(table.view(seat), table.log(seat), legal, self.rng)
        assert action is not None
        return self.moved_to(table.play(seat, action))

    def moved_to(self, table: Table) -> Json:
        self.table = table
        return self.frame(table.events(YOU))

    def hint(self) -> Json:
        table = self.table
        view, log, legal = table.view(YOU), table.log(YOU), table.legal_actions(YOU)
        odds = list(hints(self.game, view, Beliefs(table.options, YOU, log).odds(), self.say))
        advice = legal and create("search").choose(view, log, legal, self.rng)
        return {"odds": odds, "advice": self.narrator.action(advice) if advice else None}

    def frame(self, events: tuple[Event, ...] = ()) -> Json:
        table, game = self.table, self.game
        view, legal = table.view(YOU), table.legal_actions(YOU)
        drawn = frames.table(game, view, self.say)
        by_cards = any(
            t["pick"] for row in drawn["rows"] for g in row["groups"] for t in g["tiles"]
        )
        recent = table.log(YOU, since=max(0, table.moment - _TOLD))
        is_race, (reaction, patience) = view.turn.kind is TurnKind.RACE, _PACE[self.difficulty]
        # With nothing to weigh up, a bot is quick, and the person is not troubled at all.
        forced = {s for s in view.turn.seats if [*map(declines, table.legal_actions(s))] == [True]}
        return drawn | {
            "game": game.name,
            "moment": table.moment,
            "question": table.asked_at,
            "prompt": "" if YOU in forced else self.narrator.prompt(view),
            "verb": view.turn.asks,
            "picks": len(words_in(legal[0])) if by_cards else 0,
            "buttons": [] if YOU in forced else self._buttons(legal, by_cards),
            "race": is_race and bool(legal) and YOU not in forced,
            "patience": patience,
            "waits": [
                {
                    "seat": seat,
                    "hurried": reaction * self.rng.lognormvariate(0, 0.3),
                    "calm": 0.1 if seat in forced else _UNHURRIED * self.rng.uniform(0.5, 1.5),
                }
                for seat in view.turn.seats
                if seat != YOU or seat in forced
            ],
            "story": frames.story(game, (event for seen in recent for event in seen), self.say),
            "movements": frames.movements(game, events),
            "over": table.outcome is not None,
            "record": dumps(table.records),
        }

    def _buttons(self, legal: tuple[PlayerAction, ...], by_cards: bool) -> list[Json]:
        game, asks = self.game, self.table.turn.asks
        offered: list[Action] = [each for each in legal if declines(each) or not by_cards]
        if legal and asks and not by_cards:
            # One of two that is barred is still shown, so that a click on it can say why.
            both = list(game.steering.answers(self.table.state, YOU, asks))
            offered = [game.parse(f"{YOU} {text}") for text in both] if len(both) == 2 else offered
        return [
            {"label": self.narrator.action(each), "step": str(each), "barred": each not in legal}
            for each in offered
        ]
