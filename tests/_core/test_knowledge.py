"""Beliefs and resample: always consistent with the log, and at chance's true odds."""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from attrs import evolve, fields, has

from cardrules import GAMES, IllegalAction, UsageError
from cardrules.babakobuta._beliefs import knowledge as babakobuta
from cardrules.bakabakashika._beliefs import knowledge as bakabakashika
from cardrules.bakabakashika._beliefs import shuffles
from cardrules.bots import Beliefs
from cardrules_spec.babakobuta.run_ups import CALM, START, SWAP_AND_DREAM, set_up
from cardrules_spec.bakabakashika.run_ups import READY, TWO, everyone, new
from tests.support.planting import plant
from tests.support.playing import steered_games, table_at


def replayed(game, options, history, seat):
    state, log = game.start(options), []
    for action in history:
        step = game.step(state, action)
        state = step.state
        log.append(step.events(seat))
    return state, log


def test_every_sample_fits_the_log_and_the_truth_is_never_ruled_out(game):
    rng = Random(0)
    for options, steps in steered_games(game, 45, limit=200):
        seat = rng.randrange(options.players)
        beliefs, log = Beliefs(options, seat), []
        assert beliefs.sample_state(rng) == game.start(options)
        for _, _, step in steps:
            log.append(step.events(seat))
            beliefs.observe(log[-1])
            state = beliefs.sample_state(rng)
            assert game.view(state, seat) == game.view(step.state, seat)
            assert census(game.reveal(state)) == census(game.reveal(step.state))
            if rng.random() < 0.05 or step is steps[-1][2]:
                assert replayed(game, options, beliefs.sample_history(rng), seat)[1] == log
                truth = places(game.reveal(step.state))
                for place, odds in beliefs.odds().items():
                    assert sum(odds.values()) == pytest.approx(1)
                    assert odds[truth[place]] > 0


def places(view):
    """Every card, by the name that the odds give its place."""
    found = {}
    if view.options.game == "babakobuta":
        for seat, hand in enumerate(view.hands):
            found |= {f"hands.{seat}.inward.{at}": card for at, card in enumerate(hand.inward)}
            found |= {f"hands.{seat}.outward.{at}": card for at, card in enumerate(hand.outward)}
            found |= {f"placed.{seat}.{at}": card for at, card in enumerate(view.placed[seat])}
        return found | {f"wolves.{at}": each.wolf for at, each in enumerate(view.wolves)}
    for seat, hand in enumerate(view.hands):
        for at, (inward, outward) in enumerate(zip(hand.inward, hand.outward, strict=True)):
            found[f"hands.{seat}.{at}"] = outward if inward == "deer" else inward
    return found | {f"field.{each.slot}": each.card for each in view.field}


def census(view):
    return Counter(places(view).values())


def exact_posterior(table, seat, alternatives):
    """Brute force: try every alternative at each step, and keep the histories that give the log."""
    game, log = table.game, table.log(seat)
    weights = {game.start(table.options): 1.0}
    for number, true_action in enumerate(table.history):
        later = Counter()
        for state, weight in weights.items():
            for action in alternatives(game, state, true_action):
                try:
                    step = game.step(state, action)
                except IllegalAction:
                    continue
                if step.events(seat) == log[number]:
                    by_chance = not game.turn(state).seats
                    later[step.state] += weight * (
                        game.chance(state).probability(action) if by_chance else 1
                    )
        weights = later
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


def varying(*verbs, deal=()):
    """These steps take every form. Of a deal, the items at these indexes take every order."""

    def alternatives(game, state, action):
        if action.verb == "deal":
            for order in set(permutations(action.items[at] for at in deal)):
                moved = dict(zip(deal, order, strict=True))
                yield type(action)([moved.get(at, card) for at, card in enumerate(action.items)])
        elif action.verb.removeprefix("no-") not in verbs:
            yield action
        elif game.turn(state).seats:
            yield from game.legal_actions(state, action.seat)
        elif not (draw := game.chance(state)).replace:
            yield from map(draw.action, set(permutations(draw.bag)))

    return alternatives


