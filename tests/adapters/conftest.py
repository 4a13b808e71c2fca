import pytest

SETTINGS = [
    ("babakobuta", {}),
    ("babakobuta", {"swap_steals_dream": True, "secret_switch": True}),
    *(("bakabakashika", {"players": players}) for players in range(2, 9)),
    ("bakabakashika", {"bomb": True, "genius": 0, "fool": 2, "one_winner_per_call": True}),
    ("bakabakashika", {"players": 3, "scramble": True, "caller_may_misdeclare": True}),
    ("babakobuta", {"dream_always_costs": True}),
]


@pytest.fixture(params=SETTINGS, ids=lambda each: "-".join(map(str, [each[0], *each[1].values()])))
def setting(request):
    """A game's name and options: every player count, and every option on and off."""
    return request.param
