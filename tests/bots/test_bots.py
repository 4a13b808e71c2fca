from random import Random

import pytest

from cardrules import UsageError, babakobuta, bakabakashika
from cardrules.bots import Failings, GreedyBot, RandomBot, SearchBot, create
from cardrules.simulation import simulate
from cardrules_spec.babakobuta.run_ups import START, SWAP_AND_WOOD, TRADE
from cardrules_spec.bakabakashika.run_ups import POINTING, TWO, declaring, everyone, in_order, new
from tests.support.playing import steered_games, table_at


def choice(bot, position, seat, seed=0):
    table = table_at(position)
    return str(
        bot.choose(table.view(seat), table.log(seat), table.legal_actions(seat), Random(seed))
    )


@pytest.mark.parametrize(
    "bot",
    [RandomBot(), GreedyBot(), GreedyBot(Failings(0.5, 0.5, 0.5)), SearchBot()],
    ids=["random", "greedy", "failing", "search"],
)
def test_one_bot_plays_legally_in_any_corner_of_any_game(game, bot):
    rng, asked = Random(0), set()
    for options, steps in steered_games(game, 25, limit=110):
        seat, log = options.fool if getattr(options, "fool", None) else 0, []
        for _, _, step in steps:
            log.append(step.events(seat))
            if legal := game.legal_actions(step.state, seat):
                assert bot.choose(game.view(step.state, seat), log, legal, rng) in legal
                asked.add(game.turn(step.state).asks)
    assert len(asked) >= 5


@pytest.mark.parametrize(
    ("position", "seat", "move"),
    [
        (POINTING, 0, "point 1"),
        (POINTING, 1, "no-point"),
        (POINTING + "0 point 2", 2, "retort"),
        (declaring(first=0), 0, "declare"),
        (declaring(first=0), 2, "no-declare"),
        (START + f"{TRADE}; 1 set wood wood", 0, "set brick brick"),
        (START + SWAP_AND_WOOD, 0, "swap"),
        (START, 0, "draw 0"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_both_make_the_obvious_move(position, seat, move):
    assert choice(GreedyBot(), position, seat) == f"{seat} {move}"
    assert position is START or choice(SearchBot(), position, seat) == f"{seat} {move}"


def test_each_failing_shows():
    # Seat 0 shows the pattern from its own left only.
    assert choice(GreedyBot(Failings(wrong_side=1)), POINTING, 1) == "1 point 0"
    decoy = (
        new(2, scramble=False)
        + "* deal blue deer blue deer deer  red blue deer blue deer  blue red; * first 0"
    )
    decoy += f"0 call shikashi; {everyone(2, 'discard 4')}"
    assert choice(GreedyBot(), decoy, 0) == "0 no-point"
    assert choice(GreedyBot(Failings(red_for_deer=1)), decoy, 0) == "0 point 1"
    # Seat 0 saw a red horse go to slot 3.
    taking = TWO + f"0 call shikashi; {everyone(2, 'discard 4')}"
    taking = in_order(taking) + everyone(2, "no-point")
    assert choice(GreedyBot(), taking, 0) == "0 take 3"
    assert choice(GreedyBot(Failings(forgetting=1)), taking, 0) == "0 take 0"


@pytest.mark.parametrize(
    "options", [babakobuta.Options(), bakabakashika.Options(2)], ids=lambda o: o.game
)
def test_greedy_beats_random(options):
    assert simulate(options.game, ["greedy", "random"], 60, options=options).scores[0].low > 0.5


def test_careful_players_finish_and_failing_ones_retort():
    careful, failing = (simulate("bakabakashika", [bot], 24) for bot in ("greedy", "easy"))
    retorts = [
        sum(s.verb == "retort" for n in range(12) for s in r.record(n).steps)
        for r in (careful, failing)
    ]
    assert (careful.capped, retorts[0]) == (0, 0)
    assert retorts[1] > 0


def test_bad_bots_are_named():
    for make, cause in [
        (lambda: choice(GreedyBot(), START, 1), "not being asked"),
        (lambda: choice(RandomBot(), START, 1), "not being asked"),
        (lambda: create("gredy"), "Did you mean 'greedy'"),
        (lambda: create("no.such:Bot"), "No module named"),
        (lambda: create("builtins:object"), "no method choose"),
        (lambda: Failings(forgetting=2), "from 0 to 1"),
        (lambda: SearchBot(simulations=0), "simulations must be"),
    ]:
        with pytest.raises(UsageError, match=cause):
            make()


def test_bots_break_ties_alike_on_every_python():
    """This figure changes when the bots do, but never with the version of Python."""
    assert sum(simulate("babakobuta", ["easy"], 20).lengths.elements()) == 486


def test_simulations_is_refused_where_it_could_do_nothing():
    assert choice(SearchBot(simulations=5), START, 0)
    with pytest.raises(UsageError, match="simulations can do nothing in bakabakashika"):
        choice(SearchBot(simulations=5), POINTING, 0)
