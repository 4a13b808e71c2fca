import json
import pickle
import unittest
from fractions import Fraction
from random import Random
from unittest import mock

import pytest

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for some machines")

from open_spiel.integration_tests import api_test
from open_spiel.python.algorithms import generate_playthrough
from open_spiel.python.observation import make_observation

from cardrules import ChanceAction, IllegalAction, to_json
from cardrules._table.table import Table
from cardrules.adapters import openspiel
from cardrules.testing.games._scenarios import variant
from cardrules_spec.babakobuta import laws as pig_laws
from cardrules_spec.bakabakashika import laws as deer_laws
from tests.support.laws import Moment
from tests.support.playing import refusal, steered_games

SIGHT = {"babakobuta": pig_laws.in_sight, "bakabakashika": deer_laws.in_sight}


def load(name, options):
    return pyspiel.load_game(
        f"cardrules_{name}", {k: v for k, v in options.items() if v is not None}
    )


def test_openspiels_own_test(setting):
    name, options = setting
    pyspiel.random_sim_test(
        load(name, options | {"max_steps": 40}), num_sims=1, serialize=True, verbose=False
    )


def test_openspiels_playthrough(game):
    text = generate_playthrough.playthrough(f"cardrules_{game.name}(max_steps=4)", None, seed=0)
    assert 'PrivateObservationString(1) = "{' in text


def test_openspiels_api_test(game):
    spiel, result = load(game.name, {"max_steps": 6}), unittest.TestResult()
    states = [each for each in random_states(spiel, 0) if not each.is_terminal()]
    # Its own sample is of the first few moves, which here are all chance's.
    with mock.patch.object(api_test.sample_some_states, "sample_some_states", return_value=states):
        case = type("Ours", (api_test.EnforceAPIOnPartialTreeBase,), {})
        case.game, case.game_name = spiel, f"cardrules_{game.name}"
        unittest.defaultTestLoader.loadTestsFromTestCase(case).run(result)
    assert (result.errors, result.failures, result.testsRun >= 5) == ([], [], True)


def observer(game, public, private, recall=False):
    kinds = pyspiel.PrivateInfoType
    private = kinds.SINGLE_PLAYER if private else kinds.NONE
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=private
    )
    return make_observation(game, kind)


def test_what_is_private_is_just_what_is_not_public(game):
    spiel = load(game.name, {"max_steps": 8})
    *_, state = random_states(spiel, 0)
    both, public, private = (
        observer(spiel, *which) for which in ((True, True), (True, False), (False, True))
    )
    for each in (both, public, private):
        each.set_from(state, 1)
    assert private.tensor.any()
    assert not (private.tensor * public.tensor).any()
    assert (both.tensor <= private.tensor + public.tensor).all()
    texts = [json.loads(each.string_from(state, 1)) for each in (both, public, private)]
    assert texts[0] == texts[1] | texts[2]
    assert "options" not in texts[2]


def test_memory_gives_information_states_a_tensor(game):
    plain, minded = (load(game.name, {"max_steps": 4, "memory": on}) for on in (False, True))
    assert not plain.get_type().provides_information_state_tensor
    pyspiel.random_sim_test(minded, num_sims=1, serialize=True, verbose=False)
    assert minded.information_state_tensor_size() > minded.observation_tensor_size()


def random_states(game, seed):
    state, rng = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


def numbers_for(state, action):
    game = state.get_game()
    if isinstance(action, ChanceAction):
        return [game.item_numbers[item] for item in action.items]
    return [action.seat] * state.is_chance_node() + [game.encoding.number(action)]


def in_seat_order(game, steps):
    """The same game with its sealed choices in the order that OpenSpiel makes them."""
    ordered, sealed = [], []
    for before, action, step in steps:
        if game.turn(before).kind != "sealed":
            ordered.append(action)
            continue
        sealed.append(action)
        if game.turn(step.state).kind != "sealed":
            ordered, sealed = ordered + sorted(sealed, key=lambda each: each.seat), []
    return ordered


def test_chance_is_unrolled_at_exact_odds(game):
    for options, steps in steered_games(game, 10, limit=120, refereed=False):
        state, ours = load(game.name, to_json(options)).new_initial_state(), game.start(options)
        for action in in_seat_order(game, steps):
            odds, turn = 1.0, game.turn(ours)
            for number in numbers_for(state, action):
                odds *= dict(state.chance_outcomes())[number] if state.is_chance_node() else 1
                state.apply_action(number)
            due = Fraction(1, len(turn.seats)) if turn.kind in ("race", "scramble") else 1
            assert odds == pytest.approx(
                game.chance(ours).probability(action) if not turn.seats else due
            )
            ours = game.apply(ours, action)
            assert openspiel.view(state, 0) == game.view(ours, 0)


def shown(state, seat):
    game = state.get_game()
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.legal_actions(seat) if state.current_player() >= 0 else None,
        observer(game, True, False, recall=True).string_from(state, seat),
        observer(game, False, True, recall=True).string_from(state, seat),
    )


