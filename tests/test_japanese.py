"""All our Japanese keeps to one glossary."""

import re
import tomllib
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
GLOSSARY = tomllib.loads((ROOT / "docs/locale/ja/glossary.toml").read_text("utf-8"))
SOURCES = [
    "docs/locale/ja/LC_MESSAGES/cardrules.po",
    "src/cardrules/locale/ja/LC_MESSAGES/cardrules.po",
]


def japanese_in(path):
    with path.open("rb") as file:
        return [str(message.string) for message in read_po(file) if message.id]


def strays(texts):
    refused = [pattern for entry in GLOSSARY.values() for pattern in entry.get("not", ())]
    return [text for text in texts if any(re.search(each, text, re.ASCII) for each in refused)]


@pytest.mark.parametrize("source", SOURCES)
def test_no_other_word_is_used(source):
    texts = japanese_in(ROOT / source)
    assert len(texts) > 30
    assert strays(texts) == []


def test_a_stray_word_is_seen():
    texts = ["bombが発動します", "`umashi` では", "天才ばかbomb！", "`bomb.one` の爆弾"]
    assert strays(texts) == texts[:2]
