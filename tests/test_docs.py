"""Every example in the README and the docs runs."""

import doctest
import importlib
import json
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

from cardrules import records
from cardrules._cli import parser
from cardrules._core.language import Voice
from cardrules._drawing.text import as_text
from cardrules.testing._server import library_server
from cardrules_spec import RULEBOOKS
from cardrules_spec.bakabakashika.run_ups import POINTING
from tests.support.command import COMMAND, cardrules
from tests.support.playing import table_at

ROOT = Path(__file__).parent.parent
SPEC = ROOT / "spec" / "cardrules_spec"
PAGES = [ROOT / "README.md", SPEC / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"))
    return [(language, code) for language, code in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python", "pycon")
def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in blocks(page, "python", "pycon"):
        if "import pyspiel" in code:
            pytest.importorskip("pyspiel")
        if language == "python":
            exec(code, names)
            continue
        session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
        assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
        names = session.globs
    for name, test in names.items():
        if name.startswith("test_") and hasattr(test, "pytestmark"):
            test(test.pytestmark[0].args[1][0])  # with the first of its parameters
        elif name.startswith("test_"):
            test()
        elif name.startswith("Test"):
            test.settings = settings(test.settings, max_examples=5)
            test().runTest()


@pages_with("console")
def test_commands(page, tmp_path, monkeypatch):
    """A simulation is cut to two games. What installs or builds is run by .ci/run instead."""
    lines = [
        line[2:]
        for _, code in blocks(page, "console")
        for line in code.splitlines()
        if line[:2] == "$ "
    ]
    assert lines
    monkeypatch.chdir(tmp_path)
    for words in (shlex.split(part, comments=True) for line in lines for part in line.split("&&")):
        if words[0] == "python" and words[1] != "-m":
            assert (ROOT / words[1]).is_file()
        elif words[:2] == ["cardrules", "simulate"]:
            arguments = parser().parse_args([*words[1:], "--games", "2", "--jobs", "1"])
            assert arguments.run(arguments) == 0
        elif words[:2] == ["cardrules", "serve"]:  # tests/web runs it
            assert parser().parse_args(words[1:]).run
        elif words[0] == "cardrules":
            arguments = [
                each for word in words[1:] for each in (COMMAND if word == "cardrules" else [word])
            ]
            assert cardrules(*arguments, cwd=tmp_path).returncode == 0


@pages_with("text")
def test_records(page):
    for _, text in blocks(page, "text"):
        if "\nseat:" in text:
            assert records.loads_seen(text)[0].log
        else:
            assert records.loads(text)[0].steps


def test_the_protocols_requests_get_the_replies_shown():
    server = library_server()
    hello, *others = (
        map(json.loads, code.splitlines())
        for _, code in blocks(ROOT / "docs" / "conformance.md", "json")
    )
    request, reply = hello
    assert server.answer(request).keys() == reply.keys()
    for request, reply in others:
        assert server.answer(request) == reply


def test_the_readmes_links_lead_to_files():
    links = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_a_sentence_with_no_japanese_fails_the_build(tmp_path):
    (tmp_path / "conf.py").write_text(
        f"import sys; sys.path[:0] = {[str(ROOT), str(ROOT / 'docs' / '_ext')]}\n"
        "extensions = ['myst_parser', 'translations']; gettext_compact = 'cardrules'\n"
        f"locale_dirs = [{str(ROOT / 'docs' / 'locale')!r}]\n"
    )
    (tmp_path / "index.md").write_text("# Meaning\n\nA new sentence.\n\n`only code`\n")
    build = [sys.executable, "-m", "sphinx", "-qW", "-b", "dummy", "-D", "language=ja", ".", "out"]
    done = subprocess.run(build, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.findall("no Japanese for: (.*?)(?:\x1b|$)", done.stderr, re.M) == ["A new sentence."]


def test_the_site_shows_every_function_of_the_spec(game, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "_ext")
    generated = importlib.import_module("generated")
    pages = "".join(path.read_text("utf-8") for path in (ROOT / "docs" / game.name).glob("*.md"))
    shown = "".join(
        text
        for name, argument in re.findall(r"<!-- generate: (\w+) ([\w.]+) -->", pages)
        if name != "questions"
        for text in generated.GENERATORS[name](argument)
    )
    files = [*(SPEC / game.name).glob("*.py"), SPEC / "general.py"]
    source = "".join(path.read_text("utf-8") for path in files if path.stem != "run_ups")
    definitions = re.findall(r"(?m)^(?:def|class) \w+[(:]", source)
    assert "def play(" in definitions
    assert [each for each in definitions if each not in shown] == []


def test_no_two_questions_share_an_answer_and_so_its_japanese():
    sections = [each for book in RULEBOOKS.values() for each in book.sections]
    rulings = {r for each in sections for clause in each.clauses for r in clause.rulings}
    asked = Counter(choice for _, choice in {(each.gap, each.choice) for each in rulings})
    assert [choice for choice, count in asked.items() if count > 1] == []


def test_a_figure_shows_and_marks_what_its_clause_is_about(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "_ext")
    [record] = table_at(POINTING + "0 point 1").records

    def figure(clause):
        chosen = importlib.import_module("focuses").focus_of("bakabakashika", clause)
        scenes = importlib.import_module("focus").scenes(record, clause, chosen, 0, Voice("en"))
        return [
            {row.seat: sum(t.marked for g in row.groups for t in g.tiles) for row in scene.rows}
            for scene, _, _ in scenes
        ]

    assert figure("point.pattern") == [{1: 4}]
    assert figure("point.right") == [{0: 0, 1: 4}, {0: 0, 1: 0}]


@pytest.mark.parametrize(
    ("game", "clause", "seen", "unseen"),
    [
        ("babakobuta", "setup.arrows", "↑", "?"),
        ("babakobuta", "wolf.typhoon", "typhoon", "dream"),
        ("babakobuta", "hand.sight", "[?]", "[0 straw] [1 wood]"),
        ("bakabakashika", "hand.order", "[4 blue] [3 deer] [2 red] ", "Field"),
        ("bakabakashika", "scramble.take", "[3 blue] [2 deer] [1 blue] [0 deer]", "[0 deer] [1"),
        ("bakabakashika", "bomb.three", "[3 blue] [2 deer] [1 blue] [0 deer]", "safe from"),
    ],
)
def test_a_clause_s_first_figure_shows_its_point(monkeypatch, game, clause, seen, unseen):
    monkeypatch.syspath_prepend(ROOT / "docs" / "_ext")
    [record] = table_at(RULEBOOKS[game].clauses[clause].examples[0].run_up, rolls=False).records
    chosen = importlib.import_module("focuses").focus_of(game, clause)
    scenes = importlib.import_module("focus").scenes(record, clause, chosen, 0, Voice("en"))
    text = "".join(as_text(scene) for scene, _, _ in scenes)
    assert (seen in text, unseen in text) == (True, False)
