from random import Random

import pytest

from cardrules import Table, UsageError, bakabakashika
from cardrules.bots import Failings, GreedyBot, SearchBot, create, move_scores
from cardrules.bots.games.babakobuta import day_value
from cardrules.simulation import simulate
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.run_ups import POINTING, TWO, new
from tests.support.playing import steered_games, table_at


def asked(table, seat):
    return table.view(seat), table.log(seat), table.legal_actions(seat)


def test_every_legal_move_has_a_score_that_no_secret_sways(game):
    rng = Random(0)
    for options, steps in steered_games(game, 16, limit=60):
        before, _, _ = steps[at := rng.randrange(len(steps) // 2, len(steps))]
        for seat in game.turn(before).seats[:1]:
            log, legal = (
                [step.events(seat) for _, _, step in steps[:at]],
                game.legal_actions(before, seat),
            )
            scores = move_scores(game.view(before, seat), log, legal)
            assert scores.keys() == {*legal}
            assert [*scores.values()] == sorted(scores.values(), reverse=True)
            assert all(0 <= score <= 1 for score in scores.values())
            other = game.start(options)
            for action in game.resample(options, seat, log, rng):
                other = game.apply(other, action)
            assert move_scores(game.view(other, seat), log, legal) == scores


def test_a_sure_end_has_an_exact_score():
    scores = {str(move): each for move, each in move_scores(*asked(table_at(POINTING), 0)).items()}
    assert scores["0 point 1"] == 1 > scores["0 no-point"] > scores["0 point 2"]
    last_day = (
        "hand 0 brick-in brick-in wood-in wood-in dream-in dream-in, "
        "hand 1 straw-in straw-in straw-in straw-in swap swap, "
        "wolves rest rest rest typhoon youngest middle eldest, arrows 0 0 0 0 0 0 0, "
        "day 7, pigs 3 3, first 0"
    )
    table = Table("babakobuta", position=last_day, rolls=False).play(0, "draw 0")
    table = table.play(1, "draw blind").play_chance("* blind dream").play(1, "set straw straw")
    scores = {str(move): each for move, each in move_scores(*asked(table, 0)).items()}
    assert (scores["0 set brick brick"], scores["0 set wood brick"]) == (1, 0)


def test_things_from_different_moments_are_refused():
    table = table_at(START)
    later = table.play(0, "draw 0").play(1, "draw 0").play(1, "set 0 1")
    with pytest.raises(UsageError, match="not of one moment"):
        move_scores(later.view(0), table.log(0), later.legal_actions(0))


def standoff(trades):
    """Each seat has turned its third card in and out again, so each is one known flip away."""
    table = table_at(
        new(2) + "* deal blue deer blue deer deer  blue deer red deer blue  blue red; * first 0"
    )
    quiet = ["0 no-declare", "1 no-declare"]
    trade = ["call shikashi", "0 discard 4", "1 discard 4"]
    trade += ["0 take 2", "1 take 3", *quiet]
    flips = [["call umashi", f"0 flip {at}", f"1 flip {at}", *quiet] for at in (0, 2, 2)]
    steps = [*flips[0], *trade, *flips[1], *trade, *flips[2], *trade * trades]
    for step in steps:
        table = table.play(int(step[0]) if step[0].isdigit() else table.turn.seats[0], step)
    return asked(table, *table.turn.seats)


def gives_in(bot, trades):
    moment = standoff(trades)
    return sum(bot.choose(*moment, Random(seed)).word == "umashi" for seed in range(40))


@pytest.mark.parametrize("trades", [1, 2, 6, 7, 30])
def test_search_never_makes_a_call_that_it_knows_to_lose(trades):
    scores = {move.word: score for move, score in move_scores(*standoff(trades)).items()}
    assert scores["shikashi"] > scores["umashi"] == 0
    assert not gives_in(SearchBot(), trades)


def test_greedy_gives_in_on_the_dot_and_the_opponents_at_random():
    assert gives_in(GreedyBot(), 6) == 40
    assert 0 < gives_in(create("hard"), 9) < 20
    assert gives_in(SearchBot(Failings(impatience=1)), 3) == 0


def test_search_has_no_habit_among_cards_that_it_cannot_tell_apart():
    moment = asked(table_at(TWO + "0 call shikashi"), 0)
    assert len({SearchBot().choose(*moment, Random(seed)) for seed in range(30)}) == 5


def test_search_beats_greedy():
    report = simulate("bakabakashika", ["search", "greedy"], 60, options=bakabakashika.Options(2))
    assert report.scores[0].low > 0.55


def test_search_keeps_to_its_budget():
    table = table_at(START).play(0, "draw 0").play(1, "draw 0").play(1, "set 0 1")
    spent = []
    for budget in (40, 5000):
        day_value.value.cache_clear()
        SearchBot(simulations=budget).choose(*asked(table, 0), Random(0))
        spent.append(day_value.value.cache_info().misses)
    assert spent[0] <= 40 < spent[1]
