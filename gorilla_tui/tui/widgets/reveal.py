"""The widget that shows the gorilla during a race."""

from functools import lru_cache

from rich.style import Style
from textual.geometry import Region

from gorilla_tui.art import gorilla_picture
from gorilla_tui.state.advice import race_advice
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, Sprite
from gorilla_tui.tui.drawing.keys import Key, draw_key
from gorilla_tui.tui.drawing.palette import PALETTES, Palette
from gorilla_tui.tui.drawing.plate import mood_style
from gorilla_tui.tui.drawing.pointer import draw_space_bar
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

# This text is never translated and appears nowhere else, so a program can watch the terminal for
# it. It is on the last row, so by the time it appears, the whole picture has been painted.
SHOUT = "GORILLA!!!"


@lru_cache(maxsize=2)
def _picture(width: int, height: int, palette: Palette) -> Canvas:
    """Draw the gorilla and `SHOUT`, leaving empty the row that says what to do."""
    canvas = Canvas(width, height, palette)
    canvas.blit(0, 0, Sprite(gorilla_picture(width, height - 2, palette.look)))
    canvas.fill(Region(0, height - 2, width, 2), palette.alarm)
    canvas.centre(canvas.region, height - 1, SHOUT, palette.alarm)
    return canvas


class GorillaReveal(CanvasWidget):
    """The roaring gorilla that fills the window during a race. A click anywhere on it is a slap."""

    def prepare_pictures(self) -> None:
        """Cache the picture and its escape codes, which are too slow to make when a race starts."""
        ready = _picture(*self.app.size, PALETTES[self.app.theme])
        for y in range(ready.height):
            ready.strip(y).render(self.app.console)

    def draw(self, canvas: Canvas) -> None:
        scene, palette = self.table.scene, canvas.palette
        if (gorilla := scene.gorilla) is None:
            return
        if advice := race_advice(self.table, gorilla, canvas):
            style = mood_style(palette, advice.mood) if advice.mood else palette.plate
            _draw_with_advice(canvas, advice.text, style, prominent=advice.mood is not None)
        else:
            slap = _("►►► Slap! Space or click ◄◄◄")
            text = _("►►► Twins! Slap first! ◄◄◄") if gorilla.twins else slap
            _draw_with_advice(canvas, text, palette.lit)
            if self.state.player.practice_round:
                draw_space_bar(canvas, canvas.height - 2)
        canvas.spot(canvas.region, "app.slap")
        if scene.view and scene.view.may_call:
            key = Key((("G", "key('g')"),), _("Gorilla!"), lit=True)
            canvas.write(0, canvas.height - 2, " " * key.width, palette.panel)
            draw_key(canvas, 0, canvas.height - 2, key)


def _draw_with_advice(canvas: Canvas, advice: str, style: Style, prominent: bool = False) -> None:
    """Draw the gorilla with a line of advice. `prominent` advice gets a tall band over the chin."""
    canvas.start_from(_picture(canvas.width, canvas.height, canvas.palette))
    band = Region(0, canvas.height - 6, canvas.width, 5)
    if not prominent:
        band = band.shrink((4, 0, 0, 0))
    canvas.fill(band, style)
    canvas.centre(band, band.y + band.height // 2, advice, style)
