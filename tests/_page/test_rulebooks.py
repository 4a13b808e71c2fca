"""The rulebooks in real Chromium: pytest -m browser"""

import re
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from docs import serve
from tests.support.browsing import PHONE, fits_the_screen

pytestmark = pytest.mark.browser
both_languages = pytest.mark.parametrize("language", ["", "ja/"])

DEER, PIGS = "bakabakashika/rules.html#", "babakobuta/rules.html#"
QUESTIONS = [
    (DEER + "declare.not-the-caller", "may the caller declare?", "コーラーは宣言できる？"),
    (PIGS + "wolf.typhoon", "what happens in a typhoon?", "台風が出たら"),
    (PIGS + "end.straw", "equal pigs?", "コブタが同数"),
    (DEER + "call.no-second-umashi", "can I call umashi twice?", "うましを2回続けて言える？"),
    (DEER + "cards.red-is-a-horse", "does a red horse count?", "赤馬は馬に数える？"),
    (DEER + "shikashi.no-deer", "I have no deer to discard", "出せる鹿がない"),
    (DEER + "point.wrong", "what if I point wrongly?", "間違えて指したら"),
    (DEER + "hand.order", "can I rearrange my hand?", "手札を並べ替えてもいい？"),
    (DEER + "setup.deck", "how many cards do we use?", "カードは何枚使う？"),
    (PIGS + "swap.before-dream", "swap or dream first?", "交換と予知夢はどちらが先？"),
    (PIGS + "cleanup.next-first", "who goes first tomorrow?", "次の日の先攻は？"),
    (PIGS + "open.house", "how strong is a brick house?", "レンガの家の強さ"),
]


def first_three(page, language, query):
    page.goto(f"{language}search.html?q={quote(query)}")
    page.wait_for_selector("#results ol, #results > p")
    return page.locator("#results a").evaluate_all(
        "links => links.slice(0, 3).map(link => link.getAttribute('href'))"
    )


def missed(page, language, wanted):
    """All in one page, since loading it takes far longer than a search."""
    first_three(page, language, "warm")
    script = """async query => {
        const found = await (await import("./_static/search.js")).search(query);
        return Promise.all(found.slice(0, 3).map(async each => (await each.data()).meta.link));
    }"""
    found = {query: page.evaluate(script, query) for query, _ in wanted}
    return [(query, found[query]) for query, place in wanted if place not in found[query]]


@both_languages
def test_a_plain_question_finds_its_clause(page, language):
    wanted = [(queries[bool(language)], place) for place, *queries in QUESTIONS]
    assert missed(page, language, wanted) == []


@both_languages
def test_every_clause_id_and_glossary_term_finds_its_clause(page, game, language):
    wanted = [(each, f"{game.name}/rules.html#{each}") for each in game.rulebook.clauses]
    glossary = (serve.DOCS / game.name / "glossary.md").read_text(encoding="utf-8")
    rows = [line.split("|") for line in re.sub("<!--.*?-->", "", glossary).splitlines()[4:]]
    assert len(rows) > 15
    for _, *terms, _, link, _ in rows:
        place = f"{game.name}/rules.html#{link.strip(' `').partition(':')[2]}"
        wanted += [(name, place) for name in re.split("[,、]", terms[bool(language)])]
    assert missed(page, language, wanted) == []


def test_a_result_shows_its_game_and_its_statement_and_players_come_first(page):
    first_three(page, "", "gathers typhoon")
    expect(page.locator("#results li").first).to_contain_text("The rules of Babakobuta")
    expect(page.locator("#results li").first).to_contain_text("The typhoon gathers all twelve")
    assert first_three(page, "", "Table.play")[0] == "api/playing.html#cardrules.Table.play"
    first_three(page, "", "<img src=x>")
    expect(page.locator("#results img")).to_have_count(0)


def test_the_language_switch_keeps_the_place_and_the_theme_is_translated(page):
    page.goto(f"{DEER}point.late")
    page.click(".language-switch a")
    expect(page.locator(":target h3")).to_contain_text("指すのが遅れたら")
    assert not re.search("Next|Previous|Back to top", page.locator(".main").text_content())
    first_three(page, "ja/", "typhoon")
    page.click(".language-switch a")
    expect(page.locator(".search-again input")).to_have_value("typhoon")


def test_the_api_shows_real_defaults(page):
    page.goto("api/babakobuta.html")
    expect(page.locator("[id='cardrules.babakobuta.Options']")).to_contain_text("bool = False")


def test_on_a_phone_a_games_story_is_on_the_first_screen(page, game):
    page.set_viewport_size(PHONE)
    page.goto(f"{game.name}/game.html")
    expect(page.locator(".stepper ul")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["", "ja/"])
def test_the_players_pages_fit_a_phone_and_their_pictures_have_alt_text(page, game, language):
    page.set_viewport_size(PHONE)
    for path in (Path(serve.DOCS) / game.name).glob("*.md"):
        page.goto(f"{language}{game.name}/{path.stem}.html")
        assert fits_the_screen(page), path
        expect(page.locator("article img:not([alt]), article img[alt='']")).to_have_count(0)


def test_a_whole_game_can_be_stepped_through_and_a_summary_prints_on_one_page(page, game):
    page.goto(f"{game.name}/game.html")
    page.get_by_role("slider").press("End")
    expect(page.locator(".stepper ul")).to_contain_text("The game is over")
    before = page.locator(".stepper img").get_attribute("src")
    page.get_by_label("Seen by").select_option(index=1)
    assert page.locator(".stepper img").get_attribute("src") != before
    page.click(".language-switch a")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    for language in ("", "ja/"):
        page.goto(f"{language}{game.name}/summary.html")
        assert b"/Count 1\n" in page.pdf(format="A4")
