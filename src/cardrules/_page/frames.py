"""Beats, as JSON that the page can draw without knowing the game. `types.js` gives their shapes."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import evolve

from cardrules._core.language import Voice
from cardrules._core.step import Step
from cardrules._core.values import Event, State, View
from cardrules._core.wire import to_json
from cardrules._drawing.scene import Art, Row, Tile
from cardrules._drawing.svg import CARD_HEIGHT, CARD_WIDTH, face
from cardrules._interfaces.stage import Beat
from cardrules._interfaces.whole_game import AnyGame

Json = dict[str, Any]
#: What a click on a place would be, if anything.
Picking = Callable[[View, str], Json | None]
Tiles = dict[str, deque[Tile]]  # by place, each side that is shown
_MOST_SHOWN_IN_A_LINE = 4


def beats_of(
    game: AnyGame, before: State, step: Step[State], seat: int | None, say: Voice
) -> list[Beat]:
    views = game.seen_by(before, seat), game.seen_by(step.state, seat)
    return [*game.stage.beats(views[0], step.events(seat), views[1], say)]


def opened(game: AnyGame, beat: Beat, state: State) -> Beat:
    """A game's last beat may show every card."""
    is_open = game.stage.ends_open and beat.view.outcome
    return evolve(beat, view=game.reveal(state)) if is_open else beat


def drawn(game: AnyGame, beat: Beat, say: Voice, pick: Picking = lambda *_: None) -> Json:
    view = beat.view
    faces = dict[str, str]()
    scene = game.pictures.scene(view, say)
    side = "theirs"
    rows = []
    tiles: Tiles = defaultdict(deque)
    for tile in (tile for row in scene.rows for group in row.groups for tile in group.tiles):
        tiles[tile.place].append(tile)
    for row in scene.rows:
        if row.seat is None:
            side = "middle"
        elif side == "middle":  # the rows run from the far side to our own
            side = "ours"
        callout = "" if row.seat is None else dict(beat.callouts).get(row.seat, "")
        rows.append(_row(game, view, row, tiles, say, pick) | {"side": side, "callout": callout})
        for group in row.groups:
            draw = _token if group.tokens else _card
            faces |= {tile.face: draw(tile, game.pictures.art) for tile in group.tiles}
    told = story(game, beat.events, say)
    if beat.aside:
        told.append(line(beat.aside))
    return {
        "headline": scene.headline,
        "rows": rows,
        "faces": faces,
        "story": told,
        "movements": [each for event in beat.events for each in game.pictures.movements(event)],
        "seconds": beat.seconds,
        "offer": None,
    }


def _row(game: AnyGame, view: View, row: Row, tiles: Tiles, say: Voice, pick: Picking) -> Json:
    name = row.title if row.seat is None else say.subject(row.seat)

    def card(title: str, place: str) -> Json | None:
        if not tiles[place]:
            return None
        tile = tiles[place].popleft()
        word = say("unseen") if tile.word == "?" else tile.word
        return {
            "face": tile.face,
            "label": tile.label,
            "note": tile.note,
            "spoken": ", ".join(filter(None, (name, title, tile.label, word, tile.note))),
            "marked": tile.marked,
            "pick": pick(view, place),
        }

    groups = [
        {
            "title": title,
            "spotlight": spotlight,
            "slots": [{"place": place, "card": card(title, place)} for place in places],
        }
        for title, places, spotlight in game.stage.slots(view, row.seat, say)
    ]
    tokens = next((group for group in row.groups if group.tokens), None)
    return {
        "seat": row.seat,
        "name": name,
        "notes": row.notes,
        "asked": row.seat in view.turn.seats,
        "pick": None if row.seat is None else pick(view, f"seat.{row.seat}"),
        "groups": groups,
        "tokens": tokens
        and {
            "spoken": f"{tokens.title}: {sum(bool(each.word) for each in tokens.tiles)}",
            "faces": [each.face for each in tokens.tiles],
        },
    }


def _card(tile: Tile, art: Art) -> str:
    box = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
    return f'<svg viewBox="{box}" aria-hidden="true">{face(tile, art)}</svg>'


def _token(tile: Tile, art: Art) -> str:
    return f'<svg viewBox="0 0 100 100" aria-hidden="true">{art[tile.face][1]}</svg>'


def line(text: str) -> Json:
    return {"text": text, "cards": [], "opens": False}


def story(game: AnyGame, events: Iterable[Event], say: Voice) -> list[Json]:
    """Each sentence, with small pictures of the cards that it names."""
    words = game.words
    pictures = game.pictures
    lines = []
    for event in (each for each in events if not words.is_minor(each)):
        named = [word for word in _words_in(to_json(event)) if word in pictures.art]
        shown = named if len(named) <= _MOST_SHOWN_IN_A_LINE and event.type != "declined" else []
        lines.append(
            {
                "text": words.event(event, say),
                "cards": [_token(Tile(each, "", ""), pictures.art) for each in shown],
                "opens": isinstance(event, words.pauses_at),
            }
        )
    return lines


def _words_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _words_in(list(data.values()))
    elif isinstance(data, list):
        for part in data:
            yield from _words_in(part)
