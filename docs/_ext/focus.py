"""What each clause's figure shows: only the cards that it is about, before and after they move."""

import re
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from typing import NamedTuple

from attrs import evolve

from cardrules import babakobuta


class Focus(NamedTuple):
    """Places are as in a scene. `{seat}` is the one in question, and `{target}` its target."""

    shows: str
    marks: str = ""  # if none, whatever moves is marked
    moves: bool = True
    at_first: str = ""  # what is shown before the move, if that differs


def still(shows, marks=""):
    return Focus(shows, marks, moves=False)


OWN, THEIRS, HOUSES = "hands.{seat}", "hands.{target}", "placed pigs"
#: The first that matches a clause's id counts. A clause that is about no cards has no figure.
FOCUSES = {
    "babakobuta": {
        "cards.wolves setup.wolves setup.arrows": still("wolves"),
        "cards.houses setup.deal hand.sight": still("hands"),
        "setup.pigs end.pigs": still("pigs"),
        "position.at-rest position.sight": still("hands wolves pigs"),
        "trade.* hand.positions": Focus("hands"),
        "set.choice set.show": Focus(f"{OWN} placed.{{seat}}"),
        "open.*": still("placed", "placed"),
        "swap.*": Focus("placed"),
        "dream.price": Focus(OWN),
        "dream.* wolf.reveal": Focus("wolves"),
        "wolf.attack wolf.rest": Focus(f"{HOUSES} wolves"),
        "wolf.typhoon cleanup.return": Focus("hands", at_first="placed"),
        "cleanup.next-first": still("wolves"),
        "end.when": still("wolves pigs"),
        "end.straw end.draw": still("hands pigs", "straw"),
    },
    "bakabakashika": {
        "cards.kinds setup.deal hand.sight": still("hands"),
        "setup.deck position.at-rest position.sight": still("hands field"),
        "cards.red-is-a-horse": still(OWN, "red"),
        "cards.deer-alike umashi.flip call.together hand.deer-shuffle": Focus(OWN),
        "hand.order field.slots shikashi.discard *.take": Focus(f"{OWN} field"),
        "out.scatter": Focus(f"{OWN} field"),
        "bomb.return": Focus("field"),
        "declare.*pattern declare.not-the-caller shikashi.no-deer": still(OWN, OWN),
        "point.window": still("hands"),
        "point.pattern point.late scramble.point": still(THEIRS, THEIRS),
        "point.*": Focus(f"{OWN} {THEIRS}", THEIRS),
        "reward.cards": still("hands"),
        "bomb.* end.titles end.last-seat": Focus("standings"),
    },
}


def focus_of(game, clause):
    for patterns, focus in FOCUSES.get(game, {}).items():
        if any(fnmatchcase(clause, pattern) for pattern in patterns.split()):
            return focus
    return None


def scenes(record, clause, viewer, about, say):
    """One scene, or those before and after the clause last took effect; and whose view they are.

    `about` is the seat that the example's story is about.
    """
    game, focus = record.game, focus_of(record.game.name, clause)
    steps = [*record.replay()]
    states = [game.start(record.options), *(step.state for step in steps)]
    used = [
        at
        for at, action in enumerate(record.steps)
        if clause in game.blame.in_step(states[at], action, states[at + 1])
    ]
    at = used[-1] if used else len(steps)
    seat = target = about
    if "{target}" in focus.shows and (points := [a for a in record.steps if a.verb == "point"]):
        seat, target = points[-1].seat, points[-1].target
    hides = game.name == "bakabakashika" or "wolves" in focus.shows
    viewer = seat if hides and not clause.startswith(_SEEN_AS_TOLD) else viewer
    shows, marks = (text.format(seat=seat, target=target).split() for text in focus[:2])

    def scene(moment, places):
        view = game.reveal(states[moment]) if viewer is None else game.view(states[moment], viewer)
        if "placed" in places:
            view = with_houses(view, steps, moment)
        return cut(game.pictures.scene(view, say), places)

    before, after = scene(at, shows), scene(len(steps), shows)
    if not (focus.moves and before.rows and _looks(before) != _looks(after)):
        return [marked(after, _named(after, marks))] if after.rows else [], viewer
    gone, come = (_named(before, marks), set()) if marks else _moved(before, after)
    if not marks and game.name == "bakabakashika":  # like cards hide a move, so ask the events
        pairs = [game.pictures.movements(e) for step in steps[at:] for e in step.events(viewer)]
        gone, come = ({pair[end] for each in pairs for pair in each} for end in (0, 1))
    before = scene(at, [focus.at_first]) if focus.at_first else before
    return [each for each in (marked(before, gone), marked(after, come)) if each.rows], viewer


_SEEN_AS_TOLD = (
    "cards.kinds",
    "cards.deer",
    "cards.wolves",
    "setup.arrows",
    "reward.",
    "position.",
    "hand.deer-shuffle",
)


def with_houses(view, steps, moment):
    """The wolf and the clean-up follow the last set at once, so no state has the houses in it."""
    cards = None
    for at, step in enumerate(steps):
        for event in step.events(None):
            if isinstance(event, babakobuta.events.Opened) and at <= moment:
                cards = event.cards
            elif isinstance(event, babakobuta.events.Swapped) and at < moment:
                cards = cards[::-1]
    return evolve(view, placed=cards) if cards else view


def _is_among(tile, places):
    return any(f"{tile.place}.".startswith(f"{each}.") for each in places)


def cut(scene, places):
    """`standings` keeps each seat's name and notes, with no cards."""
    rows = []
    for row in scene.rows:
        groups = tuple(group for group in row.groups if _is_among(group.tiles[0], places))
        named = f"hands.{row.seat}" in places or ("standings" in places and row.seat is not None)
        rows += [evolve(row, groups=groups)] * bool(groups or named)
    widest = max((sum(len(g.tiles) for g in r.groups if not g.tokens) for r in rows), default=0)
    if widest > 7:  # then each group gets a line of its own
        widest = max(len(group.tiles) for row in rows for group in row.groups)
    return evolve(scene, rows=tuple(rows), columns=min(max(widest, 5), 7))


def _tiles(scene):
    return [tile for row in scene.rows for group in row.groups for tile in group.tiles]


def _looks(scene):
    return [(t.place, t.face) for t in _tiles(scene)], [row.notes for row in scene.rows]


def _named(scene, marks):
    return {tile.place for tile in _tiles(scene) if tile.face in marks or _is_among(tile, marks)}


def _moved(before, after):
    """The places that cards have left, and those that they have come to."""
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
    def group(each):
        return evolve(
            each, tiles=tuple(evolve(t, marked=t.marked or t.place in places) for t in each.tiles)
        )

    rows = (evolve(row, groups=tuple(map(group, row.groups))) for row in scene.rows)
    return evolve(scene, rows=tuple(rows))
