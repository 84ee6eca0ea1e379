"""What holds the game up or has been done to the table, with the keys that answer it."""

from collections.abc import Sequence

from textual.geometry import Region

from gorilla_tui.state.advice import Interruption, notice, on_the_way
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.table_state import TableState
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.keys import Key, draw_key, draw_keys
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


def draw_interruption(
    canvas: Canvas, area: Region, held: Interruption, interruption_controls: Sequence[Control]
) -> None:
    box = canvas.middle(min(area.width, 60), min(area.height, 11), area)
    canvas.panel(box, canvas.palette.panel)
    x, y, width, height = box.shrink((1, 2, 1, 2))
    keys, title = len(interruption_controls), min(len(wrapped(held.title, width)), 3)
    text = min(len(wrapped(held.text, width)), height - title - keys)
    gap = int(title + text + keys + 2 <= height)
    y += (height - title - text - keys - gap * (1 + bool(keys))) // 2
    y = canvas.paragraph(Region(x, y, width, title), held.title, canvas.palette.title)
    y = canvas.paragraph(Region(x, y + gap, width, text), held.text, canvas.palette.text)
    for row, control in enumerate(interruption_controls, y + gap):
        draw_keys(canvas, Region(box.x, row, box.width, 1), [Key.for_control(control)])


def draw_notice(canvas: Canvas, y: int, table: TableState, control_set: ControlSet) -> bool:
    """Across row `y`. Returns whether there is one."""
    if (said := notice(table, canvas.now)) is None:
        return False
    canvas.before(said.until)
    key = next(
        (Key.for_control(reply) for reply in control_set.replies if reply.id == said.reply), None
    )
    row = canvas.region.shrink((0, key.width if key else 0, 0, 0))
    end = canvas.centre(row, y, f" {said.text} ", canvas.palette.magic).right
    if key:
        canvas.fill(Region(end, y, key.width, 1), canvas.palette.panel)
        draw_key(canvas, end, y, key)
    return True


class OnTheWay(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        draw_interruption(
            canvas, canvas.region, on_the_way(self.table), self.control_set.interruption_controls
        )
