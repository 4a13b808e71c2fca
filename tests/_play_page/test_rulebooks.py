"""The rulebooks in real Chromium: pytest -m browser"""

import re
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from cardrules._cli.search import search
from docs import serve
from tests._cli.test_search import QUESTIONS
from tests.support.browsing import PHONE, fits_the_screen

pytestmark = pytest.mark.browser
both_languages = pytest.mark.parametrize("language", ["", "ja/"])

DEER, PIGS = "bakabakashika/rules.html#", "babakobuta/rules.html#"


def first_three(page, language, query):
    page.goto(f"{language}search.html?q={quote(query)}")
    page.wait_for_selector("#results ol", state="attached")
    return page.locator("#results a").evaluate_all(
        "links => links.slice(0, 3).map(link => link.getAttribute('href'))"
    )


def test_the_site_finds_just_what_the_library_does(page):
    first_three(page, "", "warm")
    script = """async queries => {
        const { answersTo } = await import("./_static/asking.js");
        const index = await (await fetch("clauses.json")).json();
        const found = (query, game) => answersTo(query, game, index).map((n) => index.answers[n]);
        return queries.map(([query, game]) => found(query, game));
    }"""
    odd = ["", "constructor", "ﾀｲﾌｳ", "point.late", "6人", "12", "ｕｍａｓｈｉ？", "𠮷 é"]
    odd += ["typhon", "dreem", "deer shufle", "retrot", "bommb", "xream", "wolv"]
    texts = [*odd, *(each["question"] for each in QUESTIONS)]
    queries = [(text, game) for text in texts for game in (None, "babakobuta")]
    assert page.evaluate(script, queries) == [[*map(list, search(*each))] for each in queries]


@both_languages
def test_a_result_gives_its_answer_and_says_whose_it_is(page, language):
    first = page.locator("#results li").first
    for query, whose, english, japanese in [
        ("たいふう", "designer", "gathers all twelve", "12枚の家カード"),
        ("ひきわけ", "ours", "the game is a draw", "引き分け"),
        ("is a red horse a horse", "ruling", "exactly as a blue one", "青馬"),
    ]:
        first_three(page, language, query)
        expect(first.locator("p")).to_contain_text(japanese if language else english)
        expect(first.locator("b")).to_have_class(whose)


def test_names_and_pages_are_found_and_so_is_nothing(page):
    assert "api/playing.html#cardrules.Table.legal_actions" in first_three(
        page, "", "legal_actions"
    )
    assert first_three(page, "", "Table.play")[0] == "api/playing.html#cardrules.Table.play"
    assert all("/laws.html" in link for link in first_three(page, "", "laws")[:2])
    assert first_three(page, "", "law.one-is-left")[0] == "bakabakashika/laws.html#law.one-is-left"
    first_three(page, "", "<img src=x>")
    expect(page.locator("#results img")).to_have_count(0)
    assert first_three(page, "", "zebra pizza") == []
    expect(page.locator("#results")).to_have_text("Nothing was found. Try other words.")


def test_it_prefers_the_game_that_the_reader_came_from(page, game):
    page.goto(f"{game.name}/learn.html")
    page.fill(".sidebar-search", "who starts the game?")
    page.keyboard.press("Enter")
    expect(page.locator("#results a").first).to_have_attribute("href", re.compile(game.name))


@pytest.mark.parametrize(
    ("language", "query", "link"),
    [
        ("ja/", "早見表", "/summary.html"),
        ("", "how to play", "/learn.html"),
        ("", "hand-sizes", "/laws.html#law.hand-sizes"),
        ("", "babakobuta.View", "api/babakobuta.html#cardrules.babakobuta.View"),
        ("", "dream", f"{PIGS}dream.peek"),
    ],
)
def test_a_page_s_name_leads_to_it_first(page, language, query, link):
    assert link in first_three(page, language, query)[0]


def test_results_keep_their_game_over_a_new_search_and_a_change_of_language(page, game):
    page.goto(f"{game.name}/learn.html")
    for query in ("wolf", "when does the game end"):
        page.fill(".sidebar-search", query)
        page.keyboard.press("Enter")
        page.wait_for_url(re.compile(f"q={query[:4]}.*game={game.name}"))
    page.click(".language-switch a")
    expect(page.locator("#results a").first).to_have_attribute("href", re.compile(game.name))


def test_the_language_switch_keeps_the_place_in_a_page_without_sections(page):
    page.set_viewport_size({"width": 1280, "height": 500})
    page.goto("bakabakashika/glossary.html")
    page.get_by_role("row", name="Reward").evaluate("row => row.scrollIntoView()")
    page.click(".language-switch a")
    expect(page.get_by_role("row", name="いらないごほうび")).to_be_in_viewport()


def test_on_a_phone_a_glossary_s_meanings_have_the_whole_width(page, game):
    page.set_viewport_size(PHONE)
    page.goto(f"ja/{game.name}/glossary.html")
    assert page.locator("article td").nth(2).bounding_box()["width"] > 0.8 * PHONE["width"]


def test_while_the_index_loads_it_does_not_ask_for_a_server(page):
    page.route("**/clauses.json", lambda route: None)
    page.goto("search.html?q=wolf", wait_until="domcontentloaded")
    expect(page.locator("#results")).to_have_text("Searching…")


def test_the_language_switch_keeps_a_place_that_was_scrolled_to_and_a_step(page):
    page.goto(f"{DEER}point.late")
    page.evaluate("document.getElementById('bomb.two').scrollIntoView()")
    page.click(".language-switch a")
    expect(page.locator("[id='bomb.two'] h3")).to_be_in_viewport()
    page.goto("babakobuta/game.html")
    page.get_by_label("Seen by").select_option(index=1)
    page.get_by_role("slider").fill("9")
    page.wait_for_url(re.compile("step=9"))
    page.click(".language-switch a")
    expect(page.get_by_role("slider")).to_have_value("9")
    expect(page.locator(".stepper select")).to_have_js_property("selectedIndex", 1)


def test_on_a_phone_a_whole_game_keeps_still_and_shows_the_opened_cards(page):
    page.set_viewport_size(PHONE)
    page.goto("babakobuta/game.html")
    back, onward = (page.get_by_role("button", name=name, exact=True) for name in ("Back", "Next"))
    assert back.bounding_box()["x"] < onward.bounding_box()["x"]
    tops, opened = set(), []
    for _ in range(20):
        onward.click()
        tops.add(page.locator(".stepper img").evaluate("picture => picture.offsetTop"))
        if "were opened" in page.locator(".stepper ul").inner_text():
            opened.append(page.locator(".stepper img").get_attribute("alt"))
    assert len(tops) == 1
    assert len(re.findall(r"set +\[\w+\] \[\w+\]", opened[0])) == 2


def test_the_language_switch_keeps_the_place_and_the_theme_is_translated(page):
    page.goto(f"{DEER}point.late")
    page.click(".language-switch a")
    expect(page.locator(":target h3")).to_contain_text("指すのが遅れたら")
    assert not re.search("Next|Previous|Back to top", page.locator(".main").text_content())
    first_three(page, "ja/", "typhoon")
    page.click(".language-switch a")
    expect(page.locator(".search-again [name=q]")).to_have_value("typhoon")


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
