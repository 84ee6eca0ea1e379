"""On the way to a table, or at one whose cards can't be shown yet."""

from textual.geometry import Region

from gorilla_tui.art import logo_picture
from gorilla_tui.screens.holdup import Holdup, draw_holdup, holdup
from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.keys import Key
from net.api.intents import Leave


class Waiting(Screen):
    def keys(self) -> list[Key]:
        return [*self._holdup().keys, Key("escape q", self._give_up, _("Back"))]

    def draw(self, canvas: Canvas) -> None:
        page, logo = canvas.page, sprite(logo_picture, canvas.look)
        canvas.blit(page.x + (page.width - logo.width) // 2, page.y, logo)
        draw_holdup(canvas, Region(page.x, page.y + 10, page.width, 11), self._holdup())
        self.draw_footer(canvas)

    def _holdup(self) -> Holdup:
        if self.scene.table:
            return holdup(self) or Holdup(_("One moment…"), _("The cards are on their way."))
        return Holdup(_("Looking for the table…"), _("It will appear here by itself."))

    def _give_up(self) -> None:
        self.app.forget_first()
        self.sitting.do(Leave())
