"""Text that is generated from the spec and the library, in place of `<!-- generate: NAME -->`.

It goes in before the page is parsed, so it is translated like any other text.
"""

import inspect
import json
import re
import tomllib
from importlib import import_module
from itertools import groupby
from pathlib import Path

from docutils import nodes
from focuses import focus_of
from listings import listing, pieces, with_helpers

from cardrules import GAMES
from cardrules.adapters import Encoding
from cardrules_spec import RULEBOOKS
from cardrules_spec.clauses import heading
from tests.support import trace

DOCS = Path(__file__).parents[1]
OURS = "Our clause: the rulebook does not say this."


def sections(game):
    return [(each.title, each.introduction, each.clauses) for each in RULEBOOKS[game].sections]


def rules(game):
    claims = list(trace.claims(game))
    for title, introduction, clauses in sections(game):
        yield from (f"## {title}", introduction)
        for clause in clauses:
            yield f"({game}:{clause.id})=\n### {clause.title} `{clause.id}`"
            if clause.ours:
                yield box("our-clause", OURS)
            yield clause.statement
            if clause.heading:
                source = "It fills a gap in this section:" if clause.ours else "In the rulebook:"
                yield box("heading", source, f'<p lang="ja">{clause.heading}</p>')
            for ruling in clause.rulings:
                yield box("ruling", "**Our ruling**", ruling.gap, ruling.choice)
            examples = [each for each in clause.examples if each.run_up.game == game]
            shown = [example(each, clause.id, number) for number, each in enumerate(examples, 1)]
            yield from shown[:1]
            yield folded("More examples", *shown[1:], fence=5) if shown[1:] else ""
            home = inspect.getmodule(clause.code)
            shown = listing(with_helpers(home, clause.code.__name__, *RULEBOOKS[game].modules))
            links = [
                f"{{source}}`{each.function} <{where(each)}>`"
                for each in claims
                if each.clause == clause.id
            ]
            yield folded("The executable rule", shown, "In the library:", ", ".join(links))


def questions(game, language):
    asked = tomllib.loads((DOCS / "questions" / f"{game}.toml").read_text("utf-8"))
    for title, _, clauses in sections(game):
        entries = []
        for clause in clauses:
            for number, ruling in enumerate([None, *clause.rulings]):
                own = asked.get(f"{clause.id} {number}" if number else clause.id, {})
                if "answer" in own:
                    entries.append(answered(game, own, language, clause, ruling))
        yield from [f"## {title}", *entries] if entries else []


def answered(game, asked, language, clause, ruling):
    """Write a common question, its direct answer, whose rule that is, and links to its clauses."""
    answer = asked["answer"][language]
    if ruling:
        answer = box("ruling", "**Our ruling**", answer)
    elif clause.ours:
        answer += "\n\n" + box("our-clause", OURS)
    links = [f"{{ref}}`{game}:{each}`" for each in (clause.id, *asked["answer"].get("see", ()))]
    return box("question", f"**{asked[language][0]}**", answer, " · ".join(links), fence=4)


def box(kind, *paragraphs, fence=3):
    return f"{':' * fence}{{container}} {kind}\n" + "\n\n".join(paragraphs) + f"\n{':' * fence}"


def folded(title, *paragraphs, fence=3):
    return f"{':' * fence}{{folded}} {title}\n" + "\n\n".join(paragraphs) + f"\n{':' * fence}"


def where(claim):
    return f"{claim.path.relative_to(trace.LIBRARY).as_posix()}#{claim.line}"


def example(worked, clause, number):
    position = worked.run_up
    header = [f"{key}: {json.dumps(value)}" for key, value in position.options.items()]
    record = "\n".join([f"game: {position.game}", *header, *position.steps])
    about, *_ = *re.findall(r"(?i)seat (\d)", worked.story), 0
    about = int(about) % position.options.get(
        "players", 2
    )  # a story may name a seat that is not there
    settings = f":clause: {clause}\n:example: {number}\n:about: {about}"
    picture = f"```{{picture}}\n{settings}\n\n{record}\n```"
    facts = "\n".join(f"# {json.dumps(fact)}" for fact in worked.facts)
    return box(
        "example",
        worked.story,
        picture if focus_of(position.game, clause, number) else "",
        folded("Its record, and what must then be true", f"```text\n{record}\n{facts}\n```"),
        fence=4,
    )


