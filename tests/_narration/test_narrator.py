import re
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Narrator, UsageError, babakobuta, bakabakashika
from cardrules.testing._near_misses import near_misses
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.run_ups import POINTING
from tests.support.playing import reach, refusal, steered_games, viewers

JAPANESE = re.compile("[ぁ-ヶ一-龠]")
SVG = "{http://www.w3.org/2000/svg}"


def all_that_is_said(game, lang):
    rng = Random(0)
    for options, steps in steered_games(game, 30, limit=130):
        narrator = Narrator(game, lang, you=0)
        for before, action, step in steps:
            yield narrator.action(action)
            for viewer in viewers(options)[-2:]:
                yield from map(narrator.event, step.events(viewer))
            yield narrator.prompt(game.view(before, 0))
            if rng.random() < 0.2:
                errors = (
                    refusal(game, step.state, each) for each in near_misses(game, step.state, rng)
                )
                yield from map(narrator.refusal, filter(None, errors))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_everything_reads_as_a_sentence_in_its_language(game, lang):
    for sentence in set(all_that_is_said(game, lang)):
        assert not re.search(r"None|[{}]|Card\.", sentence)
        if lang == "ja":
            assert JAPANESE.search(sentence), sentence
            # A step's verb is notation, and is quoted as it must be typed.
            assert not re.search("[a-z]", re.sub("bomb|'[a-z-]+'", "", sentence)), sentence
        else:
            assert re.fullmatch("[A-Z'][ -~]+", sentence), sentence


def test_every_view_can_be_drawn(game):
    for options, steps in steered_games(game, 10, limit=100):
        last_of_each_kind = {game.turn(step.state).asks: step.state for _, _, step in steps}
        for state in (game.start(options), *last_of_each_kind.values()):
            for view in (game.view(state, 0), game.view(state, None), game.reveal(state)):
                picture = ElementTree.fromstring(view._repr_svg_())
                assert picture.find(f"{SVG}desc").text == str(view)


def test_a_fan_across_the_table_runs_the_other_way():
    game, state = reach(POINTING)
    view = game.view(state, 0)
    assert "Seat 1\n  [3 blue] [2 deer] [1 blue] [0 deer]" in str(view)
    assert "Seat 0 - caller\n  [0 deer] [1 deer] [2 deer] [3 deer]" in str(view)
    words = [each.text for each in ElementTree.fromstring(view._repr_svg_()).iter(f"{SVG}text")]
    assert words[1:10] == ["Seat 1", "blue", "3", "deer", "2", "blue", "1", "deer", "0"]

    game, state = reach(START)
    assert "outward  [3 dream] [2 swap] [1 straw] [0 brick]" in str(game.view(state, 0))


@given(
    st.text(
        st.characters() | st.sampled_from('<>&"\x1b\x00\x9b\n\u202e\uffff'),
        min_size=1,
        max_size=200,
    )
)
def test_a_name_stays_text(name):
    game, state = reach(START)
    view, narrator = game.view(state, None), Narrator(game, names=[name, "<script>"])
    plain = Narrator(game, names=["A", "B"])
    tags = [
        [part.tag for part in ElementTree.fromstring(n.svg(view)).iter()] for n in (narrator, plain)
    ]
    assert tags[0] == tags[1]
    # A long title is folded, and goes on indented. So a name can start no line of its own.
    starts = [len(re.findall(r"\n\S", n.text(view))) for n in (narrator, plain)]
    assert starts[0] <= starts[1]
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", narrator.prompt(view))


def test_misuse_is_named():
    with pytest.raises(UsageError, match="Choose from en, ja"):
        Narrator("babakobuta", "fr")
    with pytest.raises(UsageError, match="babakobuta's View"):
        Narrator("babakobuta").text(bakabakashika.view(bakabakashika.start(), 0))
    with pytest.raises(UsageError, match="babakobuta's View"):
        Narrator("babakobuta").svg(babakobuta.start())
