"""`Narrator`, the public way to put a game into sentences and pictures."""

from collections.abc import Iterable, Sequence
from types import ModuleType

from cardrules._core.actions import Action
from cardrules._core.checks import one_of, seat_names, within
from cardrules._core.errors import CardRulesError, UsageError, message_of, quoted
from cardrules._core.game import Game
from cardrules._core.language import LANGUAGES, Voice
from cardrules._core.values import Event, View
from cardrules._games import find_game
from cardrules._narration.games import words_of


class Narrator:
    """Tells a game in English (`"en"`) or Japanese (`"ja"`).

    `names` names the seats, and the seat `you` is spoken to directly. Sentences are plain text,
    safe for a terminal: escape them before you put them in HTML. Their wording may improve from
    one release to the next, so do not parse them.
    """

    def __init__(
        self,
        game: Game | ModuleType | str,
        lang: str = "en",
        *,
        names: Sequence[str] = (),
        you: int | None = None,
    ) -> None:
        self._game = find_game(game)
        you = you if you is None else within("you", you, 0)
        self._say = Voice(one_of("language", lang, LANGUAGES), seat_names(names), you)

    def event(self, event: Event) -> str:
        """One event as a sentence."""
        self._check(event, *self._game.event_types, kind="Event")
        return words_of(self._game).event(event, self._say)

    def story(self, events: Iterable[Event]) -> list[str]:
        """A sentence for each event that is worth telling."""
        if not isinstance(events, Iterable):
            raise UsageError(f"Expected events, not {quoted(events)}.")
        is_minor = words_of(self._game).is_minor
        return [self.event(event) for event in events if not is_minor(event)]

    def action(self, action: Action) -> str:
        """A label for a button or a menu."""
        self._check(action, *self._game.rules.notation.steps, kind="Action")
        return words_of(self._game).action(action, self._say)

    def prompt(self, view: View) -> str:
        """What the viewer is being asked, or else whom the game is waiting for."""
        self._check(view, self._game.view_type)
        say, turn = self._say, view.turn
        if turn.asks is None:
            return say("The game is over.")
        if view.seat in turn.seats:
            return say(words_of(self._game).prompts[turn.asks])
        whom = say.join(map(say.who, turn.seats)) if turn.seats else say("chance")
        return say("Waiting for {whom}.", whom=whom)

    def refusal(self, error: CardRulesError) -> str:
        """Why a step was refused or could not be read, or what is wrong with a record."""
        self._check(error, CardRulesError, kind="IllegalAction")
        return self._say(message_of(error))

    def text(self, view: View) -> str:
        """The table as lines of text. Other seats' fans run as they look from across it."""
        self._check(view, self._game.view_type)
        return self._game.layout.text(view, self._say)

    def svg(self, view: View) -> str:
        """The table as a picture, safe to put in a web page as it is."""
        self._check(view, self._game.view_type)
        return self._game.layout.svg(view, self._say)

    def _check(self, value: object, *ours: type, kind: str = "View") -> None:
        """Refuse a value that is of none of the classes `ours`. The error calls them `kind`."""
        if not isinstance(value, ours):
            raise UsageError(f"Expected {self._game.name}'s {kind}, not {quoted(value)}.")
