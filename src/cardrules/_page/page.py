"""The requests that the page makes."""

import base64
import json

from cardrules import records
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError, UsageError, cited
from cardrules._core.language import Message, Voice
from cardrules._games import GAMES, find_game
from cardrules._interfaces.whole_game import AnyGame
from cardrules._page.frames import Json
from cardrules._page.playing import Playing
from cardrules._page.watching import Watching
from cardrules._table import Table
from cardrules.bots._names import DIFFICULTIES
from cardrules.records._reading import read
from cardrules.records._record import NotText

_OF_THE_PAGE = ("menu", "new", "resume", "open", "open_mine", "seek", "review")
_OF_A_GAME = ("move", "think", "act", "time_out", "skip", "next_game", "hint")


class Page:
    playing: Playing

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.opened: list[Watching] = []

    def __call__(self, text: str) -> str:
        request = json.loads(text)
        try:
            name = one_of("request", request.pop("op"), _OF_THE_PAGE + _OF_A_GAME)
            reply = getattr(self if name in _OF_THE_PAGE else self.playing, name)(**request)
        except CardRulesError as error:
            reply = {"error": Voice(self.lang)(cited(error))}
        return json.dumps(reply)

    def menu(self) -> list[Json]:
        return [self._offer(game, Voice(self.lang)) for game in map(find_game, GAMES)]

    def _offer(self, game: AnyGame, say: Voice) -> Json:
        words = game.words
        usual = game.options()
        options = [
            {
                "name": name,
                "label": say(words.options[name]),
                "explanation": say(explanation),
                "usual": getattr(usual, name),
                "values": sorted({getattr(each, name) for each in game.steering.options}),
            }
            for name, explanation in game.stage.explanations.items()
        ]
        texts = {
            "title": say(words.title),
            "credit": say(words.credit),
            "primer": say(words.primer),
        }
        return {"name": game.name, "options": options, "races": bool(game.stage.real_time), **texts}

    def new(self, game: str, options: Json, difficulty: str, timed: bool) -> Json:
        real_time = find_game(game).stage.real_time
        options |= {real_time: timed} if real_time else {}
        return self._sit(Table(game, **options), difficulty, timed)

    def resume(self, record: str, difficulty: str, timed: bool) -> Json:
        return self._sit(Table.from_records(records.loads(record)), difficulty, timed)

    def _sit(self, table: Table, difficulty: str, timed: bool) -> Json:
        difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
        self.playing = Playing(table, difficulty, timed, self.lang)
        return self.playing.taken_up()

    def open(self, name: str, data: str, encoding: str = "UTF-8") -> Json:
        """A file's bytes come in base64."""
        try:
            match = read(base64.b64decode(data), name, encoding)
        except NotText:
            advice = Message(
                "{name} is not text in {encoding}. Choose its encoding beside the button, and open "
                "it again.",
                name=name,
                encoding=encoding,
            )
            raise UsageError(advice) from None
        return self._watch([Watching(each, Voice(self.lang)) for each in match])

    def open_mine(self) -> Json:
        return self._watch(
            [Watching(each, self.playing.say) for each in self.playing.table.records]
        )

    def _watch(self, games: list[Watching]) -> Json:
        self.opened = games
        return {"games": [each.contents() for each in games]}

    def seek(self, number: int, stop: int, seat: int | None) -> Json:
        return self.opened[number].seek(stop, seat)

    def review(self, number: int, seat: int) -> Json:
        return self.opened[number].review(seat)
