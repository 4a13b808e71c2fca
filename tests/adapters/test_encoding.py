from hashlib import sha256
from math import prod

import numpy as np
import pytest

from cardrules import Outcome, UsageError, bakabakashika
from cardrules.adapters import Encoding
from cardrules.bots import Beliefs
from cardrules_spec.babakobuta.run_ups import CALM, SWAP_AND_DREAM
from cardrules_spec.bakabakashika.run_ups import TWO, everyone
from tests.support.playing import steered_games, table_at, viewers

VERSION_2 = {"babakobuta": "f2b4c3ac4da2e08a", "bakabakashika": "a7c82debda79e83a"}


def test_version_2_never_changes(game):
    encoding = Encoding(game.options())
    layout = [(part.name, part.shape) for part in encoding.layout]
    digest = sha256(repr((encoding.actions, layout)).encode()).hexdigest()[:16]
    assert (Encoding.VERSION, digest) == (2, VERSION_2[game.name])
    shapes = {(each.players, Encoding(each).layout) for each in game.rules.every_option}
    assert len(shapes) == len({players for players, _ in shapes})


def test_every_legal_action_has_a_number_and_they_rise(game):
    for options, steps in steered_games(game, 40):
        encoding = Encoding(options)
        for state, _, _ in steps:
            for seat in game.turn(state).seats:
                legal = game.legal_actions(state, seat)
                numbers = [encoding.number(action) for action in legal]
                assert numbers == sorted(set(numbers))
                assert tuple(encoding.action(seat, number) for number in numbers) == legal


def parts(encoding, view):
    """Each part's 1s, as indexes, cut out by the layout alone."""
    tensor, found = np.frombuffer(encoding.tensor(view), np.int8), {}
    assert len(tensor) == encoding.size
    for part in encoding.layout:
        run, tensor = np.split(tensor, [prod(part.shape)])
        indexes = np.argwhere(run.reshape(part.shape) == 1).tolist()
        found[part.name] = [each[0] if len(each) == 1 else tuple(each) for each in indexes]
    return found


def one(value, among=None):
    if among is not None:
        return [among.split().index(value)] if value in among.split() else []
    return [] if value is None else [value]


def cells(rows, among):
    return [
        (a, b, among.split().index(str(c)))
        for a, row in enumerate(rows)
        for b, c in enumerate(row)
        if str(c) in among.split()
    ]


def documented_babakobuta(view):
    cards, wolves = "straw wood brick swap dream None", "youngest middle eldest rest typhoon"
    return {
        "options": np.flatnonzero(
            [
                view.options.swap_steals_dream,
                view.options.secret_switch,
                view.options.dream_always_costs,
            ]
        ).tolist(),
        "asks": one(view.turn.asks, "draw set swap peek switch"),
        "day": [view.day - 1] if view.day else [],
        "first": one(view.first),
        "pigs": list(enumerate(view.pigs)),
        "inward": cells([hand.inward for hand in view.hands], cards),
        "outward": cells([hand.outward for hand in view.hands], cards),
        "placed": cells(view.placed, cards),
        "wolves": [cell[1:] for cell in cells([[each.wolf for each in view.wolves]], wolves)],
        "arrows": [cell[1:] for cell in cells([[each.arrow for each in view.wolves]], "0 1")],
        "peeking": list(view.peeking),
    }


def documented_bakabakashika(view):
    options, faces = (
        view.options,
        [h.inward if None in h.outward else h.outward for h in view.hands],
    )
    return {
        "options": np.flatnonzero(
            [
                options.bomb,
                options.one_winner_per_call,
                options.scramble,
                options.caller_may_misdeclare,
            ]
        ).tolist(),
        "titles": [] if options.fool is None else [(0, options.genius), (1, options.fool)],
        "asks": one(view.turn.asks, "call flip discard point retort recall take declare scramble"),
        "caller": one(view.caller),
        "call": one(view.call, "umashi shikashi"),
        "faces": cells(faces, "blue deer red"),
        "field": [each.slot for each in view.field],
        "out": list(enumerate(view.out)),
        "sealed": [position for position in view.sealed if position is not None],
        "pointer": one(view.pointer),
        **{name: list(getattr(view, name)) for name in ("owing", "targets", "late", "waiting")},
    }


def test_a_tensor_is_laid_out_as_documented(game):
    documented = globals()[f"documented_{game.name}"]
    for options, steps in steered_games(game, 15, limit=100):
        encoding = Encoding(options)
        for _, _, step in steps:
            for viewer in viewers(options)[-2:]:
                view = game.view(step.state, viewer)
                shared = {"seat": one(viewer), "asked": list(view.turn.seats)}
                assert parts(encoding, view) == shared | documented(view)


def test_payoffs_are_even_steps_that_add_up_to_nothing():
    five, two = (Encoding(bakabakashika.Options(players)) for players in (5, 2))
    assert five.payoffs(Outcome((4, 0, 2, 1, 3), (1,), "")) == [-1, 1, 0, 0.5, -0.5]
    assert two.payoffs(Outcome((0, 0), (), "")) == two.payoffs(None) == [0, 0]


@pytest.mark.parametrize("number", [-1, 93, True, 1.0, None, "0"])
def test_what_is_no_number_is_refused(number):
    with pytest.raises(UsageError, match="action must be a whole number from 0 to 92"):
        Encoding(bakabakashika.Options()).action(0, number)


def memory(table, seat):
    encoding, found = Encoding(table.options), {}
    numbers = np.array(encoding.memory(Beliefs(table.options, seat, table.log(seat))))
    for part in encoding.memory_layout:
        run, numbers = np.split(numbers, [prod(part.shape)])
        found[part.name] = run.reshape(part.shape)
    assert not len(numbers)
    return found


def test_a_memory_follows_a_card_to_the_field():
    table = table_at(TWO + f"0 call shikashi; {everyone(2, 'discard 4')}")
    ours, theirs = memory(table, 0), memory(table, 1)
    assert ours["field_backs"][3].tolist() == [0, 0, 1]
    assert 0 < theirs["field_backs"][3, 2] < 1
    assert ours["trades"].argmax() == 1
    assert ours["backs"].sum((1, 2)) == pytest.approx([4, 4])


def test_a_memory_keeps_the_wolves_that_were_peeked_at():
    table = table_at(CALM + f"{SWAP_AND_DREAM}; 0 no-swap; 1 peek 4 5; 1 no-switch")
    for seat, sure in ((0, []), (1, [4, 5])):
        parts = memory(table, seat)
        assert np.nonzero(parts["wolves_to_come"] == 1)[0].tolist() == sure
        assert np.nonzero(parts["arrow_odds"] == 1)[0].tolist() == [0, *sure]
