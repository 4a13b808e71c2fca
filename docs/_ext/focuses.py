"""What each example's figure shows."""

from fnmatch import fnmatchcase
from typing import NamedTuple


class Focus(NamedTuple):
    """The cards that one figure shows and marks, as places with spaces between them.

    Places are as in a scene. `{seat}` is the one that the story is about, and `{target}` the last
    that was pointed at.
    """

    shows: str
    marks: str = ""  # if none, whatever moves is marked
    eyes: str = "{seat}"  # whose views are drawn, or `all` for every card
    moves: bool = True  # whether to draw before and after
    at_first: str = ""  # what is shown before the move, if that differs
    steps_back: int = 0  # from the end to the picture before, if not to the clause's own step
    then: str = ""  # one more step, where the example stops just short of what there is to see


def still(shows, marks="", **more):
    """Make the focus of a figure with one picture, and no before and after."""
    return Focus(shows, marks, moves=False, **more)


OWN, THEIRS, HOUSES = "hands.{seat}", "hands.{target}", "placed pigs"
_WOLVES = "* wolves youngest middle eldest rest rest rest typhoon"
#: The first that matches counts. `/N` is a clause's example, from 1. `None` has no figure, and nor
#: has a clause that is about no cards.
FOCUSES = {
    "babakobuta": {
        # These go on until the clause's effect changes play, so a figure would miss their point.
        "setup.pigs/2 setup.wolves/2 setup.arrows/3 setup.deal/2 hand.positions/2": None,
        "trade.inward/2 set.choice/3 swap.keeps/3 swap.before-dream/3 dream.price/4": None,
        "wolf.reveal/2 wolf.rest/2 cleanup.*/[23] position.at-rest/2": None,
        "cards.wolves": still("wolves", eyes="all", then=_WOLVES),
        "setup.arrows/1": still("wolves", eyes="all", then="* arrows 1 0 0 1 1 0 1"),
        "setup.wolves setup.arrows": still("wolves"),
        "setup.deal": still("hands.0", eyes="0 1"),
        "hand.sight": still("hands"),
        "setup.pigs end.pigs": still("pigs", eyes="all"),
        "position.at-rest position.sight": still("hands wolves pigs"),
        "trade.order/2": None,
        "trade.choice/1": still("hands.1", "hands.1", eyes="0"),
        "trade.choice/4": still("hands.1", eyes="0"),
        "trade.inward": Focus("hands", eyes="1"),
        "trade.* hand.positions": Focus("hands"),
        "set.choice/1": still(OWN),
        "set.choice": Focus(f"{OWN} placed.{{seat}}", eyes="all"),
        "set.show": still("placed.1", eyes="0 1"),
        "open.*": still("placed", "placed", eyes="all"),
        "swap.keeps/2": Focus("hands", eyes="all", at_first="placed"),
        "swap.*": Focus("placed", eyes="all"),
        "dream.price": Focus("hands.1", eyes="1"),
        "dream.peek/2": None,
        "dream.switch/1": Focus("wolves", eyes="1"),
        "dream.* wolf.reveal": Focus("wolves"),
        "wolf.attack wolf.rest": Focus(f"{HOUSES} wolves"),
        "wolf.typhoon/1": still("placed wolves", "typhoon"),
        "wolf.typhoon": still("hands wolves", "typhoon"),
        "cleanup.return": Focus("hands", eyes="all", at_first="placed"),
        "cleanup.next-first": still("wolves", "wolves.0"),
        "end.when/1": still(f"{HOUSES} wolves"),
        "end.when": still("wolves pigs"),
        "end.straw end.draw": still("hands pigs", "straw", eyes="all"),
    },
    "bakabakashika": {
        "cards.deer-alike/2 setup.deal/2 hand.order/2 hand.deer-shuffle/2 umashi.flip/4": None,
        "point.right/2 point.wrong/3 bomb.trigger/[45] bomb.one/2 bomb.three/2 bomb.return/3": None,
        "hand.sight/1": still("hands.0", eyes="0 1"),
        "hand.sight": still("hands.0", "hands.0.4", eyes="0 1"),
        "setup.deal position.at-rest position.sight": still("hands field"),
        "cards.red-is-a-horse": still(OWN, "red"),
        "cards.deer-alike umashi.flip/1 hand.deer-shuffle": Focus(OWN, eyes="all"),
        "umashi.flip/3 shikashi.no-deer/[245] shikashi.take/2": None,
        "umashi.flip call.together": Focus(OWN),
        "shikashi.discard/1": still(OWN, "hands.0.0"),
        "scramble.take": Focus("hands.1 field", eyes="0"),
        "hand.order": Focus("hands.0", eyes="1", steps_back=4),
        "field.slots shikashi.discard shikashi.take": Focus(f"{OWN} field"),
        "out.scatter": Focus(f"{OWN} field"),
        "declare.not-the-caller/2 declare.needs-pattern/3": None,
        "point.window/[34] point.late/[345]": None,
        "scramble.point/1": still("hands.1 hands.2", "hands.2", eyes="0"),
        "declare.*pattern declare.not-the-caller shikashi.no-deer": still(OWN, OWN),
        "point.window": still("hands"),
        "point.pattern point.late scramble.point": still(THEIRS, THEIRS),
        "point.*": Focus(f"{OWN} {THEIRS}", THEIRS),
        "reward.cards/3": still("hands.0 hands.3", "hands.0.0 hands.3.0 hands.3.1", eyes="1"),
        "bomb.return": Focus("hands.0 field", eyes="0"),
        "bomb.*": Focus("hands standings", THEIRS),
        "end.titles end.last-seat": Focus("standings"),
    },
}


def focus_of(game, clause, example=1):
    """Find the focus of a clause's example, or `None` if it has no figure."""
    for patterns, focus in FOCUSES.get(game, {}).items():
        for pattern in patterns.split():
            if fnmatchcase(f"{clause}/{example}" if "/" in pattern else clause, pattern):
                return focus
    return None