def assert_drawn_at(odds, samples):
    """A chi-square test, with rare outcomes pooled."""
    counts, n = Counter(samples), len(samples)
    assert counts.keys() <= odds.keys()
    cells = [[0, 0]]
    for outcome in sorted(odds, key=lambda each: (odds[each], repr(each))):
        if cells[-1][1] >= 20:
            cells.append([0, 0])
        cells[-1][0] += counts[outcome]
        cells[-1][1] += n * odds[outcome]
    assert len(cells) > 3
    assert (
        sum((seen - due) ** 2 / due for seen, due in cells)
        < len(cells) + 5 * (2 * len(cells)) ** 0.5
    )


QUIET = everyone(2, "no-declare")
DEER_CASES = {
    "a wrong point, a flip, and a card followed through the field": (
        TWO.using(scramble=False)
        + "0 call shikashi; 0 discard 1; 1 discard 0; 1 point 0; 0 no-retort; 0 no-point"
        + f"0 take 0; 1 take 2; {QUIET}; 1 call umashi; 0 flip 1; 1 flip 0; {QUIET}"
        + "0 call shikashi; 1 discard 2",
        varying("discard", deal=[0, 1, 2, 3, 4, 10, 11]),
    ),
    "caught, a scatter, and a shuffle of its own": (
        new(3, scramble=False)
        + f"* deal deer blue deer red blue  {READY}  blue deer blue deer red  blue deer"
        + f"* first 0; 0 call shikashi; {everyone(3, 'discard 4')}; 1 point 0"
        + "* scatter 1 deer deer blue blue; 0 no-point; 2 no-point; 2 take 5; 0 take 6"
        + "* shuffle 0 red blue deer deer deer; 0 no-declare; 2 no-declare"
        + "2 call umashi; 0 flip 2; 2 flip 0",
        varying("scatter", "shuffle", deal=[0, 1, 2, 3, 4, 15, 16]),
    ),
}


@pytest.mark.parametrize(("position", "alternatives"), DEER_CASES.values(), ids=DEER_CASES)
def test_bakabakashika_against_enumeration(position, alternatives):
    table, rng = table_at(position), Random(0)
    game, beliefs = table.game, Beliefs(table.options, 0, table.log(0))
    truth = exact_posterior(table, 0, alternatives)
    assert_drawn_at(truth, [beliefs.sample_state(rng) for _ in range(4000)])
    histories = (beliefs.sample_history(rng) for _ in range(1500))
    assert_drawn_at(truth, [replayed(game, table.options, each, 0)[0] for each in histories])
    assert_odds(beliefs, truth, game, lambda place: True)


def assert_odds(beliefs, truth, game, compared):
    for place, odds in beliefs.odds().items():
        if compared(place):
            exact = Counter()
            for state, weight in truth.items():
                exact[places(game.reveal(state))[place]] += weight
            assert odds == pytest.approx(dict(exact))


def pooled(truth, part):
    odds = Counter()
    for state, weight in truth.items():
        odds[part(state)] += weight
    return odds


def test_babakobuta_cards_against_enumeration():
    table, rng = table_at(START + "0 draw blind; * blind straw; 1 draw 1; 1 set wood 0"), Random(0)
    game, beliefs = table.game, Beliefs(table.options, 0, table.log(0))
    truth = exact_posterior(table, 0, varying(deal=[0, 1, 2, 3, 10, 11]))
    hands = pooled(truth, lambda state: state.hands)
    assert_drawn_at(hands, [beliefs.sample_state(rng).hands for _ in range(3000)])
    histories = (beliefs.sample_history(rng) for _ in range(1500))
    assert_drawn_at(hands, [replayed(game, table.options, each, 0)[0].hands for each in histories])
    assert_odds(beliefs, truth, game, lambda place: "outward" in place)


def test_a_secret_switch_against_enumeration():
    # Seat 0 peeks at wolves 1 and 2. Next day seat 1 has the dreams, and may switch 2 with 3.
    row = set_up("rest rest eldest middle typhoon youngest rest", arrows="0 0 0 0 0 0 0")
    position = (
        row.using(secret_switch=True)
        + "0 draw 3; 1 draw 2; 1 set swap 2; 0 set dream 2; 1 swap; 0 peek 1 2; 0 no-switch"
        + "0 draw 0; 1 draw 0; 1 set 1 2; 0 set 0 1; 1 peek 2 3; 1 switch"
    )
    table, rng = table_at(position), Random(0)
    beliefs = Beliefs(table.options, 0, table.log(0))
    arrows = [(0, 0, 0, 0, 0, 0, 0), (0, 0, 0, 1, 0, 0, 0), (0, 0, 1, 0, 0, 0, 0)]

    def alternatives(game, state, action):
        if action.verb == "arrows":
            return map(type(action), arrows)
        return varying("wolves", "switch", deal=[])(game, state, action)

    truth = exact_posterior(table, 0, alternatives)
    rows = pooled(truth, lambda state: state.board.wolves)
    assert_drawn_at(rows, [beliefs.sample_state(rng).board.wolves for _ in range(2000)])
    assert_odds(beliefs, truth, table.game, lambda place: "wolves" in place)


