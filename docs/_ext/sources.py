"""The library's source as pages, and the role {source} that links to a line of it."""

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.util.docutils import ReferenceRole

from cardrules_spec import RULEBOOKS
from tests.support import trace


class Source(ReferenceRole):
    def run(self):
        path, _, line = self.target.partition("#")
        address = "../" * self.env.docname.count("/") + f"source/{path}.html#L-{line}"
        name = nodes.literal("", f"{path.rpartition('/')[2]}: {self.title}")
        return [nodes.reference("", "", name, refuri=address, internal=True)], []


def pages(app):
    for path in {claim.path for game in RULEBOOKS for claim in trace.claims(game)}:
        name = path.relative_to(trace.LIBRARY).as_posix()
        code = highlight(path.read_text("utf-8"), PythonLexer(), HtmlFormatter(linespans="L"))
        body = f'<h1>cardrules/{name}</h1><div class="source">{code}</div>'
        yield f"source/{name}", {"title": name, "body": body}, "page.html"


def setup(app):
    app.add_role("source", Source())
    app.connect("html-collect-pages", pages)
    return {"parallel_read_safe": True}
