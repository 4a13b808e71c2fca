"""The requests that the page makes."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from cardrules import records
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError, UsageError, cited
from cardrules._core.language import Message, Voice
from cardrules._games import find_game
from cardrules._play_page.playing import YOU, Playing, named, names_for
from cardrules._play_page.watching import Watching
from cardrules._table import Table
from cardrules.records._reading import read
from cardrules.records._record import NotText
from cardrules.rooms._frames import Json
from cardrules.rooms._menu import menu
from cardrules.rooms.games import stage_of

_OF_THE_PAGE = ("menu", "new", "resume", "open", "open_mine", "seek", "review")
_OF_A_GAME = ("watch", "receive", "tick", "skip", "hint")


class Page:
    def __init__(self, lang: str, clock: Callable[[], float] = monotonic) -> None:
        self.lang = lang
        self.clock = clock
        self._last: Playing | None = None
        self.opened: list[Watching] = []

    def __call__(self, text: str) -> str:
        request = json.loads(text)
        try:
            name = one_of("request", request.pop("op"), _OF_THE_PAGE + _OF_A_GAME)
            reply = getattr(self if name in _OF_THE_PAGE else self.playing, name)(**request)
        except CardRulesError as error:
            reply = {"error": Voice(self.lang)(cited(error))}
        return json.dumps(reply)

    @property
    def playing(self) -> Playing:
        if self._last is None:
            raise UsageError("No game has begun.")
        return self._last

    def menu(self) -> list[Json]:
        return menu(self.lang)

    def new(self, game: str, options: Json, difficulty: str, timed: bool, name: str = "") -> Json:
        found = find_game(game)
        real_time = stage_of(found).real_time
        chosen = found.options(**options | ({real_time: timed} if real_time else {}))
        names = names_for(name, chosen.players, Voice(self.lang))
        self._last = Playing(Table(found, chosen, names=names), self.lang, self.clock)
        return self.playing.take_up(difficulty, timed, options)

    def resume(
        self,
        record: str,
        difficulty: str,
        timed: bool,
        options: Json | None = None,
        held: str | None = None,
    ) -> Json:
        """A game that we still have goes on as it was, with its clock and any held move."""
        if self._last and self._last.record == record:
            return self._last.take_up(difficulty, timed, options or {})
        table = Table.from_records(named(each, Voice(self.lang)) for each in records.loads(record))
        if held:
            with suppress(CardRulesError):  # another release's page has played on since
                table = table.play(YOU, held)
        self._last = Playing(table, self.lang, self.clock)
        return self.playing.take_up(difficulty, timed, options or {})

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
        say = Voice(self.lang, you=YOU)
        return self._watch([Watching(each, say) for each in self.playing.room.table.records])

    def _watch(self, games: list[Watching]) -> Json:
        self.opened = games
        return {"games": [each.contents() for each in games]}

    def seek(self, number: int, stop: int, seat: int | None) -> Json:
        return self.opened[number].seek(stop, seat)

    def review(self, number: int, seat: int) -> Json:
        return self.opened[number].review(seat)
