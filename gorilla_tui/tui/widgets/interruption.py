"""Draws interruptions and notices, with the keys that respond to them.

An interruption is whatever holds up the game, such as a pause. A notice is one line about the
table, such as who changed an option.
"""

from collections.abc import Sequence
from math import inf

from textual.geometry import Region

from gorilla_tui.state.advice import InterruptionMessage, NoticeLine, notice
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.table_state import TableState
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.keys import Key, draw_key, draw_keys
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


def draw_interruption(
    canvas: Canvas, area: Region, interruption: InterruptionMessage, controls: Sequence[Control]
) -> None:
    palette, box = canvas.palette, canvas.middle(min(area.width, 60), min(area.height, 11), area)
    canvas.panel(box, palette.panel)
    x, y, width, height = box.shrink((1, 2, 1, 2))
    key_rows, title_rows = len(controls), min(len(wrapped(interruption.title, width)), 3)
    text_rows = min(len(wrapped(interruption.text, width)), height - title_rows - key_rows)
    spare_rows = height - title_rows - text_rows - key_rows
    gap = 1 if spare_rows >= 2 else 0
    y += (spare_rows - (2 * gap if controls else gap)) // 2
    y = canvas.paragraph(Region(x, y, width, title_rows), interruption.title, palette.title)
    y = canvas.paragraph(Region(x, y + gap, width, text_rows), interruption.text, palette.text)
    for row, control in enumerate(controls, y + gap):
        draw_keys(canvas, Region(box.x, row, box.width, 1), [Key.for_control(control)])


def draw_notice(canvas: Canvas, y: int, table: TableState, control_set: ControlSet) -> bool:
    """Draw the table's current notice on row `y`. Returns whether there is a notice."""
    if (current := notice(table, canvas.now)) is None:
        return False
    _draw_notice_line(canvas, y, current, control_set)
    return True


def _draw_notice_line(canvas: Canvas, y: int, current: NoticeLine, control_set: ControlSet) -> None:
    canvas.before(current.until)
    keys = [*map(Key.for_control, control_set.answers(current.reply))]
    row = canvas.region.shrink((0, sum(key.width for key in keys), 0, 0))
    x = canvas.centre(row, y, f" {current.text} ", canvas.palette.magic).right
    for key in keys:
        canvas.fill(Region(x, y, key.width, 1), canvas.palette.panel)
        draw_key(canvas, x, y, key)
        x += key.width


class ClaimBar(CanvasWidget):
    """Asks about a phone's claim, across the top of a screen that has no line for notices."""

    def draw(self, canvas: Canvas) -> None:
        # The claim is kept with the real table, even during a practice round. Asking for the notice
        # at an infinite time leaves out the announcements.
        if question := notice(self.state.player.real, inf):
            canvas.fill(canvas.region, canvas.palette.magic)
            _draw_notice_line(canvas, 0, question, self.control_set)
