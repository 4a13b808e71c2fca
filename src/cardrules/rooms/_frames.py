"""Beats, as JSON that the table element draws without knowing the game.

Its `types.js` gives their shapes.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from cardrules._core.card_game import AnyGame
from cardrules._core.language import Voice
from cardrules._core.values import Event, View
from cardrules._drawing.scene import HIDDEN, Row, Tile
from cardrules._drawing.svg import CARD_HEIGHT, CARD_WIDTH, face
from cardrules._narration.games import words_of
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Beat, Line, Slots

Json = dict[str, Any]
Tiles = dict[str, deque[Tile]]  # by place, each side that is shown


@cache
def kit(game: AnyGame, lang: str) -> Json:
    """What stays the same all through a game."""
    say = Voice(lang)
    art = game.layout.art
    box = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
    cards = {name: face(Tile(name, game.layout.caption(name, say), ""), art) for name in art}
    cards[HIDDEN] = face(Tile(HIDDEN, "", ""), art)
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


def drawn(game: AnyGame, beat: Beat, say: Voice, all_seeing: bool = False) -> Json:
    view = beat.view
    scene = game.layout.scene(view, say)
    tiles: Tiles = defaultdict(deque)
    for tile in (tile for row in scene.rows for group in row.groups for tile in group.tiles):
        tiles[tile.place].append(tile)
    side = "theirs"
    rows = []
    for row in scene.rows:
        if row.seat is None:
            side = "middle"
        elif side == "middle":  # the rows run from the far side to our own
            side = "ours"
        runs = stage_of(game).slots(view, row.seat, all_seeing, say)
        callout = "" if row.seat is None else dict(beat.callouts).get(row.seat, "")
        groups = [_group(run, tiles, say) for run in runs]
        rows.append(_row(view, row, say) | {"side": side, "callout": callout, "groups": groups})
    told = story(game, [beat.events], say)
    if beat.aside:
        told.append(Line(beat.aside)._asdict())
    return {
        "headline": scene.headline,
        "rows": rows,
        "story": told,
        "movements": [[*each] for event in beat.events for each in game.layout.movements(event)],
        "tags": dict(beat.tags),
        "seconds": beat.seconds,
        "steady": stage_of(game).is_steady(view),
    }


def _row(view: View, row: Row, say: Voice) -> Json:
    tokens = next((group for group in row.groups if group.tokens), None)
    return {
        "seat": row.seat,
        "name": row.title if row.seat is None else say.subject(row.seat),
        "notes": list(row.notes),
        "asked": row.seat in view.turn.seats,
        "tokens": tokens
        and {
            "spoken": f"{tokens.title}: {sum(bool(each.word) for each in tokens.tiles)}",
            "faces": [str(each.face) for each in tokens.tiles],
        },
    }


def _group(run: Slots, tiles: Tiles, say: Voice) -> Json:
    return {
        "title": run.title,
        "places": list(run.places),
        "inUse": run.in_use,
        "spotlight": run.spotlight and list(run.spotlight),
        "labels": list(run.labels),
        "cards": [_card(tiles[at].popleft(), say) if tiles[at] else None for at in run.places],
    }


def _card(tile: Tile, say: Voice) -> Json:
    card: Json = {"face": str(tile.face), "word": say("unseen") if tile.word == "?" else tile.word}
    if tile.note:
        card["note"] = tile.note
    if tile.marked:
        card["marked"] = True
    return card


def story(game: AnyGame, log: Iterable[Sequence[Event]], say: Voice) -> list[Json]:
    """The lines for each step's events."""
    return [
        line._asdict() | {"cards": [str(card) for card in line.cards]}
        for events in log
        for line in stage_of(game).tell(events, say)
    ]
