"""Sphinx directives: pictures that the library draws as the site is built, and folded blocks."""

import json
from functools import partial
from hashlib import sha256
from html import escape
from pathlib import Path
from xml.etree import ElementTree

import focus
from attrs import evolve
from docutils import nodes
from focuses import focus_of
from sphinx.util.docutils import SphinxDirective

from cardrules import Narrator, records
from cardrules._core.language import Voice
from cardrules._drawing.svg import as_svg
from cardrules._drawing.text import as_text
from cardrules.rooms.games import stage_of


class Drawing(SphinxDirective):
    """The base of the directives that draw tables. The seat `None` sees every card."""

    @property
    def say(self):
        return Voice("ja" if self.config.language == "ja" else "en")

    def eyes(self, seat):
        """Say whose view a picture shows."""
        if seat is None:
            return self.say("every card shown")
        return self.say("as seat {seat} sees it", seat=seat)

    def captioned(self, scene, words, seat):
        """Head a scene with these words, and with whose view it is."""
        eyes = self.eyes(seat)
        headline = self.say("{words} ({eyes})", words=words, eyes=eyes)
        return evolve(scene, headline=headline if words else eyes.capitalize())

    def table(self, game, view, seat, only=None):
        """Draw a whole view, or `only` the hands of some seats."""
        scene = game.layout.scene(view, self.say)
        if only:
            scene = focus.cut(scene, [f"hands.{each}" for each in only])
        return self.draw(game, self.captioned(scene, "" if only else scene.headline, seat))

    def draw(self, game, scene):
        """Write a scene to an SVG file, and give the attributes of an `img` that shows it."""
        svg = as_svg(scene, game.layout.art).encode()
        path = Path(self.env.app.outdir, "_figures", f"{sha256(svg).hexdigest()[:16]}.svg")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(svg)
        root = ElementTree.fromstring(svg)
        width, height = int(root.get("width")), int(root.get("height"))
        address = "../" * self.env.docname.count("/") + f"_figures/{path.name}"
        return {"src": address, "alt": as_text(scene), "width": width, "height": height}


def img(picture):
    attributes = " ".join(f'{key}="{escape(str(value))}"' for key, value in picture.items())
    return f'<img class="picture" loading="lazy" {attributes}>'


class Picture(Drawing):
    """Draws the table where a record ends.

    `:hands:` keeps only those seats' hands, and `:clause:` only the cards that a clause is about.
    """

    has_content = True
    option_spec = dict.fromkeys(("seat", "hands", "clause", "example", "about"), str)

    def run(self):
        [record] = records.loads("\n".join(self.content), self.env.docname)
        if "clause" in self.options:
            pictures = [*self.focused(record)]
        else:
            seats = [None if each == "all" else int(each) for each in self.options["seat"].split()]
            only = self.options.get("hands", "").split()
            pictures = [
                self.table(record.game, record.game.seen_by(record.last_state(), seat), seat, only)
                for seat in seats
            ]
        html = f'<div class="pictures">{"".join(map(img, pictures))}</div>'
        return [nodes.raw("", html, format="html")] if pictures else []

    def focused(self, record):
        """Draw the figure for one of a clause's examples."""
        clause, say = self.options["clause"], self.say
        chosen = focus_of(record.game.name, clause, self.options.get("example", 1))
        words = {"before": say("Before"), "after": say("After"), None: ""}
        about = int(self.options.get("about", 0))
        for scene, seat, when in focus.scenes(record, clause, chosen, about, say):
            yield self.draw(record.game, self.captioned(scene, words[when], seat))


class Stepper(Drawing):
    """Draws a record's file, to step through from any seat. `stepper.js` adds the controls."""

    required_arguments = 1

    def run(self):
        relative, path = self.env.relfn2path(self.arguments[0])
        self.env.note_dependency(relative)
        [record] = records.load(path)
        say = self.say
        seats = [
            {
                "name": say("All cards") if seat is None else say.subject(seat),
                "frames": [*self.frames(record, seat)],
            }
            for seat in (*range(record.options.players), None)
        ]
        words = {
            "back": say("Back"),
            "next": say("Next"),
            "step": say("Step"),
            "eyes": say("Seen by"),
        }
        data = escape(json.dumps({"seats": seats, "words": words}, ensure_ascii=False))
        first = img(seats[0]["frames"][-1]["picture"])
        return [
            nodes.raw("", f'<div class="stepper" data-game="{data}">{first}</div>', format="html")
        ]

    def frames(self, record, seat):
        """Draw and tell each frame of the animation, so that a night's parts are seen in turn."""
        game = record.game
        narrator = Narrator(game, self.say.lang)
        state = game.start(record.options)
        for step in record.replay():
            before = partial(game.seen_by, state, seat)
            after = game.seen_by(step.state, seat)
            for frame in stage_of(game).frames(before, step.events(seat), after, self.say):
                if story := narrator.story(frame.events):
                    yield {"picture": self.table(game, frame.view, seat), "story": story}
            state = step.state


class Folded(SphinxDirective):
    """A block that shows only its title until the reader opens it."""

    has_content = True
    required_arguments = 1
    final_argument_whitespace = True

    def run(self):
        title = nodes.paragraph(self.arguments[0], self.arguments[0])
        self.set_source_info(title)
        parts = ("<details><summary>", "</summary>", "</details>")
        opening, middle, closing = (nodes.raw("", each, format="html") for each in parts)
        return [
            nodes.container(
                "",
                opening,
                title,
                middle,
                *self.parse_content_to_nodes(),
                closing,
                classes=["folded"],
            )
        ]


def setup(app):
    for directive in (Picture, Stepper, Folded):
        app.add_directive(directive.__name__.lower(), directive)
    return {"parallel_read_safe": True}
