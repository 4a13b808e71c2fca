"""The three places where the proof takes the code apart, so that its forks add and do not multiply.

- The day's last step is cut in two, before the wolf comes. Each half is proved from every state.
- The spec sorts its inward cards by giving them each other's names, since they are otherwise alike.
- A deal's twelve cards are taken to be the deck's, in any order. `deals` checks each by itself.

Importing this changes the library and the spec, so only a process of the proof's own may do so.
"""

from attrs import frozen

from cardrules._core.errors import IllegalAction
from cardrules.babakobuta._rules import effects, perception, position, views, wolves
from cardrules_spec import asking
from cardrules_spec.babakobuta import effects as spec_effects
from cardrules_spec.babakobuta import tabletop
from tests.proofs.babakobuta.starts import Dusk
from tests.proofs.lazy.steps import take_lazy_cards_as_drawn
from tests.proofs.lazy.values import merged


@frozen
class Followed:
    """Stands for the events of the night, and keeps all that they will be worked out from."""

    face_up: object
    pigs: object
    placed: object


class Unread:
    """Stands for something that the code must not look at, nor even ask the type of."""

    def __getattribute__(self, name):
        raise AssertionError(f"the code looks across the cut, at {name}")

    def __getitem__(self, at):
        raise AssertionError("the code looks across the cut")


class _Stopped(Unread):
    """What a step gets back from the night. It can only hand that on."""

    def __init__(self, board, hands, placed):
        object.__setattr__(self, "dusk", Dusk(board, hands, placed))


def stopped_at(result):
    """Give the state that a step has led to, which is a `Dusk` if the step was cut."""
    return object.__getattribute__(result, "dusk") if type(result) is _Stopped else result


wolf_comes = wolves.wolf_comes
effects.wolf_comes = _Stopped

_night = perception._night


def _night_unless_cut(before, placed, after):
    if type(after) is Unread:
        return [Followed(before.face_up, before.pigs, placed)]
    return _night(before, placed, after)


perception._night = _night_unless_cut

_use_pairs = spec_effects.use_pairs


def _use_pairs_and_pause(table):
    yield from _use_pairs(table)
    yield asking.Question("single", Dusk.asks, [0])


spec_effects.use_pairs = _use_pairs_and_pause

_in_card_order = tabletop.in_card_order


@merged
def _sorted_names(names):
    return tabletop.names(_in_card_order([tabletop.House(name) for name in names]))


def _renamed_in_card_order(cards):
    for card, name in zip(cards, _sorted_names(tabletop.names(cards)), strict=True):
        card.name = name
    return cards


tabletop.in_card_order = _renamed_in_card_order

take_lazy_cards_as_drawn()

# These are no cuts. Each is pure, and would fork far more often than its result differs.
views._wolves_seen = merged(views._wolves_seen)
_check_conserved = position.check_conserved


@merged
def _is_conserved(cards, deck):
    try:
        _check_conserved("", cards, deck, dict.fromkeys(deck, ""))
    except IllegalAction:
        return False
    return True


def _check_conserved_in_few_words(law, cards, deck, plural):
    if not _is_conserved(cards, deck):
        raise IllegalAction(law, "The words of this refusal are not checked.")


position.check_conserved = _check_conserved_in_few_words
