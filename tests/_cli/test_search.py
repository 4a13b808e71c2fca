"""A family's question finds its clause."""

import json
from pathlib import Path

import pytest

from cardrules._cli.search import index, search
from cardrules._core.language import prose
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


@pytest.mark.parametrize(
    ("query", "clause"),
    [
        ("typhon", "wolf.typhoon"),
        ("dreem", "dream.peek"),
        ("deer shufle", "hand.deer-shuffle"),
        ("retrot", "point.wrong"),
        ("what is the bommb", "bomb.trigger"),
        ("umasi", "umashi.flip"),
        ("shikasi", "shikashi.discard"),
        ("耐久力", "open.house"),
        ("攻撃力", "wolf.attack"),
        ("にんじん", "cards.red-is-a-horse"),
        ("carrot", "cards.red-is-a-horse"),
        ("掛け声", "call.choice"),
        ("おもて", "cards.kinds"),
        ("じゃんけん", "setup.first-caller"),
    ],
)
def test_one_slip_and_the_designers_own_words(query, clause):
    assert clause in first(query)


def test_each_common_question_has_a_short_answer_in_both_languages(game):
    answers = [each["answer"] for each in sources.toml(game.name).values() if "answer" in each]
    assert len(answers) > 20
    for answer in answers:
        assert answer["en"].count(". ") <= 1
        assert answer["ja"].endswith("。")
        assert {*answer.get("see", ())} <= RULEBOOKS[game.name].clauses.keys()


def test_the_command_line_has_the_whole_rulebook(game):
    book = RULEBOOKS[game.name]
    printed = " ".join(cardrules("rules", game.name).stdout.split())
    rulings = [ruling for clause in book.clauses.values() for ruling in clause.rulings]
    wanted = [form for step in book.grammar.steps for form in step.forms]
    wanted += [prose(each.reason, "en") for each in rulings]
    wanted += ["It is * position and these parts", "* forfeit SEAT ends the game"]
    wanted += [prose(each.statement, "en") for each in book.laws]
    assert [each for each in wanted if each.replace(" ", "") not in printed.replace(" ", "")] == []
