"""Reading what the table element is sent."""


def cards(frame, prefix=""):
    """List a frame's cards, or those whose places begin with a prefix."""
    groups = [group for row in frame["rows"] for group in row["groups"]]
    placed = (pair for g in groups for pair in zip(g["places"], g["cards"], strict=True))
    return [card for place, card in placed if card and place.startswith(prefix)]


def faces(frame, prefix=""):
    return [card["face"] for card in cards(frame, prefix)]


def drawn(frame):
    """Give the faces in each row of a frame, by seat."""
    return {row["seat"]: faces({"rows": [row]}) for row in frame["rows"]}


def told(frame):
    """Give a frame's sentences as one text."""
    return " ".join(line["text"] for line in frame["story"])


def due(view):
    """Work out what `drawn` should give, straight from a view."""
    if view.options.game == "bakabakashika":
        sides = {}
        for seat, hand in enumerate(view.hands):
            seen = [*filter(None, [*hand.inward, *hand.outward[::-1]])]
            sides[seat] = seen or ["hidden"] * len(hand.inward)
        return sides | {None: [each.card or "field" for each in view.field]}
    near = view.seat or 0
    runs = {
        None: [*(each.wolf for each in view.wolves), *view.placed[1 - near], *view.placed[near]]
    }
    for seat, hand in enumerate(view.hands):
        runs[seat] = (
            hand.outward + hand.inward if seat == near else hand.inward + hand.outward[::-1]
        )
    return {seat: [card or "hidden" for card in run] for seat, run in runs.items()}


def changed(old, changes):
    """Put the table element's news together, as its `changes.js` does."""
    if isinstance(changes, list):
        return changes[0]
    if isinstance(old, list):
        return [
            changed(each, changes[str(at)]) if str(at) in changes else each
            for at, each in enumerate(old)
        ]
    new = old | {key: changed(old.get(key), each) for key, each in changes.items() if each != []}
    return {key: value for key, value in new.items() if changes.get(key) != []}
