"""Each refusal says why, in a sentence."""

import pytest

from cardrules_spec.babakobuta.effects import DREAMING
from cardrules_spec.babakobuta.run_ups import ROUTED, START, TRADE, set_up
from cardrules_spec.bakabakashika.bomb import RECALLING
from cardrules_spec.bakabakashika.calls import AFTER_UMASHI
from cardrules_spec.bakabakashika.run_ups import POINTING, TAKING, THREE, declaring
from tests.support.playing import reach, refusal

NO_INWARD = (
    set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
    + "0 draw 0; 1 draw 3; 1 set dream 2; 0 set straw brick; 1 peek 0 4; 1 no-switch"
)
WAITING = "the game is waiting for"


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
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_a_refusals_text(position, step, said):
    game, state = reach(position)
    assert str(refusal(game, state, game.parse(step))) == said
