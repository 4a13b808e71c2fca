import sys
from importlib.metadata import version as _version
from importlib.resources import files
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE / "_ext"), str(HERE.parent)]

project = html_title = "cardrules"
author = copyright = "The cardrules maintainers"
release = _version("cardrules")

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx_copybutton",
    "figures",
    "finding",
    "generated",
    "schemas",
    "sources",
    "translations",
]
myst_enable_extensions = ["colon_fence"]
myst_heading_anchors = 2
default_role = "code"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_use_unqualified_type_names = True
copybutton_exclude = ".linenos, .gp, .go"

locale_dirs = ["locale"]
gettext_compact = "cardrules"
gettext_location = False

exclude_patterns = ["node_modules"]
templates_path = ["_templates"]
html_theme = "furo"
html_static_path = [
    "_static",
    str(files("cardrules") / "web" / "static"),
]  # the installed one is compiled
html_css_files = ["rulebook.css"]
html_js_files = [(name, {"defer": "defer"}) for name in ("stepper.js", "language.js")]
html_favicon = "_static/favicon.svg"
html_copy_source = False
html_sidebars = {
    "**": [
        "sidebar/brand.html",
        "sidebar/language.html",
        "sidebar/search.html",
        "sidebar/scroll-start.html",
        "sidebar/navigation.html",
        "sidebar/scroll-end.html",
    ]
}
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#1f6a4d", "color-brand-content": "#1f6a4d"},
    "dark_css_variables": {"color-brand-primary": "#7fd6ae", "color-brand-content": "#7fd6ae"},
}


def add_the_game(app, pagename, *_):
    if pagename == "play" and app.config.play_runtime:
        app.add_css_file("play/play.css")
        app.add_js_file("play/play.js", type="module", **{"data-runtime": app.config.play_runtime})


def skip_an_events_type(app, what, name, *_):
    """`Event` explains it once, and Python's own `type` would be linked to each of them."""
    return True if name == "type" else None


def setup(app):
    app.connect("autodoc-skip-member", skip_an_events_type)
    # Where serve.py has put Pyodide and the wheels. Without them the Play page only says so.
    app.add_config_value("play_runtime", "", "html")
    app.connect("html-page-context", add_the_game)
