"""What the search page reads: the library's index of the clauses, with their text in the site's
language, and a Pagefind record for each other section and public name.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes

from cardrules import GAMES
from cardrules._cli import search as _search
from cardrules._core.language import Voice, prose
from cardrules_spec import RULEBOOKS

_NO_PROSE = (nodes.section, nodes.literal_block, nodes.raw, nodes.comment, nodes.title)
_ASIDES = {"example", "folded", "our-clause"}
_NOT_BY_SECTION = ("/rules", "/rulings", "/questions", "/glossary")  # it is found with its clause
#: What else a reader may call each kind of players' page, in either language.
_ALSO_CALLED = {
    "learn": ("learn to play", "how to play", "遊び方", "あそびかた"),
    "summary": ("one page", "cheat sheet", "quick reference", "早見表", "はやみひょう"),
    "questions": ("common questions", "FAQ", "よくある質問"),
    "glossary": ("用語集",),
    "rulings": ("裁定",),
    "laws": ("法則",),
    "game": ("a whole game", "example game"),
}


class Entry(NamedTuple):
    link: str
    title: str
    page: str
    excerpt: str
    text: str
    names: list[str]  # a query that is just one of these leads here first


def paragraphs(node):
    if isinstance(node, nodes.paragraph):
        yield " ".join(node.astext().split())
    for child in () if isinstance(node, nodes.paragraph | nodes.Text) else node.children:
        skipped = isinstance(child, (*_NO_PROSE, addnodes.desc, nodes.Text))
        if not skipped and not _ASIDES & set(child["classes"]):
            yield from paragraphs(child)


def entries(env, docname):
    tree, page = env.get_doctree(docname), env.titles[docname].astext()
    kind = docname.rpartition("/")[2]
    sections = [*tree.findall(nodes.section)]
    for section in sections[:1] if docname.endswith(_NOT_BY_SECTION) else sections:
        anchor, title, text = section["ids"][0], section[0].astext(), [*paragraphs(section)]
        names = [anchor, anchor.removeprefix("law.")] if kind == "laws" and "." in anchor else []
        if section is sections[0]:
            names += [kind, title, *_ALSO_CALLED.get(kind, ())]
        if text or names:
            link, excerpt = f"{docname}.html#{anchor}", "".join(text[:1])
            yield Entry(link, title, page, excerpt, " ".join(text), names)
    for described in tree.findall(addnodes.desc):
        signature, text = described[0], [*paragraphs(described[-1])]
        if signature["ids"]:
            anchor, name = signature["ids"][0], signature["fullname"]
            excerpt, url = "".join(text[:1]), f"{docname}.html#{anchor}"
            names = [anchor, name, anchor.removeprefix("cardrules.")]
            names += [name.rpartition(".")[2]] if "_" in name else []
            yield Entry(url, name, page, excerpt, " ".join(text), names)


def plain(name):
    """As `search.js` makes a query."""
    return re.sub(r"[^\w.]|[ー〜～]", "", name.lower())


def html(entry, language):
    def hidden(role, key, value):
        return f'<meta data-pagefind-{role}="{key}[content]" content="{escape(value)}">'

    head = [hidden("meta", key, getattr(entry, key)) for key in ("link", "page", "excerpt")]
    head += [hidden("filter", "name", plain(name)) for name in entry.names]
    return (
        f'<html lang="{language}"><head>{"".join(head)}</head><body><h1>{escape(entry.title)}</h1>'
        f'<p data-pagefind-weight="4">{escape("、 ".join(entry.names[1:]))}</p>'
        f"<p>{escape(entry.text)}</p></body></html>"
    )


def answer_text(answer, language):
    clause = RULEBOOKS[answer.game].clauses[answer.clause]
    ruling = clause.rulings[answer.ruling - 1] if answer.ruling else None
    said = [ruling.gap, ruling.choice] if ruling else [clause.statement]
    return {
        "title": prose(clause.title, language),
        "game": Voice(language)(GAMES[answer.game].title),
        "whose": "ruling" if ruling else "ours" if clause.ours else "designer",
        "text": " ".join(prose(each, language) for each in said),
    }


def write_index(app, error):
    if error or app.builder.format != "html":
        return
    index = _search.index()
    texts = [answer_text(_search.Answer(*each), app.config.language) for each in index["answers"]]
    text = json.dumps(index | {"texts": texts}, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "clauses.json").write_text(text, "utf-8")
    shutil.rmtree(out := Path(app.outdir, "pagefind"), ignore_errors=True)
    found = (each for name in sorted(app.env.found_docs) for each in entries(app.env, name))
    with tempfile.TemporaryDirectory() as folder:
        for number, entry in enumerate(found):
            Path(folder, f"{number}.html").write_text(html(entry, app.config.language), "utf-8")
        pagefind = [sys.executable, "-m", "pagefind", "--silent", "--output-path", out]
        subprocess.run([*pagefind, "--site", folder], check=True)


def setup(app):
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
