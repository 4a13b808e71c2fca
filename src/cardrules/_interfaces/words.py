"""What a game hands over so that it can be told in English and in Japanese."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.errors import IllegalAction, both, japanese
from cardrules._core.text import inert
from cardrules._core.values import Event

LANGUAGES = ("en", "ja")
Phrase = tuple[str, str]  # in English and in Japanese


_SHARED_REFUSALS = {
    "turn.over": "ゲームはもう終わっています。",
    "turn.interrupted": "早い者勝ちは中断しています。再開してから、もう一度答えてください。",
    "turn.not-yours": "いまはあなたの番ではありません。",
    "turn.wrong-step": "いま求められているのは、その手ではありません。",
    "position.first-step": "局面を並べられるのは、ゲームの最初だけです。",
    "end.forfeit": "その席はありません。",
    "chance.possible": "その抽選結果はありえません。",
}


@frozen
class Voice:
    """Chooses the language, and names the seats."""

    lang: str = "en"
    names: tuple[str, ...] = ()
    you: int | None = None

    def __call__(self, english: str, in_japanese: str) -> str:
        return in_japanese if self.lang == "ja" else english

    def message(self, message: object) -> str:
        """An error, or a message made by `both`."""
        return self(str(message), japanese(message))

    def who(self, seat: int, *, opening: bool = False) -> str:
        if seat != self.you and seat < len(self.names):
            return inert(self.names[seat])
        name = self("you", "あなた") if seat == self.you else self(f"seat {seat}", f"席{seat}")
        return name.capitalize() if opening else name

    def subject(self, seat: int) -> str:
        return self.who(seat, opening=True)

    def whose(self, seat: int) -> str:
        return self("your" if seat == self.you else f"{self.who(seat)}'s", f"{self.who(seat)}の")

    def title(self, seat: int) -> str:
        """A name with its seat's number, which steps need."""
        if seat == self.you or seat < len(self.names):
            return self.subject(seat) + self(f" (seat {seat})", f"（席{seat}）")
        return self.subject(seat)

    def join(self, items: Iterable[object]) -> str:
        *others, last = map(str, items)
        if not others:
            return last
        return self(f"{', '.join(others)} and {last}", f"{'、'.join(others)}と{last}")


@frozen
class Words:
    title: Phrase
    credit: Phrase
    #: Enough of the rules to follow a game.
    primer: Phrase
    options: Mapping[str, Phrase]
    #: What a seat is being asked, by the turn's `asks`.
    prompts: Mapping[str, Phrase]
    #: In Japanese, by clause. A refusal carries its own English.
    refusals: Mapping[str, str]
    card: Callable[[str, Voice], str]
    event: Callable[[Event, Voice], str]
    action: Callable[[Action, Voice], str]
    #: The events after which a story does well to show the table.
    pauses_at: tuple[type, ...]
    #: Whether a story reads better without this event.
    is_minor: Callable[[Event], bool]

    def refusal(self, error: IllegalAction) -> str:
        """Its reason, in both languages."""
        known = {**_SHARED_REFUSALS, **self.refusals}
        return both(error.reason, known.get(error.clause) or japanese(error.reason))
