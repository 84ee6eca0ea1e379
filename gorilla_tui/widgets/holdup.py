"""A panel that says what holds the game up, with the key that ends it."""

from textual.geometry import Region

from gorilla_tui.state.advice import Holdup, on_the_way
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.widgets.glyphs import wrapped
from gorilla_tui.widgets.keys import Key, draw_keys
from net.api.intents import GoOnWithout
from net.model.actions import SetPaused

_KEYS = {GoOnWithout: ("o", "go_on"), SetPaused: ("p", "pause")}


def draw_holdup(canvas: Canvas, area: Region, held: Holdup) -> None:
    keys = [Key.of(*_KEYS[type(held.remedy)], held.label, lit=True)] if held.remedy else []
    box = canvas.middle(min(area.width, 60), min(area.height, 11), area)
    canvas.panel(box, canvas.palette.panel)
    x, y, width, height = box.shrink((1, 2, 1, 2))
    title = min(len(wrapped(held.title, width)), 4)
    y += max(height - title - len(wrapped(held.text, width)) - 1 - 2 * len(keys), 0) // 2
    y = canvas.paragraph(Region(x, y, width, title), held.title, canvas.palette.title)
    y = canvas.paragraph(Region(x, y + 1, width, 3), held.text, canvas.palette.text)
    draw_keys(canvas, Region(box.x, min(y + 1, box.bottom - 2), box.width, 1), keys)


class OnTheWay(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        draw_holdup(canvas, canvas.region, on_the_way(self.table))