def rulings(game):
    for clause in (clause for _, _, clauses in sections(game) for clause in clauses):
        for ruling in clause.rulings:
            rows = [
                ("Our ruling", ruling.choice),
                ("Other readings", ruling.others),
                ("Why", ruling.reason),
            ]
            rows.append(("Clause", f"{{ref}}`{game}:{clause.id}`"))
            rows += [("Option", f"`{ruling.option}`")] if ruling.option else []
            yield f"## {ruling.gap}"
            yield box("reasons", table(rows))


def table(rows, header=None):
    """A list table, so that each cell is a paragraph of its own to translate."""
    lines = ["* - " + "\n  - ".join(map(str, row)) for row in ([header] if header else []) + rows]
    option = ":header-rows: 1" if header else ":stub-columns: 1"
    return "\n".join(["```{list-table}", option, "", *lines, "```"])


def laws(game):
    for law in RULEBOOKS[game].laws:
        home, shared = inspect.getmodule(law.holds), inspect.getmodule(type(law))
        [name] = [
            name for name, value in vars(home).items() if getattr(value, "holds", None) is law.holds
        ]
        shown = listing([p for p in with_helpers(home, name, shared) if p.name != "Moment"])
        yield from (f"({game}:{law.id})=\n## {law.title} `{law.id}`", law.statement)
        yield from (box("established", law.established), folded("The predicate", shown))


def code(path):
    """All of one of the spec's modules that is no clause or law."""
    yield listing(
        [
            each
            for each in pieces(import_module(f"cardrules_spec.{path}")).values()
            if each.is_helper
        ]
    )


def play(game):
    package = inspect.getmodule(RULEBOOKS[game].play)
    yield listing(list(pieces(package).values()))


def helpers(game):
    for section in RULEBOOKS[game].modules:
        if shown := [each for each in pieces(section).values() if each.is_helper]:
            yield folded(heading(section)[0], listing(shown))


def steps(game):
    grammar = RULEBOOKS[game].grammar
    forms = [
        (", ".join(f"`{each}`" for each in step.forms), f"`{step.turn}`", step.meaning)
        for step in grammar.steps
    ]
    yield table(forms, ("Step", "Turn", "Meaning"))
    kinds = [
        (f"`{name}`", ", ".join(f"`{word}`" for word in choices(kind)))
        for name, kind in grammar.kinds.items()
    ]
    kinds.append(("`PARTS`", ", ".join(f"`{part}`" for part in grammar.parts)))
    yield "A word in capitals stands for one of these. A part in square brackets may be left out."
    yield table(kinds)


def choices(kind):
    return [*kind.words, "0 1 2 …"] if kind.numbers_below else kind.words


def encoding(game):
    numbers = Encoding(GAMES[game].options())
    runs = [
        list(run) for _, run in groupby(enumerate(numbers.actions), lambda each: each[1].split()[0])
    ]
    yield table(
        [
            (f"{run[0][0]} to {run[-1][0]}", f"`{run[0][1]}`, `{run[1][1]}` … `{run[-1][1]}`")
            if len(run) > 2
            else (
                ", ".join(str(number) for number, _ in run),
                ", ".join(f"`{text}`" for _, text in run),
            )
            for run in runs
        ],
        ("Numbers", "Actions"),
    )
    for layout, headings in (
        (numbers.layout, ("Part", "Shape", "Its 1s")),
        (numbers.memory_layout, ("Part of the memory", "Shape", "Its entries")),
    ):
        shapes = [(f"`{p.name}`", " × ".join(map(str, p.shape)), p.meaning) for p in layout]
        yield table(shapes, headings)


GENERATORS = {
    each.__name__: each for each in (rules, rulings, laws, code, play, helpers, steps, encoding)
}


def generate(app, docname, source):
    def text(match):
        for path in (trace.LIBRARY.parents[1] / "spec").rglob("*.py"):
            app.env.note_dependency(str(path))
        if match[1] == "questions":
            # Each language has its own, so there is nothing here for the catalogue.
            language = "ja" if app.builder.name == "gettext" else app.config.language
            return "\n\n".join(questions(match[2], language))
        return "\n\n".join(GENERATORS[match[1]](match[2]))

    source[0] = re.sub(r"<!-- generate: (\w+) ([\w.]+) -->", text, source[0])


def anchor_clauses(app, doctree):
    """A clause's anchor is its very id, which no label can give. A dash may stand for its dot."""
    for section in (
        doctree.findall(nodes.section) if app.env.docname.endswith(("/rules", "/laws")) else ()
    ):
        if isinstance(last := section[0][-1], nodes.literal):
            section["ids"][:0] = [last.astext(), nodes.make_id(last.astext())]


def setup(app):
    app.connect("doctree-read", anchor_clauses, priority=100)
    app.connect("source-read", generate)
    return {"parallel_read_safe": True}
