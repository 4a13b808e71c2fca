"""Bad input gets one of our errors, with its cause."""

import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    GAMES,
    CardRulesError,
    IllegalAction,
    Narrator,
    NotationError,
    UsageError,
    babakobuta,
    bakabakashika,
    bots,
    to_json,
)
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.run_ups import THREE, new
from tests.support.playing import reach, steered_games

JUNK = [None, True, -1, 10**5000, 1.0, "0", b"0", [], {}, object()]
junk = pytest.mark.parametrize("value", JUNK, ids=lambda value: type(value).__name__)


@junk
def test_what_is_no_state_is_refused_everywhere(game, value):
    action = game.parse("* first 0")
    for function, more in [
        (game.turn, ()),
        (game.legal_actions, (0,)),
        (game.chance, ()),
        (game.apply, (action,)),
        (game.step, (action,)),
        (game.view, (None,)),
        (game.reveal, ()),
        (game.outcome, ()),
        (game.next_game, ()),
    ]:
        with pytest.raises(UsageError, match=f"state of {game.name}"):
            function(value, *more)


@pytest.mark.parametrize("seat", [*JUNK[1:], False, 3], ids=lambda value: type(value).__name__)
@pytest.mark.parametrize("position", [START, THREE], ids=lambda position: position.game)
def test_what_is_no_seat_is_refused_everywhere(position, seat):
    game, state = reach(position)
    step = game.step(state, game.legal_actions(state, 0)[0])
    for ask in (lambda: game.view(state, seat), lambda: game.legal_actions(state, seat)):
        with pytest.raises(ValueError, match="seat must be a whole number from 0 to"):
            ask()
    with pytest.raises(ValueError, match="seat must be"):
        step.events(seat)


@junk
def test_what_is_no_action_is_refused(game, value):
    with pytest.raises(UsageError, match="Expected an action"):
        game.apply(game.start(), value)


@junk
def test_an_action_cannot_be_built_from_junk(value):
    for build in (
        lambda: bakabakashika.actions.Flip(value, 0),
        lambda: bakabakashika.actions.Flip(0, value),
        lambda: bakabakashika.actions.Call(0, value),
        lambda: bakabakashika.actions.First((value,)),
        lambda: bakabakashika.actions.Deal(value),
        lambda: babakobuta.actions.Draw(0, value),
        lambda: babakobuta.actions.Set(0, "straw", value),
    ):
        with pytest.raises(UsageError):
            build()


def test_the_other_games_values_are_refused():
    with pytest.raises(UsageError, match="another game's"):
        babakobuta.apply(babakobuta.start(), bakabakashika.parse("* first 0"))
    with pytest.raises(UsageError, match="state of babakobuta"):
        babakobuta.turn(bakabakashika.start())
    with pytest.raises(UsageError, match=r"babakobuta\.Options"):
        babakobuta.start(bakabakashika.Options())


@pytest.mark.parametrize(
    ("game_name", "options", "named"),
    [
        ("bakabakashika", {"players": 1}, "players"),
        ("bakabakashika", {"players": 9}, "players"),
        ("bakabakashika", {"players": "4"}, "players"),
        ("bakabakashika", {"players": 4.0}, "players"),
        ("bakabakashika", {"bomb": 1}, "bomb"),
        ("bakabakashika", {"one_winner_per_call": None}, "one_winner_per_call"),
        ("bakabakashika", {"genius": 0}, "both or neither"),
        ("bakabakashika", {"fool": 0}, "both or neither"),
        ("bakabakashika", {"genius": 0, "fool": 0}, "different"),
        ("bakabakashika", {"genius": True, "fool": 0}, "genius"),
        ("bakabakashika", {"genius": 0, "fool": 4}, "fool"),
        ("bakabakashika", {"bom": True}, "Did you mean 'bomb'"),
        ("babakobuta", {"secret_switch": "yes"}, "secret_switch"),
        ("babakobuta", {"swap_steals_dream": 0}, "swap_steals_dream"),
        ("babakobuta", {"players": 3}, "Unknown option 'players'"),
    ],
)
def test_a_bad_option_is_named(game_name, options, named):
    with pytest.raises(ValueError, match=named):
        GAMES[game_name].options(**options)