def test_an_unseen_switch_is_as_likely_as_none():
    position = CALM.using(secret_switch=True) + f"{SWAP_AND_DREAM}; 0 no-swap; 1 peek 1 2; 1 switch"
    table, rng = table_at(position), Random(0)
    last = Counter(
        table.game.resample(table.options, 0, table.log(0), rng)[-1].verb for _ in range(40)
    )
    assert min(last["switch"], last["no-switch"]) >= 10


def test_an_estimate_still_gives_only_histories_that_fit(monkeypatch):
    monkeypatch.setattr(shuffles, "MOST_STATES", 1)
    game, rng = GAMES["bakabakashika"], Random(0)
    for (options, steps), seat in product(steered_games(game, 10, limit=200), (0, 1)):
        log = [step.events(seat) for _, _, step in steps]
        assert replayed(game, options, game.resample(options, seat, log, rng), seat)[1] == log


def test_a_log_that_is_not_this_seats_is_refused(game):
    [(options, steps)] = steered_games(game, 1)
    log = [step.events(1) for _, _, step in steps]
    for seat, wrong in [(0, log), (1, log[1:]), (1, [("junk",)]), (1, [7]), (1, None), (None, log)]:
        with pytest.raises(UsageError, match=r"log|seat"):
            game.resample(options, seat, wrong, Random(0))
    beliefs = Beliefs(options, 1, log[:4])
    with pytest.raises(UsageError, match="entry 4"):
        beliefs.observe(log[0])
    assert len(beliefs.sample_history(Random(0))) == 4


@pytest.mark.parametrize(
    ("bug", "error"),
    [
        ("self.stpes", AttributeError),
        ("self.steps + 1", TypeError),
        ("self.steps[999]", IndexError),
        ("int('x')", ValueError),
        ("assert False", AssertionError),
    ],
)
@pytest.mark.parametrize(
    ("method", "line"),
    [("observe", "self.steps.append(action)"), ("history", "steps = list(self.steps)")],
)
def test_a_bug_of_ours_is_not_blamed_on_the_log(game, monkeypatch, method, line, bug, error):
    [(options, steps)] = steered_games(game, 1, limit=5)
    log = [step.events(0) for _, _, step in steps]
    module = babakobuta if game.name == "babakobuta" else bakabakashika
    plant(monkeypatch, getattr(module.SeatKnowledge, method), line, f"{bug}; {line}")
    with pytest.raises(error) as raised:
        game.resample(options, 0, log, Random(0))
    assert type(raised.value) is error


def damaged(value, rng):
    """An entry, or any value inside one, with one thing changed."""
    if has(type(value)) and fields(type(value)):
        name = rng.choice(fields(type(value))).name
        return evolve(value, **{name: damaged(getattr(value, name), rng)})
    if isinstance(value, tuple) and value:
        at = rng.randrange(len(value))
        changed = (*value[:at], damaged(value[at], rng), *value[at + 1 :])
        return rng.choice([changed, changed, changed, value[1:], value[:-1], value + value[-1:]])
    return rng.choice([0, 1, 2, 5, 9, 10**30, -1, None, "x", "deer", "rest", 1.5, [], ()])


def test_a_damaged_log_raises_nothing_but_a_usage_error(game):
    rng, refusals = Random(0), []
    for options, steps in steered_games(game, 15, limit=30):
        for _ in range(20):
            log = [step.events(0) for _, _, step in steps]
            at = rng.randrange(len(log))
            log[at] = damaged(log[at], rng) if rng.random() < 0.8 else rng.choice(log)
            try:
                Beliefs(options, 0, log[: at + 4]).odds()
            except UsageError as error:
                refusals.append(str(error))
    assert len(refusals) > 200
    assert all("this log: see its entry" in each for each in refusals)
