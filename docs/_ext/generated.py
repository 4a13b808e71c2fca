"""Text that is generated from the spec and the library, in place of `<!-- generate: NAME -->`.

It goes in before the page is parsed, so it is translated like any other text.
"""

import inspect
import json
import re
from importlib import import_module
from itertools import groupby

from docutils import nodes
from focus import focus_of
from listings import listing, pieces, with_helpers

from cardrules import GAMES
from cardrules.adapters import Encoding
from spec import RULEBOOKS, SHARED, trace
from spec.clauses import clauses_in, heading


def sections(game):
    return [(*heading(each), clauses_in(each)) for each in (*RULEBOOKS[game].sections, *SHARED)]


def rules(game):
    claims = list(trace.claims(game))
    for title, introduction, clauses in sections(game):
        yield from (f"## {title}", introduction)
        for clause in clauses:
            yield f"({game}:{clause.id})=\n### {clause.title} `{clause.id}`"
            if clause.ours:
                yield box("our-clause", "Our clause: the rulebook does not say this.")
            yield clause.statement
            if clause.heading:
                yield box("heading", "In the rulebook:", f'<p lang="ja">{clause.heading}</p>')
            for ruling in clause.rulings:
                yield box("ruling", "**Our ruling**", ruling.gap, ruling.choice)
            examples = [each for each in clause.examples if each.run_up.game == game]
            shown = [example(each, clause.id) for each in examples]
            yield from shown[:1]
            yield folded("More examples", *shown[1:], fence=5) if shown[1:] else ""
            home = inspect.getmodule(clause.code)
            shown = listing(with_helpers(home, clause.code.__name__, *RULEBOOKS[game].sections))
            links = [
                f"{{source}}`{each.function} <{where(each)}>`"
                for each in claims
                if each.clause == clause.id
            ]
            yield folded("The executable rule", shown, "In the library:", ", ".join(links))


def box(kind, *paragraphs, fence=3):
    return f"{':' * fence}{{container}} {kind}\n" + "\n\n".join(paragraphs) + f"\n{':' * fence}"


def folded(title, *paragraphs, fence=3):
    return f"{':' * fence}{{folded}} {title}\n" + "\n\n".join(paragraphs) + f"\n{':' * fence}"


def where(claim):
    return f"{claim.path.relative_to(trace.LIBRARY).as_posix()}#{claim.line}"


def example(worked, clause):
    position = worked.run_up
    header = [f"{key}: {json.dumps(value)}" for key, value in position.options.items()]
    record = "\n".join([f"game: {position.game}", *header, *position.steps])
    seats = [fact["seat"] for fact in worked.facts if fact["fact"] in ("view", "event")]
    seat = "all" if len(set(seats)) != 1 or seats[0] is None else seats[0]
    about, *_ = *re.findall(r"(?i)seat (\d)", worked.story), 0
    about = int(about) % position.options.get(
        "players", 2
    )  # a story may name a seat that is not there
    picture = f"```{{picture}}\n:seat: {seat}\n:clause: {clause}\n:about: {about}\n\n{record}\n```"
    facts = "\n".join(f"# {json.dumps(fact)}" for fact in worked.facts)
    return box(
        "example",
        worked.story,
        picture if focus_of(position.game, clause) else "",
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
        [name] = [name for name, value in vars(home).items() if value is law]
        shown = listing([p for p in with_helpers(home, name, shared) if p.name != "Moment"])
        yield from (f"({game}:{law.id})=\n## {law.title} `{law.id}`", law.statement)
        yield from (box("established", law.established), folded("The predicate", shown))


def code(path):
    """All of one of the spec's modules that is no clause or law."""
    yield listing(
        [each for each in pieces(import_module(f"spec.{path}")).values() if each.is_helper]
    )


def play(game):
    package = inspect.getmodule(RULEBOOKS[game].play)
    yield listing(list(pieces(package).values()))


def helpers(game):
    for section in RULEBOOKS[game].sections:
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
