"""The recap screen."""

from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.commentary import Commentary
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph


class RecapScreen(GameScreen):
    """The screen that lists the latest events, for a window with no room for the commentary."""

    BINDINGS: ClassVar[Bindings] = [key("escape,e,q,enter", "close", N_("Back"))]

    def compose(self) -> ComposeResult:
        yield Commentary(self.state)
        yield Paragraph()
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def follow_state(self) -> None:
        view = self.table.scene.view
        self.query_one(Paragraph).text = _("Your turn!") if view and view.my_turn else " "
