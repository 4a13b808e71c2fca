"""The requests that the page makes."""

import base64
import json

from cardrules import records
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError, IllegalAction
from cardrules._core.step import Step
from cardrules._core.values import State, titles
from cardrules._core.wire import to_json
from cardrules._games import GAMES, find_game
from cardrules._page import frames
from cardrules._page.frames import Json
from cardrules._page.playing import Playing
from cardrules._parts.whole_game import AnyGame
from cardrules._parts.words import Voice
from cardrules._table import Table
from cardrules.bots._names import DIFFICULTIES

_REQUESTS = ("menu", "new", "resume", "move", "let_act", "hint", "next_game", "open", "seek")
_TOLD = 30  # steps of the story


class Page:
    playing: Playing

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.opened: list[tuple[records.Record, list[Step[State]]]] = []

    def __call__(self, text: str) -> str:
        request = json.loads(text)
        try:
            reply = getattr(self, one_of("request", request.pop("op"), _REQUESTS))(**request)
        except IllegalAction as error:
            reply = {"refused": self.playing.narrator.refusal(error), "clause": error.clause}
        except CardRulesError as error:
            reply = {"error": Voice(self.lang).message(error)}
        return json.dumps(reply)

    def menu(self) -> list[Json]:
        return [self._offer(game, Voice(self.lang)) for game in map(find_game, GAMES)]

    def _offer(self, game: AnyGame, say: Voice) -> Json:
        words, usual = game.words, game.options()
        options = [
            {
                "name": name,
                "label": say(*words.options[name]),
                "usual": value,
                "values": sorted({getattr(each, name) for each in game.steering.options}),
            }
            for name, value in to_json(usual).items()
            if name not in titles(usual)
        ]
        texts = {
            "title": say(*words.title),
            "credit": say(*words.credit),
            "primer": say(*words.primer),
        }
        return {"name": game.name, "options": options, **texts}

    def new(self, game: str, options: Json, difficulty: str) -> Json:
        return self._sit(Table(game, **options), difficulty)

    def resume(self, record: str, difficulty: str) -> Json:
        return self._sit(Table.from_records(records.loads(record)), difficulty)

    def _sit(self, table: Table, difficulty: str) -> Json:
        self.playing = Playing(table, one_of("difficulty", difficulty, DIFFICULTIES), self.lang)
        return self.playing.frame()

    def move(self, step: str, at: int) -> Json:
        return self.playing.move(step, at)

    def let_act(self, seat: int, question: int) -> Json | None:
        return self.playing.let_act(seat, question)

    def hint(self) -> Json:
        return self.playing.hint()

    def next_game(self) -> Json:
        return self.playing.moved_to(self.playing.table.next_game())

    def open(self, name: str, data: str) -> list[Json]:
        """A file's bytes come in base64, so that its encoding is ours to work out."""
        match = records.loads(base64.b64decode(data), name)
        self.opened = [(record, list(record.replay())) for record in match]
        return [
            {
                "steps": len(record.steps),
                "seats": [
                    *map(Voice(self.lang, record.names).title, range(record.options.players))
                ],
            }
            for record in match
        ]

    def seek(self, number: int, at: int, seat: int | None) -> Json:
        (record, steps), game = self.opened[number], find_game(self.opened[number][0].game)
        state = steps[at - 1].state if at else game.start(record.options)
        view = game.reveal(state) if seat is None else game.view(state, seat)
        say, recent = Voice(self.lang, record.names), steps[max(0, at - _TOLD) : at]
        return frames.table(game, view, say) | {
            "story": frames.story(
                game, (each for step in recent for each in step.events(seat)), say
            ),
            "movements": frames.movements(game, recent[-1].events(seat) if recent else ()),
        }
