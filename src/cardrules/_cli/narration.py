"""Printing a game as a story: its introduction, its events as sentences, and its table."""

from collections.abc import Iterable, Sequence

from cardrules._cli.console import heading, show
from cardrules._core.card_game import AnyGame
from cardrules._core.language import Voice
from cardrules._core.text import paragraph
from cardrules._core.values import Event, State, View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._narration.narrator import Narrator
from cardrules.records import Record
from cardrules.records._record import comments_by_step


def introduce(game: AnyGame, lang: str) -> None:
    """Print a game's title, its credit, and its rules in brief."""
    words = words_of(game)
    say = Voice(lang)
    heading(say(game.title))
    print(paragraph(say(words.credit)), "", paragraph(say(words.primer)), "", sep="\n")


def title_of(match: Sequence[Record], number: int, say: Voice) -> str:
    """The heading for one game of a match, with its number if there are several."""
    title = say(find_game(match[number].game).title)
    if len(match) == 1:
        return title
    return title + say(", game {number}", number=number + 1)


def tell(narrator: Narrator, events: Iterable[Event]) -> None:
    """Print these events as sentences."""
    for sentence in narrator.story(events):
        print(paragraph(sentence, "", "  "))


def shown_view(game: AnyGame, state: State, seat: int | None, reveals: bool) -> View:
    """The view to show: of every card if `reveals`, or else the seat's or an onlooker's."""
    view: View = game.reveal(state) if reveals else game.view(state, seat)
    return view


def narrate(
    record: Record,
    lang: str,
    seat: int | None,
    *,
    as_you: bool = False,
    reveals: bool = False,
    comments: bool = False,
) -> None:
    """Print a recorded game as a seat or an onlooker lived it, with the table between rounds.

    `as_you` calls the seat "you". `reveals` shows every card. `comments` prints the record's
    comments, which may tell secrets too.
    """
    game = find_game(record.game)
    state = record.game.start(record.options)
    narrator = Narrator(game, lang, names=record.names, you=seat if as_you else None)
    pausing_types = words_of(game).pauses_at  # the table is shown after an event of these types
    remarks = comments_by_step(record) if comments else {}

    _print_comments(remarks.get(0, []))  # those before the first step
    is_pause = False
    for number, step in enumerate(record.replay(), 1):
        state = step.state
        events = step.events(seat)
        tell(narrator, events)
        _print_comments(remarks.get(number, []))
        is_pause = any(isinstance(event, pausing_types) for event in events)
        if is_pause:
            show(narrator.text(shown_view(game, state, seat, reveals)))
    if not is_pause:  # the last table has yet to be shown
        show(narrator.text(shown_view(game, state, seat, reveals)))


def _print_comments(comments: list[str]) -> None:
    for comment in comments:
        print(paragraph(comment, "# "))
