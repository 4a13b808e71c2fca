"""Frames, sentences and a game's assets as JSON, which the table element draws.

The element knows no game. Its `types.js` gives the shapes.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from cardrules._core.caching import by_identity
from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.scene import HIDDEN, UNKNOWN, Group, Row, Tile
from cardrules._drawing.svg import CARD_HEIGHT, CARD_WIDTH, face
from cardrules._narration.games import words_of
from cardrules._narration.games._words import Sentence
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Frame


@cache
def assets(game: AnyGame, lang: str) -> Json:
    """Give what stays the same all through a game: its help, and a picture of each card."""
    say = Voice(lang)
    art = game.layout.art
    box = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
    captions = {name: say(word) for name, word in game.layout.names.items()}
    cards = {name: face(Tile(name, captions.get(name, ""), ""), art) for name in (*art, HIDDEN)}
    return {
        "game": game.name,
        "title": say(game.title),
        "credit": say(words_of(game).credit),
        "primer": say(words_of(game).primer),
        "terms": [
            {"name": say(name), "meaning": say(meaning), "clause": clause}
            for name, meaning, clause in stage_of(game).terms
        ],
        "refusals": {clause: say(why) for clause, why in stage_of(game).refusals.items()},
        "cards": {name: _svg(box, shapes) for name, shapes in cards.items()},
        "tokens": {name: _svg("0 0 100 100", shapes) for name, (_, shapes) in art.items()},
    }


def _svg(box: str, shapes: str) -> str:
    return f'<svg viewBox="{box}" aria-hidden="true">{shapes}</svg>'


def frame_json(game: AnyGame, frame: Frame, say: Voice, all_seeing: bool = False) -> Json:
    """Describe one picture of the table, with the sentences and movements that lead to it.

    `all_seeing` keeps places for every card that a replay will show, even before it is dealt.
    """
    scene = game.layout.scene(frame.view, say, for_element=True, all_seeing=all_seeing)
    side = "theirs"
    rows = []
    for row in scene.rows:
        if row.seat is None:
            side = "middle"
        elif side == "middle":  # the rows run from the far side to our own
            side = "ours"
        rows.append(_row_json(row, side, frame, say))
    story = story_json(game, [frame.events], say)
    if frame.aside:
        story.append(sentence_json(Sentence(frame.aside)))
    movements = [each for event in frame.events for each in game.layout.movements(event)]
    return {
        "headline": scene.headline,
        "rows": rows,
        "story": story,
        "movements": [list(each) for each in movements],
        "tags": dict(frame.tags),
        "seconds": frame.seconds,
        "steady": stage_of(game).is_steady(frame.view),
    }


def _row_json(row: Row, side: str, frame: Frame, say: Voice) -> Json:
    """Describe a seat's row, or one in the middle. `side` is "theirs", "middle" or "ours"."""
    write_group = _group_writer(say.lang)
    return {
        "seat": row.seat,
        "name": row.title if row.seat is None else say.subject(row.seat),
        "notes": list(row.notes),
        "asked": row.seat in frame.view.turn.seats,
        "tokens": next(map(_tokens_json, row.token_groups), None),
        "side": side,
        "callout": "" if row.seat is None else dict(frame.callouts).get(row.seat, ""),
        "groups": [write_group(group) for group in row.groups if not group.tokens],
    }


def _tokens_json(group: Group) -> Json:
    return {"spoken": group.tally(), "faces": [str(tile.face) for tile in group.tiles]}


@cache
def _group_writer(lang: str) -> Callable[[Group], Json]:
    """Make `_group_json` with a cache. A layout gives the same group until its cards change."""
    return by_identity(partial(_group_json, say=Voice(lang)))


def _group_json(group: Group, say: Voice) -> Json:
    """Describe a group of places, with the card in each, or `None` where it is empty."""
    cards = {tile.place: _card_json(tile, say) for tile in group.tiles}
    return {
        "title": group.title,
        "places": list(group.places),
        "inUse": group.in_use,
        "spotlight": list(group.spotlight) if group.spotlight else None,
        "labels": list(group.labels),
        "cards": [cards.get(place) for place in group.places],
    }


def _card_json(tile: Tile, say: Voice) -> Json:
    word = say("unseen") if tile.word == UNKNOWN else tile.word
    card: Json = {"face": str(tile.face), "word": word}
    if tile.note:
        card["note"] = tile.note
    if tile.marked:
        card["marked"] = True
    return card


def story_json(game: AnyGame, log: Iterable[Sequence[Event]], say: Voice) -> list[Json]:
    """Tell the events of each step, as lines of the element's log."""
    words = words_of(game)
    return [sentence_json(each) for step in log for each in words.element_log(step, say)]


def sentence_json(sentence: Sentence) -> Json:
    """Describe one line of the element's log."""
    return sentence._asdict() | {"cards": [str(card) for card in sentence.cards]}
