"""Telling a whole game, for the commands that only watch one."""

from collections.abc import Sequence

from cardrules._cli.console import heading, show, tell
from cardrules._core.card_game import AnyGame
from cardrules._core.language import Voice
from cardrules._core.text import paragraph
from cardrules._core.values import Event
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._narration.narrator import Narrator
from cardrules.records import Record
from cardrules.records._record import comments_by_step


def introduce(game: AnyGame, lang: str) -> None:
    words = words_of(game)
    say = Voice(lang)
    heading(say(game.title))
    print(paragraph(say(words.credit)), "", paragraph(say(words.primer)), "", sep="\n")


def title_of(match: Sequence[Record], number: int, say: Voice) -> str:
    title = say(find_game(match[number].game).title)
    if len(match) == 1:
        return title
    return title + say(", game {number}", number=number + 1)


def narrate(
    record: Record,
    lang: str,
    seat: int | None,
    *,
    as_you: bool = False,
    reveals: bool = False,
    comments: bool = False,
) -> None:
    """As a seat or an onlooker lived it. `reveals` shows every card between the rounds.
    A whole record's comments may tell secrets too.
    """
    game = find_game(record.game)
    state = record.game.start(record.options)
    narrator = Narrator(game, lang, names=record.names, you=seat if as_you else None)
    words = words_of(game)

    events: tuple[Event, ...] = ()
    remarks = comments_by_step(record) if comments else {}
    _remark(remarks.get(0, []))
    for number, step in enumerate(record.replay(), 1):
        state = step.state
        events = step.events(seat)
        tell(narrator, events)
        _remark(remarks.get(number, []))
        if any(isinstance(event, words.pauses_at) for event in events):
            show(narrator.text(game.reveal(state) if reveals else game.view(state, seat)))
    if not any(isinstance(event, words.pauses_at) for event in events):
        show(narrator.text(game.reveal(state) if reveals else game.view(state, seat)))


def _remark(comments: list[str]) -> None:
    for comment in comments:
        print(paragraph(comment, "# "))
