"""Each refusal says why, in a sentence."""

import pytest

from cardrules import GAMES
from cardrules_spec.babakobuta.effects import DREAMING
from cardrules_spec.babakobuta.run_ups import ROUTED, START, TRADE, set_up
from cardrules_spec.bakabakashika.bomb import RECALLING
from cardrules_spec.bakabakashika.calls import AFTER_UMASHI
from cardrules_spec.bakabakashika.run_ups import (
    POINTING,
    SCRAMBLING,
    SIX_SCRAMBLING,
    TAKING,
    THREE,
    catches,
    declaring,
)
from tests.support.playing import reach, refusal

NO_INWARD = (
    set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
    + "0 draw 0; 1 draw 3; 1 set dream 2; 0 set straw brick; 1 peek 0 4; 1 no-switch"
)
WAITING = "the game is waiting for"
MORNING = (
    "* position hand 0 straw straw wood wood brick brick, hand 1 straw straw swap swap dream dream"
    ", wolves rest youngest middle eldest rest rest typhoon, arrows 0 0 0 0 0 0 0, day 2, "
    "pigs 3 3, first 0"
)
AT_REST = (
    "* position hand 0 blue blue red deer deer, hand 1 blue blue red deer deer, field blue deer, "
    "caller 0"
)


@pytest.mark.parametrize(
    ("position", "step", "said"),
    [
        (ROUTED, "0 draw 0", "The game is over. [turn.over]"),
        (
            POINTING + "0 point 2",
            "1 no-point",
            f"The race has stopped: {WAITING} seat 2 to answer 'retort'. "
            "Answer again after that. [turn.interrupted]",
        ),
        (
            POINTING,
            "* first 0",
            f"Chance may not act now: {WAITING} seat 0, seat 1 and seat 2 to answer 'point'. "
            "[turn.not-yours]",
        ),
        (
            START + "0 draw blind",
            "1 draw 0",
            f"Seat 1 may not act now: {WAITING} the chance step 'blind'. [turn.not-yours]",
        ),
        (
            START,
            "0 swap",
            f"'swap' is not being asked for: {WAITING} seat 0 to answer 'draw'. [turn.wrong-step]",
        ),
        (
            POINTING + "0 point 1",
            "* scatter 1 deer",
            "This 'scatter' must be for seat 0. [turn.wrong-step]",
        ),
        (
            POINTING + "0 point 1",
            "* scatter 0 deer",
            "This 'scatter' is impossible: it must list 4, not 1. [chance.possible]",
        ),
        (
            START + "0 draw blind",
            "* blind dream",
            "This 'blind' is impossible: it must list only what is there to draw. "
            "[chance.possible]",
        ),
        (START, "0 draw 4", "The opponent has no outward card at 4. [trade.choice]"),
        (
            NO_INWARD,
            "0 draw blind",
            "The opponent holds no card inward to draw blind. [trade.choice]",
        ),
        (START + TRADE, "1 set 1 1", "The two positions must be different. [set.choice]"),
        (START + TRADE, "1 set 1 3", "This hand has no outward card at 3. [set.choice]"),
        (
            START + TRADE,
            "1 set straw straw",
            "This hand does not hold that much straw inward. [set.choice]",
        ),
        (DREAMING, "1 peek 2 2", "A dreamer looks at two different face-down wolves. [dream.peek]"),
        (
            AFTER_UMASHI,
            "1 call umashi",
            "Umashi is never called twice running. [call.no-second-umashi]",
        ),
        (THREE + "0 call umashi", "0 flip 5", "A hand has positions 0 to 4 only. [umashi.flip]"),
        (
            AFTER_UMASHI + "1 call shikashi",
            "0 discard 0",
            "This hand has no deer inward at 0. [shikashi.discard]",
        ),
        (TAKING, "0 take 5", "There is no card in slot 5. [shikashi.take]"),
        (
            POINTING,
            "0 point 0",
            "Point only at another seat that has just discarded. [point.window]",
        ),
        (
            declaring(first=0),
            "1 declare",
            "To declare, your own side must read horse, deer, horse, deer, deer. "
            "[declare.needs-pattern]",
        ),
        (RECALLING, "5 recall 1 4", "The fool recalls two other seats that are out. [bomb.two]"),
        (SCRAMBLING + "0 take 0", "0 take 1", "This hand has five cards already. [scramble.take]"),
        (SCRAMBLING + "1 take 0", "0 point 1", "It is too late to point at seat 1. [point.late]"),
        (SCRAMBLING, "0 no-declare", "Take a fifth card before you finish. [scramble.finish]"),
        (
            SIX_SCRAMBLING + f"{catches(1, 2)}; 2 take 0",
            "2 declare",
            "A seat that owes a deer shuffle may not declare. [scramble.finish]",
        ),
        (
            SCRAMBLING,
            "0 no-point",
            f"'no-point' is not being asked for: {WAITING} seat 0, seat 1 and seat 2 to answer "
            "'scramble'. In a scramble, just take a card. The option scramble turns it off. "
            "[turn.wrong-step]",
        ),
        (START, MORNING, "A position can only be a game's first step. [position.first-step]"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_a_refusals_text(position, step, said):
    game, state = reach(position)
    assert str(refusal(game, state, game.parse(step))) == said


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("day 2", "day 8", "'day' runs from 1 to 7."),
        ("first 0", "first 2", "'first' is seat 0 or seat 1."),
        ("arrows 0", "arrows 2", "Each of 'arrows' is seat 0 or seat 1."),
        ("pigs 3", "pigs 4", "A player has 3 pigs at most."),
        ("pigs 3", "pigs 0", "A player has no pigs, so this game is over."),
        ("day 2", "day 5", "No brother is still to come, so this game is over."),
        ("dream dream", "dream", "Seat 1 holds 6 cards, not 5."),
        ("first 0", "first 1", "Yesterday's arrow points at seat 0, so it is first."),
    ],
)
def test_why_a_position_of_babakobuta_is_refused(right, wrong, said):
    game = GAMES["babakobuta"]
    position = game.parse(MORNING.replace(right, wrong))
    assert refusal(game, game.start(game.options()), position).reason == said


@pytest.mark.parametrize(
    ("players", "right", "wrong", "said"),
    [
        (3, "caller 0", "caller 0", "This position has 2 seats, and the game has 3."),
        (3, "hand 1", "hand 2", "Seat 1 has no hand, and is not out."),
        (3, "caller 0", "out 2 2, caller 0", "'out' names a seat twice."),
        (3, "caller 0", "out 2, caller 2", "The caller must be a seat that is in."),
        (2, "field", "field" + " -" * 39, "The field has 40 slots at most."),
        (2, "caller 0", "out 1, caller 0", "Seat 1 is out, so it holds 0 cards, not 5."),
        (2, "deer, field", ", field", "Seat 1 is in, so it holds 5 cards, not 4."),
        (
            2,
            "hand 1 blue blue red deer deer, field blue deer",
            "field blue blue red deer deer blue deer, out 1",
            "Only one seat is in, so this game is over.",
        ),
    ],
)
def test_why_a_position_of_bakabakashika_is_refused(players, right, wrong, said):
    game = GAMES["bakabakashika"]
    position = game.parse(AT_REST.replace(right, wrong))
    assert refusal(game, game.start(game.options(players=players)), position).reason == said
