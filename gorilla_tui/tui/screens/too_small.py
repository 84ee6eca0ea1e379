"""The screen for a window that is too small."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import SMALLEST, Bindings, GameScreen, key
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph


class TooSmallScreen(GameScreen):
    """The screen that covers the others while the window is too small, and asks to enlarge it."""

    BINDINGS: ClassVar[Bindings] = [key("q", "app.interrupt", N_("Quit"))]
    IS_OVERLAY = True

    def compose(self) -> ComposeResult:
        yield Vertical(Paragraph())
        yield KeyBar(self.state)

    def follow_state(self) -> None:
        text = _("This window is too small: {size}. Make it at least {needed}.")
        text += " " + _("Or play in plain lines: gorilla-tui --plain")
        size, needed = (f"{width}x{height}" for width, height in (self.app.size, SMALLEST))
        self.query_one(Paragraph).text = text.format(size=size, needed=needed)
