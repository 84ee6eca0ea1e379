"""A widget for plain text."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from gorilla_tui.tui.drawing.glyphs import wrapped


class Paragraph(Widget):
    """A few wrapped lines of text.

    The text is never read as markup, so it may hold players' names.
    """

    text = reactive("", layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrapped(self.text, width)) if self.text else 0

    def render(self) -> Content:
        return Content("\n".join(wrapped(self.text, self.size.width)))
