"""In place of any screen, while the window is too small for it."""

from textual.geometry import Region

from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table_menus import Leaving
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import MIN_HEIGHT, MIN_WIDTH, Canvas
from gorilla_tui.widgets.keys import Key


class TooSmall(Screen):
    def keys(self) -> list[Key]:
        leave = self.opens(Leaving) if self.app.sitting.playing else self.app.exit
        return [Key("q", leave, _("Quit"))]

    def draw(self, canvas: Canvas) -> None:
        text = _("This window is too small: {size}. Make it at least {needed}.").format(
            size=f"{canvas.width}x{canvas.height}", needed=f"{MIN_WIDTH}x{MIN_HEIGHT}"
        )
        self.draw_footer(canvas)
        region = Region(0, max(canvas.height // 2 - 2, 0), canvas.width, canvas.height)
        canvas.paragraph(region, text, canvas.palette.title)
