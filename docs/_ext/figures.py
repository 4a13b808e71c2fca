"""Pictures that the library draws as the site is built, and folded blocks."""

import json
from hashlib import sha256
from html import escape
from pathlib import Path

from attrs import evolve
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from cardrules import Narrator, records
from cardrules._parts.scene_svg import as_svg
from cardrules._parts.scene_text import as_text
from cardrules._parts.words import Voice


class Drawing(SphinxDirective):
    @property
    def say(self):
        return Voice("ja" if self.config.language == "ja" else "en")

    def draw(self, game, state, seat, *, only=None):
        """The address and the alt text of a picture. Seat `None` sees everything."""
        view = game.reveal(state) if seat is None else game.view(state, seat)
        scene = game.pictures.scene(view, self.say)
        eyes = self.say("every card shown", "すべてのカードを表示")
        if seat is not None:
            eyes = self.say(f"as seat {seat} sees it", f"席{seat}から見た様子")
        if only is None:
            scene = evolve(
                scene,
                headline=self.say(f"{scene.headline} ({eyes})", f"{scene.headline}（{eyes}）"),
            )
        else:
            rows = tuple(row for row in scene.rows if row.seat in only)
            columns = max(
                5, *(sum(len(g.tiles) for g in row.groups if not g.tokens) for row in rows)
            )
            scene = evolve(scene, headline=eyes.capitalize(), rows=rows, columns=min(columns, 8))
        svg = as_svg(scene, game.pictures.art).encode()
        path = Path(self.env.app.outdir, "_figures", f"{sha256(svg).hexdigest()[:16]}.svg")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(svg)
        width, height = (
            int(each) for each in svg.split(b'viewBox="0 0 ')[1].split(b'"')[0].split()
        )
        address = "../" * self.env.docname.count("/") + f"_figures/{path.name}"
        return {"src": address, "alt": as_text(scene), "width": width, "height": height}


def img(picture):
    attributes = " ".join(f'{key}="{escape(str(value))}"' for key, value in picture.items())
    return f'<img class="picture" loading="lazy" {attributes}>'


class Picture(Drawing):
    """The table at the end of a record. `:hands:` keeps only those seats' rows."""

    has_content = True
    option_spec = dict.fromkeys(("seat", "hands"), str)

    def run(self):
        [record] = records.loads("\n".join(self.content), self.env.docname)
        hands = self.options.get("hands")
        pictures = [
            self.draw(
                record.game,
                record.last_state(),
                None if seat == "all" else int(seat),
                only=hands and [int(each) for each in hands.split()],
            )
            for seat in self.options.get("seat", "all").split()
        ]
        return [
            nodes.raw(
                "", f'<div class="pictures">{"".join(map(img, pictures))}</div>', format="html"
            )
        ]


class Stepper(Drawing):
    """A record's file, to step through from any seat. `stepper.js` adds the controls."""

    required_arguments = 1

    def run(self):
        relative, path = self.env.relfn2path(self.arguments[0])
        self.env.note_dependency(relative)
        [record] = records.load(path)
        narrator, say = Narrator(record.game, self.say.lang), self.say
        steps = [step for step in record.replay() if narrator.story(step.events(None))]
        seats = [
            {
                "name": say("All cards", "すべて") if seat is None else say.subject(seat),
                "frames": [
                    {
                        "picture": self.draw(record.game, step.state, seat),
                        "story": narrator.story(step.events(seat)),
                    }
                    for step in steps
                ],
            }
            for seat in (*range(record.options.players), None)
        ]
        words = {
            "back": say("Back", "戻る"),
            "next": say("Next", "進む"),
            "step": say("Step", "手順"),
            "eyes": say("Seen by", "視点"),
        }
        data = escape(json.dumps({"seats": seats, "words": words}, ensure_ascii=False))
        first = img(seats[0]["frames"][-1]["picture"])
        return [
            nodes.raw("", f'<div class="stepper" data-game="{data}">{first}</div>', format="html")
        ]


class Folded(SphinxDirective):
    has_content, required_arguments, final_argument_whitespace = True, 1, True

    def run(self):
        title = nodes.paragraph(self.arguments[0], self.arguments[0])
        self.set_source_info(title)
        parts = ("<details><summary>", "</summary>", "</details>")
        opening, middle, closing = (nodes.raw("", each, format="html") for each in parts)
        return [
            nodes.container("", opening, title, middle, *self.parse_content_to_nodes(), closing)
        ]


def setup(app):
    for directive in (Picture, Stepper, Folded):
        app.add_directive(directive.__name__.lower(), directive)
    return {"parallel_read_safe": True}
