"""Cutting a game down to a figure: only the cards that it is about, before and after they move."""

import re
from difflib import SequenceMatcher

from attrs import evolve

from cardrules import babakobuta, to_json
from cardrules_spec import RULEBOOKS, Referee


def scenes(record, clause, focus, about, say):
    """Give the scenes of an example's figure.

    Each comes with whose view it is, and whether it is "before", "after" or neither (`None`).
    `about` is the seat that the example's story is about.
    """
    game = record.game
    if focus.then:
        record = evolve(record, steps=(*record.steps, game.parse(focus.then)))
    steps = [*record.replay()]
    states = [game.start(record.options), *(step.state for step in steps)]
    at = max(steps_using(clause, record), default=len(steps))
    if focus.steps_back:
        at = len(steps) - focus.steps_back
    seat = target = about
    points = [(n, action) for n, action in enumerate(record.steps) if action.verb == "point"]
    if points and "{target}" in focus.shows + focus.marks:
        seat, target = points[-1][1].seat, points[-1][1].target
        at = points[-1][0] if clause.startswith("bomb.") else at  # a bomb begins with its point
    shows, marks, eyes = (text.format(seat=seat, target=target).split() for text in focus[:3])
    viewers = [None if each == "all" else int(each) for each in eyes]

    def scene(moment, places, viewer):
        view = game.seen_by(states[moment], viewer)
        if "placed" in places:
            view = with_houses(view, steps, moment)
        return cut(game.layout.scene(view, say), places)

    viewer = viewers[0]
    before, after = scene(at, shows, viewer), scene(len(steps), shows, viewer)
    if not (focus.moves and before.rows and _looks(before) != _looks(after)):
        stills = [(scene(len(steps), shows, each), each) for each in viewers]
        return [(marked(s, _named(s, marks)), each, None) for s, each in stills if s.rows]
    gone, come = (_named(before, marks), set()) if marks else _moved(before, after)
    if not marks and game.name == "bakabakashika":  # like cards hide a move, so ask the events
        pairs = [game.layout.movements(e) for step in steps[at:] for e in step.events(viewer)]
        gone, come = ({pair[end] for each in pairs for pair in each} for end in (0, 1))
    before = scene(at, [focus.at_first], viewer) if focus.at_first else before
    return [(marked(before, gone), viewer, "before"), (marked(after, come), viewer, "after")]


def steps_using(clause, record):
    """Yield the index of each step in which a clause takes effect."""
    referee = Referee(RULEBOOKS[record.game.name], **to_json(record.options))
    for at, action in enumerate(record.steps):
        referee.play(str(action))
        if clause in referee.took_effect:
            yield at


def with_houses(view, steps, moment):
    """Put the opened cards back into a view.

    The wolf and the clean-up follow the last set at once, so no state has the houses in it.
    """
    cards = None
    for at, step in enumerate(steps):
        for event in step.events(None):
            if isinstance(event, babakobuta.events.Opened) and at <= moment:
                cards = event.cards
            elif isinstance(event, babakobuta.events.Swapped) and at < moment:
                cards = cards[::-1]
    # By now `first` may be tomorrow's.
    return evolve(view, placed=cards, first=None) if cards else view


def _is_among(tile, places):
    """Say whether a tile is at or within one of these places, as `hands.0.2` is in `hands`."""
    return any(f"{tile.place}.".startswith(f"{each}.") for each in places)


def cut(scene, places):
    """Keep only the groups at these places. `standings` keeps each seat's name and notes."""
    rows = []
    for row in scene.rows:
        groups = tuple(g for g in row.groups if g.tiles and _is_among(g.tiles[0], places))
        named = f"hands.{row.seat}" in places or ("standings" in places and row.seat is not None)
        if groups or named:
            rows.append(evolve(row, groups=groups))
    widest = max((sum(len(g.tiles) for g in r.groups if not g.tokens) for r in rows), default=0)
    if widest > 7:  # then each group gets a line of its own
        widest = max(len(group.tiles) for row in rows for group in row.groups)
    return evolve(scene, rows=tuple(rows), columns=min(max(widest, 5), 7))


def _tiles(scene):
    return [tile for row in scene.rows for group in row.groups for tile in group.tiles]


def _looks(scene):
    """Give all that tells one scene from another to the eye."""
    return [(t.place, t.face) for t in _tiles(scene)], [row.notes for row in scene.rows]


def _named(scene, marks):
    """Find the places of the tiles that `marks` names, by face or by place."""
    return {tile.place for tile in _tiles(scene) if tile.face in marks or _is_among(tile, marks)}


def _moved(before, after):
    """Find the places that cards have left, and those that they have come to."""
    old, new = _tiles(before), _tiles(after)
    # A hand closes up, but a wolf keeps its place.
    looks = ([(re.sub(r"ward\.\d", "", t.place), t.face) for t in tiles] for tiles in (old, new))
    gone, come = set(), set()
    for tag, a, b, c, d in SequenceMatcher(None, *looks).get_opcodes():
        if tag != "equal":
            gone |= {tile.place for tile in old[a:b]}
            come |= {tile.place for tile in new[c:d]}
    return gone, come


def marked(scene, places):
    """Ring the cards at these places."""

    def group(each):
        return evolve(
            each, tiles=tuple(evolve(t, marked=t.marked or t.place in places) for t in each.tiles)
        )

    rows = (evolve(row, groups=tuple(map(group, row.groups))) for row in scene.rows)
    return evolve(scene, rows=tuple(rows))
