"""`Page`, which answers each request that the Play page's JavaScript makes."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from cardrules import records
from cardrules._core.checks import one_of
from cardrules._core.errors import CardRulesError, UsageError, cited
from cardrules._core.json_writing import Json
from cardrules._core.language import Message, Voice
from cardrules._games import find_game
from cardrules._play_page.match import YOU, MatchAgainstBots, names_for, renamed, with_default_names
from cardrules._play_page.viewer import RecordViewer
from cardrules._table import Table
from cardrules.records._reading import read
from cardrules.records._record import NotText
from cardrules.rooms._menu import menu
from cardrules.rooms.games import stage_of

_OF_A_MATCH: dict[str, Callable[..., Json]] = {
    "watch": MatchAgainstBots.watch,
    "receive": MatchAgainstBots.receive,
    "tick": MatchAgainstBots.tick,
    "skip": MatchAgainstBots.skip,
    "hint": MatchAgainstBots.hint,
}


class Page:
    """The state of one Play page: the match that is being played, and the records that are open."""

    def __init__(self, lang: str, clock: Callable[[], float] = monotonic) -> None:
        self.lang = lang
        self.clock = clock
        self._match: MatchAgainstBots | None = None
        self.opened: list[RecordViewer] = []

    def __call__(self, text: str) -> str:
        """Answer a request in JSON. Its `op` names a method, and its other keys are arguments."""
        request = json.loads(text)
        try:
            reply = self._method(request.pop("op"))(**request)
        except CardRulesError as error:
            reply = {"error": Voice(self.lang)(cited(error))}
        return json.dumps(reply)

    def _method(self, op: str) -> Callable[..., object]:
        """Find the method that a request names: the page's own, or its match's."""
        of_the_page: dict[str, Callable[..., object]] = {
            "menu": self.menu,
            "new": self.new,
            "resume": self.resume,
            "open": self.open,
            "open_mine": self.open_mine,
            "seek": self.seek,
            "review": self.review,
        }
        if one_of("request", op, (*of_the_page, *_OF_A_MATCH)) in of_the_page:
            return of_the_page[op]
        return partial(_OF_A_MATCH[op], self.match)

    @property
    def match(self) -> MatchAgainstBots:
        if self._match is None:
            raise UsageError("No game has begun.")
        return self._match

    def menu(self) -> list[Json]:
        """Describe each game and its options."""
        return menu(self.lang)

    def new(self, game: str, options: Json, difficulty: str, timed: bool, name: str = "") -> Json:
        """Begin a match against bots. `name` is the person's, and `timed` puts races on a clock."""
        found = find_game(game)
        real_time = stage_of(found).real_time  # the name of its option for timed races, if any
        timing = {real_time: timed} if real_time else {}
        chosen = found.options(**options | timing)
        names = names_for(name, chosen.players, Voice(self.lang))
        self._match = MatchAgainstBots(Table(found, chosen, names=names), self.lang, self.clock)
        return self.match.carry_on(difficulty, timed, options)

    def resume(
        self,
        record: str,
        difficulty: str,
        timed: bool,
        options: Json | None = None,
        held: str | None = None,
        race: Json | None = None,
        name: str | None = None,
    ) -> Json:
        """Go on with the match that was saved as `record`.

        `held` is the person's answer to a stopped race, and `race` says how far a timed one has
        run. Both are saved beside the record. `name` is a new one for the person, in every game of
        the match. The other arguments are as for `carry_on`.
        """
        if self._match and self._match.record == record and name is None:
            return self._match.carry_on(difficulty, timed, options or {})
        say = Voice(self.lang)
        match = [with_default_names(each, say) for each in records.loads(record)]
        if name is not None:
            match = [renamed(each, name, say) for each in match]
        table = Table.from_records(match)
        if held:
            with suppress(CardRulesError):  # it is stale if another release has played on since
                table = table.play(YOU, held)
        self._match = MatchAgainstBots(table, self.lang, self.clock, race)
        return self.match.carry_on(difficulty, timed, options or {})

    def open(self, name: str, data: str, encoding: str = "UTF-8") -> Json:
        """Open a file of records in the viewer. `data` is its bytes, in base64."""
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
        return self._opened([RecordViewer(each, Voice(self.lang)) for each in match])

    def open_mine(self) -> Json:
        """Open the match that is being played in the viewer."""
        say = Voice(self.lang, you=YOU)
        return self._opened([RecordViewer(each, say) for each in self.match.room.table.records])

    def _opened(self, games: list[RecordViewer]) -> Json:
        self.opened = games
        return {"games": [each.contents() for each in games]}

    def seek(self, number: int, stop: int, seat: int | None) -> Json:
        """Draw one stop of an opened game, as a seat saw it."""
        return self.opened[number].seek(stop, seat)

    def review(self, number: int, seat: int) -> Json:
        """Review a seat's choices in an opened game."""
        return self.opened[number].review(seat)
