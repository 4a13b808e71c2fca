"""A small part of Babakobuta's proof, and faults that each of its parts must find."""

import pytest

from tests.proofs.plan import phase_job, run_all

RULES, SPEC = "cardrules.babakobuta._rules", "cardrules_spec.babakobuta"


def failure_in(phase, *changes):
    """Prove the induction from one form of a phase, and give what is wrong."""
    [result] = run_all([phase_job(phase, 10, 10_000)], changes, processes=1)
    assert result.failure or result.counts["forms"] == 1
    return result.failure


@pytest.mark.parametrize("phase", ["Reaching", "FirstSetting", "Peeking"])
def test_a_form_of_a_phase_is_proved(phase):
    assert failure_in(phase) is None


FAULTS = {
    "the loser wins": (
        "Dusk",
        "differ on events",
        (f"{RULES}.end", "if one > other else", "if one < other else"),
    ),
    "no dream on day 6": (
        "Swapping",
        "differ on",
        (f"{RULES}.effects", "DAYS - board.face_up >= 2", "DAYS - board.face_up > 2"),
    ),
    "a drawn card is not sorted in": (
        "Drawing",
        "the invariant is broken",
        (f"{RULES}.day", "in_card_order((*inward, card))", "(*inward, card)"),
    ),
    "both let the loser of a card see it": (
        "Drawing",
        "law.secrecy is broken",
        (f"{RULES}.perception", "card if viewer == seat else None", "card"),
        (f"{SPEC}.day", "card.name if viewer == card.facing else None", "card.name"),
    ),
    "both skip the dream when the typhoon is last": (
        "Swapping",
        "law.secrecy is broken",
        (f"{RULES}.effects", "face_up >= 2:", "face_up >= 2 and board.wolves[6] != 'typhoon':"),
        (f"{SPEC}.effects", "down) < 2:", "down) < 2 or table.wolves[6].name == 'typhoon':"),
    ),
    "neither tells what a blind draw got": (
        "Reaching",
        "law.nothing-missed is broken",
        (f"{RULES}.perception", "DrewBlind(before.drawer, card)", "DrewBlind(before.drawer, None)"),
        (f"{SPEC}.day", "seat=player.seat, card=name)", "seat=player.seat, card=None)"),
    ),
    "the all-seeing view is so wrong that no start seems lawful": (
        "Peeking",
        "differ on reveal",
        (f"{RULES}.views", "        shown = _ALL", "        shown = _ALL[1:]"),
    ),
    "a step changes what the night gives back": (
        "Switching",
        "looks across the cut",
        (
            f"{RULES}.effects",
            '"""dream.switch"""\n    return wolf_comes(state.board, state.hands, state.placed)',
            "after = wolf_comes(state.board, state.hands, state.placed)\n"
            "    return state if isinstance(after, states.Over) else after",
        ),
    ),
    "the night's events get the set cards from before a swap": (
        "Swapping",
        "differ on the night",
        (f"{RULES}.perception", "        placed = (placed[1], placed[0])\n", ""),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found(name):
    phase, said, *changes = FAULTS[name]
    assert said in failure_in(phase, *changes)
