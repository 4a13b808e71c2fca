"""The library's Japanese is whole, and stands in one catalogue."""

import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Formatter

import pytest

from cardrules import IllegalAction, Narrator, RecordError, Table, UsageError, records
from cardrules._core.language import LOCALE
from hatch_build import OF_A_SCRIPT, compile_into
from tests.tools import translate

CATALOGUE = translate.updated()


def test_every_message_is_translated_and_compiled(tmp_path):
    """If not, run `python -m tests.tools.translate`."""
    assert translate.untranslated(CATALOGUE) == []
    for path in compile_into(tmp_path):
        assert (tmp_path / path).read_bytes() == (Path(LOCALE).parent / path).read_bytes()


def test_no_text_of_a_script_is_missed():
    scripts = [path for pattern in translate.SCRIPTS for path in translate.ROOT.glob(pattern)]
    source = "".join(path.read_text("utf-8") for path in scripts if path.name != "words.js")
    said = {json.loads(text) for text in re.findall(r'\bsay\(("(?:[^"\\]|\\.)*")', source)}
    assert said == {each.id for each in CATALOGUE if each.context == OF_A_SCRIPT}
    assert re.findall(r'\bsay\([^"].*', source) == []


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} | {
        *re.findall(r"%\((\w+)\)", text)
    }


def test_a_translation_has_the_fields_of_its_english():
    for message in CATALOGUE:
        english, japanese = message.id, message.string
        if message.pluralizable:
            english, japanese = english[1], japanese[0]
        assert not english or fields(japanese) == fields(english), english


def test_two_clients_of_one_process_get_their_own_languages():
    [event, _] = Table("babakobuta", seed=1).forfeit(0).events(None)
    narrators = [Narrator("babakobuta", lang) for lang in ("en", "ja")] * 50
    with ThreadPoolExecutor(4) as threads:
        told = list(threads.map(lambda narrator: narrator.event(event), narrators))
    assert told == ["Seat 0 forfeited.", "席0が棄権しました。"] * 50


def test_braces_in_a_name_stay_text():
    [event, _] = Table("babakobuta", seed=1).forfeit(0).events(None)
    narrator = Narrator("babakobuta", names=["{who} %s", "B"])
    assert narrator.event(event) == "{who} %s forfeited."


@pytest.mark.parametrize(
    ("kind", "fail"),
    [
        (IllegalAction, lambda: Table("babakobuta", chance=["first 0"]).play(0, "draw 9")),
        (UsageError, lambda: Table("bakabakashika", players=9)),
        (RecordError, lambda: records.loads("game: babakobuta\n0 swap")),
    ],
)
def test_an_error_keeps_both_languages_in_another_process(kind, fail):
    with pytest.raises(kind) as raised:
        fail()
    copy, japanese = pickle.loads(pickle.dumps(raised.value)), Narrator("babakobuta", "ja")
    assert (str(copy), copy.args) == (str(raised.value), raised.value.args)
    assert japanese.refusal(copy) == japanese.refusal(raised.value)
    assert "。" in japanese.refusal(copy)
