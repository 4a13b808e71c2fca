"""Every picture of the table is true, shows only what its viewer may see, and comes in order."""

from collections import Counter
from functools import partial

import pytest

from cardrules import GAMES
from cardrules._core.language import Voice
from cardrules.rooms._frames import frame_json
from cardrules.rooms.games import babakobuta, stage_of
from tests.support.planting import plant
from tests.support.playing import steered_games, viewers
from tests.support.stage import drawn, due, faces

NIGHT = ["opened", "swapped", "turned-outward", "switched", "wolf-came", "attacked"]


def check_pictures(game, count):
    """Check each frame of each step of some games, and count the events that were shown."""
    shown = Counter()
    for options, steps in steered_games(game, count, limit=120):
        for before, _, step in steps:
            for viewer in viewers(options)[-3:]:
                evening, view = partial(game.view, before, viewer), game.view(step.state, viewer)
                events = step.events(viewer)
                *night, last = stage_of(game).frames(evening, events, view, Voice())
                assert [each for frame in (*night, last) for each in frame.events] == [*events]
                assert drawn(frame_json(game, last, Voice())) == due(view)
                so_far = []
                for frame in night:
                    so_far += frame.events
                    check_night(game, frame, so_far, before, step)
                shown.update(each.type for each in so_far)
    return shown


def check_night(game, frame, events, before, step):
    """The rules have no state within a night, so hold its frame against those on either side."""
    view, evening, morning = frame.view, game.reveal(before), game.reveal(step.state)
    happened = {each.type for each in events}
    picture = frame_json(game, frame, Voice())
    assert drawn(picture) == due(view)
    assert not any(row["asked"] for row in picture["rows"])
    assert (view.day, view.first) == (evening.day, evening.first)
    is_typhoon = any(each.type == "wolf-came" and each.wolf == "typhoon" for each in events)
    cards = faces(picture, "hands") + faces(picture, "placed")
    assert len(cards) == (0 if is_typhoon else 12), "a card is drawn twice"
    assert view.pigs == (morning if "attacked" in happened else evening).pigs, "pigs go too soon"
    wolves = morning.wolves if happened & {"switched", "wolf-came"} else evening.wolves
    for at, seen in enumerate(view.wolves):
        is_face_up = at < evening.day - ("wolf-came" not in happened)
        is_peeked_at = at in view.peeking and view.seat in evening.turn.seats
        assert seen.wolf == (wolves[at].wolf if is_face_up or is_peeked_at else None)
    in_sight = Counter(card for two in view.placed for card in two)
    for seat, hand in enumerate(view.hands):
        assert all(hand.inward) if view.seat == seat else not any(hand.inward)
        assert all(hand.outward) if view.seat == 1 - seat else not any(hand.outward)
        in_sight.update(filter(None, hand.inward + hand.outward))
        has_paid = any(each.type == "turned-outward" and each.seat == seat for each in events)
        assert not (has_paid and hand.inward), "a dream is paid for too late"
    deck = [card for hand in evening.hands for card in hand.inward + hand.outward]
    assert in_sight <= Counter([*deck, *evening.placed[0], *evening.placed[1]])


def test_each_picture_is_true(game):
    shown = check_pictures(game, 90 if game.name == "babakobuta" else 12)
    assert shown.keys() >= ({*NIGHT} if game.name == "babakobuta" else set())


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("_without(hands[seat], cards)", "hands[seat]", "drawn twice"),
        ("wolves=morning.wolves,", "wolves=morning.wolves, pigs=morning.pigs,", "too soon"),
        ("case events.TurnedOutward(seat, cards):", "case [seat, cards]:", "too late"),
    ],
)
def test_a_false_picture_is_caught(monkeypatch, right, wrong, complaint):
    plant(monkeypatch, babakobuta._view_after, right, wrong)
    with pytest.raises(AssertionError, match=complaint):
        check_pictures(GAMES["babakobuta"], 90)
