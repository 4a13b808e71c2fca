"""A view and its events, as JSON that the page can draw without knowing the game."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardrules._core.values import Event, View
from cardrules._core.wire import to_json
from cardrules._parts.scene import Art, Group, Tile
from cardrules._parts.scene_svg import CARD_HEIGHT, CARD_WIDTH, face
from cardrules._parts.whole_game import AnyGame
from cardrules._parts.words import Voice

Json = dict[str, Any]
_MOST_SHOWN_IN_A_LINE = 4


def table(game: AnyGame, view: View, say: Voice) -> Json:
    pictures = game.pictures
    scene = pictures.scene(view, say)
    rows = [
        {
            "title": row.title,
            "notes": row.notes,
            "side": "middle" if row.seat is None else "ours" if row.seat == view.seat else "theirs",
            "asked": row.seat in view.turn.seats,
            "groups": [_group(group, row.title, pictures.art, say) for group in row.groups],
        }
        for row in scene.rows
    ]
    return {"headline": scene.headline, "rows": rows}


def _group(group: Group, owner: str, art: Art, say: Voice) -> Json:
    def tile(each: Tile) -> Json:
        word = say("unseen", "見えないカード") if each.word == "?" else each.word
        return {
            "place": each.place,
            "svg": _token(each, art) if group.tokens else _card(each, art),
            "label": f"{each.label} {each.note}".strip(),
            "spoken": ", ".join(filter(None, (owner, group.title, each.label, word, each.note))),
            "marked": each.marked,
            "pick": each.pick,
        }

    count = sum(bool(each.word) for each in group.tiles)
    return {
        "title": f"{group.title}: {count}" if group.tokens else group.title,
        "tokens": group.tokens,
        "tiles": [tile(each) for each in group.tiles],
    }


def _card(tile: Tile, art: Art) -> str:
    box = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
    return f'<svg viewBox="{box}" aria-hidden="true">{face(tile, art)}</svg>'


def _token(tile: Tile, art: Art) -> str:
    return f'<svg viewBox="0 0 100 100" aria-hidden="true">{art[tile.face][1]}</svg>'


def story(game: AnyGame, events: Iterable[Event], say: Voice) -> list[Json]:
    """Each sentence, with small pictures of the cards that it names."""
    words, pictures, lines = game.words, game.pictures, []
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
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _words_in(part)


def movements(game: AnyGame, events: Iterable[Event]) -> list[tuple[str, str]]:
    return [each for event in events for each in game.pictures.movements(event)]
