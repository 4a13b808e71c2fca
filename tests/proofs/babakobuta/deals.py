"""Every deal by itself, possible or not: what the induction takes for granted in `cuts`.

There are 1,247,400 orders of the deck. In any other twelve cards, some card is one too many.
Both sides must refuse there without reading on, so one try stands for all that could follow.
"""

from collections import Counter

from cardrules._core.chance import can_draw
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import Card
from cardrules.babakobuta._rules.setup import house_bag
from cardrules_spec import Refused, general
from cardrules_spec.asking import Action, Question, take_named
from cardrules_spec.babakobuta.setup import house_cards
from cardrules_spec.babakobuta.tabletop import names
from tests.proofs.failure import Broken

_BAG, _BOX = house_bag(None), house_cards()
_QUESTION = Question("chance", "deal", bag=names(_BOX), count=len(_BOX))


class _AnyCard:
    """Stands for every card, and so must not be looked at."""

    __hash__ = None

    def __eq__(self, other):
        raise Broken("a card is read after one that is too many", None, None)

    def __repr__(self):
        return "?"


_REST = (_AnyCard(),) * len(_BOX)


def _deals(so_far, left):
    """Yield each deal that starts with these cards, and whether it is possible."""
    if len(so_far) == len(_BOX):
        yield so_far, True
        return
    for card, copies in left.items():
        if copies:
            yield from _deals((*so_far, card), left | {card: copies - 1})
        else:
            yield (*so_far, card, *_REST[len(so_far) + 1 :]), False


def _spec_deals_as_told(cards):
    """Say whether the spec accepts these cards. If it does, its pile must then have their order."""
    try:
        general.possible(_QUESTION, Action(None, "deal", cards))
    except Refused:
        return False
    pile = list(_BOX)
    if any(take_named(pile, card).name != card for card in cards):
        raise Broken("the spec deals other cards", None, cards)
    return True


def check_deals(first_card):
    """Check that both accept a deal just if it is of the deck, for each with this first card."""
    deck = dict(Counter(map(Card, names(_BOX))))
    card = list(Card)[first_card]
    action = object.__new__(actions.Deal)  # its own checks would read every card
    counts = Counter()
    for cards, is_possible in _deals((card,), deck | {card: deck[card] - 1}):
        object.__setattr__(action, "items", cards)
        if not can_draw(_BAG, action) == _spec_deals_as_told(cards) == is_possible:
            raise Broken("the library or the spec misjudges a deal", None, cards)
        counts["deals" if is_possible else "refusals"] += 1
    return dict(counts)
