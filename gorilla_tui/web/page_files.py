"""Puts the page together as two answers: the first screen, and the rest, which a browser may keep.

A new TCP connection sends about 14 kB before it waits for a round trip. The first answer fits in
that, once it is compressed.
"""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from typing import NamedTuple

import msgspec

from gorilla_tui.text.language import _
from gorilla_tui.web.bundling import bundles, exports_of
from gorilla_tui.web.page_content import PageContent, PageHello
from gorilla_tui.web.page_source import PAGE, source
from gorilla_tui.web.pictures import face_id, icon_id, symbols
from net.model.faces import FACES

# The stylesheets are joined in this sequence, so a rule in a later one overrides an earlier one.
_FIRST_STYLES = "base.css", "start-screen.css"
_LATER_STYLES = (
    "parts.css",
    "sheet.css",
    "between-games.css",
    "journey.css",
    "game.css",
    "wordless.css",
    "forced-colours.css",
)
_FIRST_ICONS = "pointer", "globe", "learn", "alone", "watch", "hourglass"
_FIRST_PICTURES = "logo", *map(face_id, FACES), *map(icon_id, _FIRST_ICONS)


class PageFiles(NamedTuple):
    """The parts of the page that are the same for every browser."""

    template: str  # This is index.html, with its names in braces still to be filled in.
    first_script: str
    first_styles: str
    first_pictures: str
    rest: str  # This one script holds every other module, style and picture.
    later_styles: str
    version: str  # This changes whenever any of the other parts does.

    @property
    def rest_path(self) -> str:
        return f"/rest-{self.version}.js"

    @property
    def allowed_inline(self) -> str:
        """The directives of a Content-Security-Policy that allow our inline code, and no other."""
        styles = f"{_hash_source(self.first_styles)} {_hash_source(self.later_styles)}"
        return f"script-src 'self' {_hash_source(self.first_script)}; style-src {styles}"

    def first_answer(self, hello: PageHello, welcome: PageContent) -> str:
        """Return the page's HTML. The caller must have switched to the language of `hello`."""
        # The rules are long, and the first screen does not show them, so only the stream has them.
        given = {"hello": msgspec.structs.replace(hello, rules=[]), "welcome": welcome}
        # A player's name must not be able to end the element that holds it.
        data = msgspec.json.encode(given).decode().replace("<", r"\u003c")
        return self.template.replace('lang="en"', f'lang="{hello.language}"', 1).format(
            rest_path=self.rest_path,
            styles=f"<style>{self.first_styles}</style>",
            pictures=self.first_pictures,
            too_old=escape(_("If this stays, try a newer browser, with JavaScript on.")),
            scripts=f'<script id="given" type="application/json">{data}</script>'
            f"<script>{self.first_script}</script>",
        )


@cache
def page_files() -> PageFiles:
    template, pictures = (PAGE / "index.html").read_text("utf-8"), dict(symbols())
    first_pictures = "".join(pictures.pop(name) for name in _FIRST_PICTURES)
    first_styles = "".join(map(source, _FIRST_STYLES))
    later_styles = "".join(map(source, _LATER_STYLES))
    first_script, later_modules = bundles(source, "first-screen.js", "main.js")
    # Swapping the quotes saves a backslash before each of them.
    later_pictures = "".join(pictures.values()).replace('"', "'")
    added = f"{json.dumps(later_styles)}, {json.dumps(later_pictures)}"
    rest = f"{exports_of('first-screen.js')}.addStylesAndPictures({added});\n{later_modules}"
    parts = template, first_script, first_styles, first_pictures, rest, later_styles
    return PageFiles(*parts, version=sha256("".join(parts).encode()).hexdigest()[:16])


def _hash_source(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
