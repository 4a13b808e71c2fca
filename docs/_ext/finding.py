"""The search index: one Pagefind record for each clause, section and public name."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from translations import is_for_players

_NO_PROSE = (nodes.section, nodes.literal_block, nodes.raw, nodes.comment, nodes.title)
_ASIDES = {"example", "folded", "our-clause"}
_NOT_BY_SECTION = ("/rulings", "/glossary")  # what they say is found with its clause


class Entry(NamedTuple):
    link: str
    title: str
    page: str
    excerpt: str
    text: str
    names: list[str]  # a query that is just one of these leads here first
    readers: str


def prose(node):
    if isinstance(node, nodes.paragraph):
        yield " ".join(node.astext().split())
    for child in () if isinstance(node, nodes.paragraph | nodes.Text) else node.children:
        skipped = isinstance(child, (*_NO_PROSE, addnodes.desc, nodes.Text))
        if not skipped and not _ASIDES & set(child["classes"]):
            yield from prose(child)


def glossary(tree):
    """By clause, the words in either language that lead to it."""
    terms = defaultdict(list)
    for row in (row for body in tree.findall(nodes.tbody) for row in body):
        english, japanese, *_, clause = row
        for link in clause.findall(addnodes.pending_xref):
            words = re.split("[,、]", f"{english[0].rawsource},{japanese.astext()}")
            terms[link["reftarget"].partition(":")[2]] += [re.sub("<!--.*", "", w) for w in words]
    return terms


def entries(env, docname):
    tree, page = env.get_doctree(docname), env.titles[docname].astext()
    game, _, kind = docname.rpartition("/")
    terms = glossary(env.get_doctree(f"{game}/glossary")) if kind == "rules" else {}
    readers = "players" if is_for_players(docname) and kind not in ("model", "laws") else "others"
    sections = [*tree.findall(nodes.section)]
    for section in sections[:1] if docname.endswith(_NOT_BY_SECTION) else sections:
        anchor, title, text = section["ids"][0], section[0].astext(), [*prose(section)]
        names = (
            [anchor, *terms.get(anchor, ())] if kind in ("rules", "laws") and "." in anchor else []
        )
        if text:
            yield Entry(
                f"{docname}.html#{anchor}", title, page, text[0], " ".join(text), names, readers
            )
    for described in tree.findall(addnodes.desc):
        signature, text = described[0], [*prose(described[-1])]
        if signature["ids"]:
            anchor, name = signature["ids"][0], signature["fullname"]
            excerpt, url = "".join(text[:1]), f"{docname}.html#{anchor}"
            yield Entry(url, name, page, excerpt, " ".join(text), [anchor, name], "others")


def plain(name):
    """As `search.js` makes a query."""
    return re.sub(r"[^\w.]|[ー〜～]", "", name.lower())


def html(entry, language):
    def hidden(role, key, value):
        return f'<meta data-pagefind-{role}="{key}[content]" content="{escape(value)}">'

    head = [hidden("meta", key, getattr(entry, key)) for key in ("link", "page", "excerpt")]
    head += [hidden("filter", "name", plain(name)) for name in entry.names]
    head.append(hidden("filter", "readers", entry.readers))
    return (
        f'<html lang="{language}"><head>{"".join(head)}</head><body><h1>{escape(entry.title)}</h1>'
        f'<p data-pagefind-weight="4">{escape("、 ".join(entry.names[1:]))}</p>'
        f"<p>{escape(entry.text)}</p></body></html>"
    )


def write_index(app, error):
    if error or app.builder.format != "html":
        return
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
