"""A family's question finds its clause."""

import json
from pathlib import Path

import pytest

from cardrules._cli.search import index, search
from cardrules_spec import RULEBOOKS
from tests.support.command import cardrules
from tests.tools.indexing import sources

#: A language model wrote and labelled these, after reading "Learn to play" alone.
QUESTIONS = json.loads(Path(__file__).with_name("family_questions.json").read_text("utf-8"))


def first(query, count=3, game=None):
    return [answer.clause for answer in search(query, game)[:count]]


def test_the_index_is_fresh():
    assert index()["sources"] == sources.digest(), "run: python -m tests.tools.indexing"


def test_most_questions_have_their_clause_among_five():
    found = [
        any(
            a.game == each["game"] and a.clause in each["clauses"]
            for a in search(each["question"])[:5]
        )
        for each in QUESTIONS
    ]
    assert sum(found) >= 0.85 * len(found) > 50


@pytest.mark.parametrize(
    ("query", "clause"),
    [
        ("たいふう", "wolf.typhoon"),
        ("ﾀｲﾌｳ", "wolf.typhoon"),
        ("おおかみ", "cards.wolves"),
        ("狼", "cards.wolves"),
        ("こぶた", "setup.pigs"),
        ("子豚", "setup.pigs"),
        ("ひきわけ", "end.draw"),
        ("同点", "end.straw"),
        ("よちむ", "dream.peek"),
        ("ばくだん", "bomb.trigger"),
        ("こぶたがおなじかずのとき", "end.straw"),
        ("親は上がれる？", "declare.not-the-caller"),
        ("お手つき", "point.wrong"),
        ("said baka by mistake", "point.wrong"),
        ("can I grab a card before they point at me", "scramble.take"),
    ],
)
def test_everyday_words(query, clause):
    assert clause in first(query)


def test_every_id_and_glossary_term_finds_its_clause(game):
    wanted = [
        *sources.glossary(game.name),
        *((each, each) for each in RULEBOOKS[game.name].clauses),
    ]
    assert len(wanted) > 80
    assert [term for term, clause in wanted if clause not in first(term, game=game.name)] == []


@pytest.mark.parametrize("query", ["who starts with six players", "ろくにんのとき だれから"])
def test_the_words_name_a_game_whichever_the_reader_came_from(query):
    assert search(query, "babakobuta")[0].game == "bakabakashika"


def test_the_command_line_gives_the_answer_and_says_whose_it_is():
    done = cardrules("rules", "bakabakashika", "is", "a", "red", "horse", "a", "horse?")
    assert "(cards.red-is-a-horse) ==\n  Our ruling: Does a red" in done.stdout
    assert "私たちが補った" in cardrules("rules", "babakobuta", "ひきわけ", "--lang", "ja").stdout
    nothing = cardrules("rules", "babakobuta", "pizza")
    assert (nothing.returncode, "No clause matches" in nothing.stderr) == (1, True)


def test_our_own_clause_never_claims_to_be_in_the_rulebook():
    assert "In the rulebook" not in cardrules("rules", "babakobuta", "end.draw").stdout
    assert "In the rulebook" in cardrules("rules", "babakobuta", "end.straw").stdout
