"""The library's parser reads what the spec's grammar allows, and nothing else."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import GAMES, NotationError
from cardrules_spec import RULEBOOKS
from cardrules_spec.bakabakashika.run_ups import THREE
from cardrules_spec.grammar import Malformed
from cardrules_spec.referee import Referee

each_game = pytest.mark.parametrize("name", GAMES)


@st.composite
def words_of(draw, grammar, form):
    said = []
    for word in form.split():
        name, _, count = word.removesuffix("…").partition("×")
        if name == "PARTS":
            parts = [p for p in grammar.parts if p[0] != "[" or draw(st.booleans())]
            said.append(", ".join(draw(words_of(grammar, part.strip("[]"))) for part in parts))
        elif kind := grammar.kinds.get(name):
            useful = [*kind.useful, "40", "999999999"] if kind.numbers_below else kind.useful
            times = draw(st.integers(1, 6)) if word.endswith("…") else int(count or 1)
            said += [draw(st.sampled_from(useful)) for _ in range(times)]
        else:
            said.append(word)
    return " ".join(said)


def steps(grammar):
    forms = [form for step in grammar.steps for form in step.forms]
    return st.sampled_from(forms).flatmap(lambda form: words_of(grammar, form))


@each_game
@settings(max_examples=300)
@given(data=st.data())
def test_every_step_of_the_grammar_is_read_alike(name, data):
    grammar = RULEBOOKS[name].grammar
    text = data.draw(steps(grammar))
    ours, theirs = grammar.read(str(GAMES[name].parse(text))), grammar.read(text)
    assert ours == theirs or ours.verb == theirs.verb == "position"  # which has several spellings


@each_game
@settings(max_examples=600)
@given(data=st.data())
def test_a_step_with_a_word_changed_lost_or_added_is_judged_alike(name, data):
    grammar = RULEBOOKS[name].grammar
    words = data.draw(steps(grammar)).split()
    others = [*data.draw(steps(grammar)).split(), "banana", "*", "1234567890", "no-draw", "no-flip"]
    at = data.draw(st.integers(0, len(words)))
    new = data.draw(st.lists(st.sampled_from(others), max_size=1))
    words[at : at + data.draw(st.integers(0, 1))] = new
    text = " ".join(words)
    try:
        action = GAMES[name].parse(text)
    except NotationError:
        assert not re.fullmatch(grammar.pattern, text)
    else:  # people may type a position's parts in any order
        assert action.verb == "position" or "," in text or re.fullmatch(grammar.pattern, text)


@pytest.mark.parametrize("text", ["0 call banana", "0 no-draw 0", "0 no-flip 9", "0 call", ""])
def test_the_spec_plays_nothing_that_is_no_step(text):
    referee = Referee(RULEBOOKS[THREE.game], **THREE.options)
    for step in THREE.steps:
        referee.play(step)
    with pytest.raises(Malformed):
        referee.play(text)
