"""What a room tells a client, as types and as JSON Schema.

The table element lists the keys that it reads in its `types.js`.
"""

from itertools import takewhile
from types import ModuleType
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict, cast

from cardrules._core.errors import CardRulesError, message_of
from cardrules._core.game import Game
from cardrules._core.json_writing import Json, to_json
from cardrules._core.language import Voice
from cardrules._core.text import well_formed
from cardrules._games import find_game
from cardrules._json.schemas import SchemaRef, extended_schema
from cardrules._narration.games import words_of
from cardrules._narration.narrator import Narrator
from cardrules._table.history import backwards, games
from cardrules._table.logs import log_since
from cardrules._table.table import Table, history_of
from cardrules.records._matches import seat_in
from cardrules.rooms._people import People
from cardrules.rooms._played_for import PlayedBy, PlayedFor, played_by, told_steps

MOST_STEPS = 400  # in one piece of news, so that it stays far below 1 MiB
StepText = Annotated[str, SchemaRef("Action")]


class Move(TypedDict):
    """A legal move, and what it is about."""

    step: StepText  #: To send back as it is.
    verb: str
    #: The places to tap, such as `field.3`, `hands.0.2` or `seat.1`. With none, it is a button.
    about: list[str]
    label: NotRequired[str]  #: With `lang`.


class Sitter(TypedDict):
    """Whoever has a seat."""

    name: str | None
    bot: bool  #: Whether the seat has no person.
    present: bool
    away: bool  #: Whether a bot keeps the seat for its person.
    ready: bool  #: For the next game.


class News(TypedDict):
    """All that one seat is to be sent."""

    moment: int  #: Send it back as `at`, and as `since`.
    more: bool  #: Whether `log` stops short of the present. If so, ask again from `moment`.
    log: list[list[Annotated[Json, SchemaRef("Event")]]]  #: The events of each step after `since`.
    #: For each step of `log`: who played it for a person, or `None` if nobody did.
    played_by: list[PlayedBy | None]
    view: Annotated[Json, SchemaRef("View")]
    legal: list[StepText]
    moves: list[Move]  #: The same as `legal`, each with what it is about.
    held: StepText | None
    left: float | None  #: The seconds to answer, or `None` if there is no limit.
    paused: bool  #: Whether the clock has stopped, since nobody is there.
    seats: list[Sitter]
    standings: list[Annotated[Json, SchemaRef("Standing")]]
    story: NotRequired[list[str]]  #: With `lang`: the log in sentences.
    prompt: NotRequired[str]  #: With `lang`.
    board: NotRequired[str]  #: With `board`: the view as lines of text.
    picture: NotRequired[str]  #: With `picture`: the view as SVG.
    #: With `stage`: what the table element draws. Its insides may change with any release.
    stage: NotRequired[Json]


class Refusal(TypedDict):
    """Why a message was refused."""

    error: str  #: In the reader's language, with the players' names.
    type: str  #: The name of the error's class.
    clause: str | None
    step: NotRequired[str]  #: The one that was refused.
    late: NotRequired[bool]  #: Whether the game had moved on since the sender last heard.
    early: NotRequired[bool]  #: Whether to send it again once the seat has no step `held`.


def game_news(
    table: Table,
    played_for: PlayedFor,
    seat: int | None,
    since: int,
    lang: str | None,
    board: bool,
    picture: bool,
) -> Json:
    """Make the part of a seat's news that tells of the game itself.

    `since`, `lang`, `board` and `picture` are as for `Room.news`. News that stops short of the
    present offers no moves.
    """
    game = find_game(table.game)
    view = table.view(seat)
    moment = min(table.moment, since + MOST_STEPS)
    log = log_since(history_of(table), seat, since, moment)
    more = moment < table.moment
    legal = () if seat is None or more else table.legal_actions(seat)
    steps = to_json(legal)
    places = game.layout.places_of(view, legal)
    moves = [
        {"step": step, "verb": move.verb, "about": about}
        for step, move, about in zip(steps, legal, places, strict=True)
    ]
    news = {
        "moment": moment,
        "more": more,
        "log": to_json(log),
        "played_by": [played_by(played_for, at) for at in range(since + 1, moment + 1)],
        "view": to_json(view),
        "legal": steps,
        "moves": moves,
        "held": None if seat is None else to_json(table.held(seat)),
    }
    if lang is None and not (board or picture):
        return news
    narrator = Narrator(game, "en" if lang is None else lang, names=table.names, you=seat)
    if board:
        news["board"] = narrator.text(view)
    if picture:
        news["picture"] = narrator.svg(view)
    if lang is not None:
        news["story"] = _story(table, played_for, seat, since, moment, lang)
        news["prompt"] = narrator.prompt(view)
        for described, move in zip(moves, legal, strict=True):
            described["label"] = narrator.action(move)
    return news


def _story(
    table: Table, played_for: PlayedFor, seat: int | None, since: int, until: int, lang: str
) -> list[str]:
    """Tell the steps between two moments in sentences. Each game is told with its own seating."""
    node = history_of(table)
    words = words_of(node.opening.game)
    story: list[str] = []
    ends_of_games = [*takewhile(lambda end: end.moment > since, games(node))]  # the newest first
    for end in reversed(ends_of_games):
        if end.opening.moment >= until:
            break
        header = end.opening.header
        say = Voice(lang, header.names, seat_in(header, node.opening.header, seat))
        last = next(each for each in backwards(end) if each.moment <= until)
        for step in told_steps(last, played_for, say.you, since):
            for at, event in enumerate(step.events):
                if at in step.played_by:
                    story.append(step.note(at, say, with_sentence=True))
                elif not words.is_minor(event):
                    story.append(words.event(event, say))
    return story


def refusal_of(error: CardRulesError, say: Voice) -> Refusal:
    """Put an error into what is sent to a client, in the reader's language."""
    return cast(Refusal, to_json(error) | {"error": say(message_of(error))})


class Company(NamedTuple):
    """All that news tells of the people."""

    sitters: list[Sitter]
    is_empty: bool


def company(table: Table, people: People) -> Company:
    """Gather what news tells of the people at a table."""
    return Company(_sitters(table, people), people.is_empty(table.options.players))


def _sitters(table: Table, people: People) -> list[Sitter]:
    names = table.names or (None,) * table.options.players
    return [
        {
            "name": name and well_formed(name),
            "bot": seat in people.bots,
            "present": seat not in people.absent,
            "away": seat not in people.bots and people.is_kept_by_a_bot(seat),
            "ready": seat in people.ready,
        }
        for seat, name in enumerate(names)
    ]


class StepMessage(TypedDict):
    """A move."""

    step: str  #: Its text, or its label.
    at: int  #: The `moment` of the news that it answers.


class ForfeitMessage(TypedDict):
    """End this game for everyone, with the sender last."""

    forfeit: Literal[True]
    at: NotRequired[int]


class NextMessage(TypedDict):
    """The sender is ready for the next game."""

    next: Literal[True]
    at: NotRequired[int]


class AwayMessage(TypedDict):
    """A bot is to keep the sender's seat, or to give it back."""

    away: bool


def json_schema(game: Game | ModuleType | str) -> Json:
    """Make the game's JSON Schema, with `News` and `Message` too. A refusal is its `Error`."""
    messages = (StepMessage, ForfeitMessage, NextMessage, AwayMessage)
    schema = extended_schema(game, News, *messages)
    schema["$defs"]["Message"] = {"oneOf": [{"$ref": f"#/$defs/{m.__name__}"} for m in messages]}
    return schema