def test_an_impossible_deal_is_refused():
    game, state = reach(new(2))
    for cards in ("deer " * 12, "deer", "blue " * 5 + "deer " * 5 + "red " * 3):
        with pytest.raises(IllegalAction) as refused:
            game.apply(state, game.parse(f"* deal {cards}"))
        assert refused.value.clause == "chance.possible"


def test_misuse_is_a_value_error():
    game, state = reach(START)
    with pytest.raises(ValueError, match="no chance turn"):
        game.chance(state)
    with pytest.raises(ValueError, match="until this one is over"):
        game.next_game(state)
    with pytest.raises(ValueError, match="no JSON"):
        to_json(state)
    draw = game.chance(game.start())
    for misuse in (
        lambda: draw.sample(1),
        lambda: draw.action("rest"),
        lambda: draw.probability(0),
        lambda: game.resample(game.options(), 0, [], 1),
        lambda: Narrator(game).story(None),
        lambda: bots.create("greedy").choose(None, [], game.legal_actions(state, 0), Random()),
    ):
        with pytest.raises(UsageError, match="Expected"):
            misuse()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "A step is"),
        ("0", "A step is"),
        ("call umashi", "starts with a seat"),
        ("-1 call umashi", "starts with a seat"),
        ("0 cal umashi", "Did you mean 'call'"),
        ("0 call umashy", "Did you mean 'umashi'"),
        ("0 call", "takes 1 more"),
        ("0 declare now", "takes 0 more"),
        ("0 flip one", "whole number"),
        ("0 flip 1234567890", "at most 9 digits"),
        ("0 deal deer", "Only chance"),
        ("* call umashi", "Only a seat"),
        ("* shuffle deer", "seat's number"),
        ("* shuffle 0 deer", "takes 5"),
        ("* deal", "at least one"),
        ("* deal dear", "Did you mean 'deer'"),
        ("0 flip " + "9" * 5000, "This step is too long"),
    ],
    ids=lambda value: value[:25],
)
def test_text_that_is_no_step(text, cause):
    with pytest.raises(NotationError, match=cause):
        bakabakashika.parse(text)


@pytest.mark.parametrize(
    ("game_name", "typed", "clean"),
    [
        ("babakobuta", "0 set 2 brick", "0 set brick 2"),
        ("babakobuta", "0 set dream straw", "0 set straw dream"),
        ("babakobuta", "0 set 3 0", "0 set 0 3"),
        ("babakobuta", "0 peek 4 1", "0 peek 1 4"),
        ("babakobuta", "1 set 藁 藁", "1 set straw straw"),
        ("babakobuta", "１\u3000ＳＥＴ\tﾚﾝｶﾞ\u00a0２", "1 set brick 2"),
        ("babakobuta", "1 ｎｏ－ｓｗａｐ", "1 no-swap"),
        ("bakabakashika", "5 recall 3 1", "5 recall 1 3"),
        ("bakabakashika", "0 call うまし～", "0 call umashi"),
        ("bakabakashika", "0 ば〜か 1", "0 point 1"),
        ("bakabakashika", "0 no\u2011point", "0 no-point"),
    ],
)
def test_a_step_as_people_type_it(game_name, typed, clean):
    game = GAMES[game_name]
    assert game.parse(typed) == game.parse(clean)
    assert str(game.parse(typed)) == clean


WORDS = "* 0 1 9 -1 draw set deal first shuffle call peek recall blind straw deer umashi 藁 no-swap"


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split())).map(" ".join)))
def test_any_text_parses_to_its_inverse_or_is_refused(text):
    for game in GAMES.values():
        try:
            action = game.parse(text)
        except NotationError:
            continue
        assert game.parse(str(action)) == action


def test_all_values_hash_and_pickle(game):
    for options, steps in steered_games(game, 5, limit=60):
        for _, action, step in steps:
            values = (game, options, action, step.state, game.view(step.state, 0), step.events(0))
            assert hash(copy := pickle.loads(pickle.dumps(values))) == hash(values)
            assert copy == values


def test_a_refusal_survives_pickling():
    error = pickle.loads(pickle.dumps(IllegalAction("turn.over", "The game is over.")))
    assert isinstance(error, CardRulesError)
    assert (error.clause, str(error)) == ("turn.over", "The game is over. [turn.over]")


def test_no_function_touches_the_global_generator(game):
    import random

    before = random.getstate()
    state = game.start()
    game.apply(state, game.chance(state).sample(Random(0)))
    assert random.getstate() == before
