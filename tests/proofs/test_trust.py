"""The proof takes a verdict, a role or an option each way only at the steps that read it.

So the rules may read them nowhere else. If one of these fails, teach the proof the new reading in
its `course.py`, and only then list it here.
"""

import ast
from collections import defaultdict
from pathlib import Path

import cardrules

CARDS = {
    *("BLUE", "DEER", "RED", "Card", "horses", "backs", "reads_baka", "reads_bakabakashika"),
    *("STRAW", "WOOD", "BRICK", "SWAP", "DREAM", "SWAP_PAIR", "DREAM_PAIR", "STRENGTH", "strength"),
    *("YOUNGEST", "MIDDLE", "ELDEST", "REST", "TYPHOON", "Wolf", "ATTACK", "straw_in"),
}
ROLES = {"caller", "genius", "fool"}


def readers(game):
    """By what is read, the functions of the game's rules that name it."""
    options = set(game.rules.option_names) - ROLES
    words = {str(item) for item in game.rules.chance_items if isinstance(item, str)}
    found = defaultdict(set)
    for path in Path(cardrules.__file__).parent.glob(f"{game.name}/_rules/*.py"):
        functions = (
            n for n in ast.walk(ast.parse(path.read_bytes())) if type(n) is ast.FunctionDef
        )
        for function in functions:
            for node in (node for statement in function.body for node in ast.walk(statement)):
                name = getattr(node, "id", None) or getattr(node, "attr", None)
                if name in CARDS or (isinstance(node, ast.Constant) and node.value in words):
                    found["cards"].add(function.name)
                elif name in ROLES or name in options:
                    found[name].add(function.name)
    return {what: " ".join(sorted(names)) for what, names in found.items()}


READERS = {
    "babakobuta": {
        "cards": (
            "_check_parts _dusk _hand _offer_peek _sets answers decide is_due straw_in "
            "strength survivors use_pairs wolf_comes"
        ),
        "dream_always_costs": "_rarer no_peek",
        "secret_switch": "_rarer",
        "swap_steals_dream": "swap",
    },
    "bakabakashika": {
        "bomb": "bomb_case",
        "caller": (
            "_check_parts arrange ask_caller declare deer_shuffle may_declare "
            "next_call shuffle_bag view with_call with_cards with_standing"
        ),
        "caller_may_misdeclare": "may_declare",
        "cards": (
            "_ask_for_discards _check_laws _discards _hand add_at_right bag_of deck"
            " discard judge may_declare reads_baka reads_bakabakashika rewards "
            "written"
        ),
        "fool": "_bombed _bring_back bomb_case rewards set_off shuffle_rewards_in",
        "genius": "bomb_case next_game rewards set_off",
        "one_winner_per_call": "is_late",
        "players": (
            "_check_parts _deal_bag _seats_in answers arrange deal deck first_bag rewards start"
        ),
        "scramble": "_after_discards after_taking view",
    },
}


def test_the_rules_read_nothing_that_the_proof_does_not_know_of(game):
    assert readers(game) == READERS[game.name]


def test_a_new_look_at_a_card_is_noticed(monkeypatch):
    read = Path.read_bytes
    peeking = b"\ndef resume(race):\n    return race.board.field[0] is RED\n"
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + peeking)
    assert "resume" in readers(cardrules.GAMES["bakabakashika"])["cards"].split()
