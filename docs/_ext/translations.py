"""The players' pages must be whole in Japanese. The programmers' pages stay in English."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging
from sphinx.util.nodes import extract_messages

from cardrules_spec import RULEBOOKS

_CODE = re.compile(r"(\{\w+\})?`[^`]*`")


def is_for_players(docname):
    return docname in ("index", "play", "friends") or docname.partition("/")[0] in RULEBOOKS


def needs_translating(message):
    return bool(re.search("[A-Za-z]{2}", _CODE.sub("", message)))


def keep_only_the_title(app, docname, source):
    if app.builder.name == "gettext" and not is_for_players(docname):
        source[0] = source[0].partition("\n\n")[0]


def check(app, doctree):
    """A changed sentence has no translation any more, so this catches stale ones too."""
    if app.config.language != "ja" or not is_for_players(app.env.docname):
        return
    for node, message in extract_messages(doctree):
        # Sphinx marks no caption as translated, and front matter is not for readers.
        exempt = isinstance(node, addnodes.toctree) or isinstance(
            node.parent, nodes.field | nodes.field_body
        )
        if node.get("translated") is False and needs_translating(message) and not exempt:
            logging.getLogger(__name__).warning("no Japanese for: %s", message, location=node)


def setup(app):
    app.connect("source-read", keep_only_the_title, priority=100)
    app.connect("doctree-read", check, priority=100)
    return {"parallel_read_safe": True}