def test_every_string_and_tensor_differs_only_where_the_eyes_can_tell(game):
    rng, sight, verdicts = Random(0), SIGHT[game.name], []
    for options, steps in steered_games(game, 30, limit=40, refereed=False):
        history, seat = in_seat_order(game, steps), rng.randrange(options.players)
        fork = rng.choice([at for at, each in enumerate(history) if each.verb in HIDDEN])
        states = [game.start(options)] * 2
        spiel = load(game.name, to_json(options) | {"memory": True})
        spiels = [spiel.new_initial_state() for _ in states]
        for at, action in enumerate(history):
            actions = [action, variant(game, states[1], action, rng) if at == fork else action]
            if refusal(game, states[1], actions[1]):
                break
            later = [game.apply(*each) for each in zip(states, actions, strict=True)]
            eyes = [
                sight(Moment(game, c, Moment(game, a), b), seat)
                for a, b, c in zip(states, actions, later, strict=True)
            ]
            for *numbers, last in [zip(*map(numbers_for, spiels, actions), strict=True)]:
                for two in numbers:  # part-way through a draw, nothing shows yet
                    spiels = [each.child(n) for each, n in zip(spiels, two, strict=True)]
                    assert at < fork or shown(spiels[0], seat) == shown(spiels[1], seat)
                spiels = [each.child(n) for each, n in zip(spiels, last, strict=True)]
            states = later
            if at >= fork:
                verdicts.append(eyes[0] == eyes[1])
                one, other = (
                    (*shown(each, seat), at % 5 or each.information_state_tensor(seat))
                    for each in spiels
                )
                assert one == other if verdicts[-1] else one[0] != other[0]
                if not verdicts[-1]:
                    break
    assert min(verdicts.count(True), verdicts.count(False)) >= 10


HIDDEN = {
    "wolves",
    "arrows",
    "deal",
    "shuffle",
    "scatter",
    "flip",
    "discard",
    "switch",
    "no-switch",
}


def test_an_information_state_forgets_nothing_and_resampling_keeps_it(setting):
    game, sampler = (
        load(setting[0], setting[1] | {"max_steps": 30}),
        pyspiel.UniformProbabilitySampler(1, 0, 1),
    )
    earlier, histories = "", []
    for number, state in enumerate(random_states(game, 0)):
        told = state.information_state_string(1)
        assert told.startswith(earlier)
        earlier = told.rpartition("to act")[0]
        if number % 4 == 0:
            other = state.resample_from_infostate(1, sampler)
            assert shown(other, 1) == shown(state, 1)
            assert len(other.history()) == len(state.history())
            histories.append(other.history() == state.history())
    assert not all(histories)


def test_a_clone_shares_our_state_and_a_pickle_restores_it(game):
    spiel = load(game.name, {})
    state = list(random_states(spiel, 0))[-3]
    assert state.clone()._node is state._node
    for restored in (pickle.loads(pickle.dumps(state)), spiel.deserialize_state(state.serialize())):
        assert (restored.history(), shown(restored, 0)) == (state.history(), shown(state, 0))
    assert str(pickle.loads(pickle.dumps(spiel)).new_initial_state()) == ""


def test_the_step_cap_is_truncation():
    *_, capped = random_states(load("bakabakashika", {"max_steps": 3}), 0)
    *_, finished = random_states(load("bakabakashika", {}), 0)
    assert (openspiel.is_truncated(capped), capped.returns()) == (True, [0] * 4)
    assert (openspiel.is_truncated(finished), max(finished.returns())) == (False, 1)


def test_bad_parameters_and_illegal_actions_raise_our_errors():
    with pytest.raises(ValueError, match="players must be"):
        load("bakabakashika", {"players": 9})
    state = load("babakobuta", {}).new_initial_state()
    with pytest.raises(IllegalAction, match=r"chance\.possible"):
        state.apply_action(0)
    state = next(each for each in random_states(state.get_game(), 0) if each.current_player() >= 0)
    with pytest.raises(IllegalAction, match=r"turn\.wrong-step"):
        state.apply_action(92)


def test_every_option_is_among_the_parameters():
    assert "scramble=True" in str(load("bakabakashika", {}))
    assert "scramble=False" in str(load("bakabakashika", {"scramble": False}))


def from_a_position(game):
    table = Table(game, seed=5)
    text = str(game.position(table.state)).replace(",", ";")
    return table, pyspiel.load_game(f"cardrules_{game.name}", {"position": text, "max_steps": 30})


def test_a_game_may_start_from_a_position(game):
    table, loaded = from_a_position(game)
    state = pyspiel.load_game(str(loaded)).new_initial_state()
    assert openspiel.view(state, 0) == table.view(0)
    other = state.resample_from_infostate(0, lambda: 0.5)
    assert other.information_state_string(0) == state.information_state_string(0)


def test_the_bots_in_c_plus_plus_play_or_raise(game):
    _, loaded = from_a_position(game)
    state = loaded.new_initial_state()
    rollouts = pyspiel.RandomRolloutEvaluator(1, 0)
    assert (
        pyspiel.MCTSBot(loaded, rollouts, 2, 5, 10, False, 0, False).step(state)
        in state.legal_actions()
    )
    with pytest.raises(pyspiel.SpielError, match="ResampleFromInfostate"):
        pyspiel.ISMCTSBot(0, rollouts, 2, 5).step(state)
