"""The widget that starts the next game, on the lobby and result screens."""

from textual.geometry import Region, Size

from gorilla_tui.art import FACE_HEIGHT, FACE_WIDTH
from gorilla_tui.state.advice import between_games, newcomers_and_spectators, table_alert
from gorilla_tui.state.controls import Control
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.face import draw_face
from gorilla_tui.tui.drawing.keys import Key, draw_button, draw_key
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.interruption import draw_notice


class DealPanel(CanvasWidget):
    """Shows the button that deals, below a line for notices and a line for the table's status."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height >= 48 else 5

    def draw(self, canvas: Canvas) -> None:
        table, palette, area = self.table, canvas.palette, canvas.region
        if not draw_notice(canvas, 0, table, self.control_set):
            arrivals = newcomers_and_spectators(table)
            canvas.centre(area.shrink((0, 2, 0, 2)), 0, arrivals, palette.text)
        text, mood = between_games(table, canvas)
        if mood:
            canvas.tag(area, 1, text, palette.for_mood(mood))
        elif alert := table_alert(table.scene):
            canvas.centre(area, 1, alert, palette.bad)
        else:
            canvas.centre(area, 1, text, palette.text)
        if first := self.control_set.first:
            box = Region(0, 2, area.width, 5 if area.height > 5 else 3)
            if easier := self.control_set.find("stop before"):
                left, box = box.split_vertical(area.width * 9 // 20)
                _draw_offer(canvas, left, easier)
            button = draw_button(canvas, box, Key.for_control(first))
            if first.faces:
                _draw_rival(canvas, button.right + 2, box, first)


def _draw_offer(canvas: Canvas, area: Region, offer: Control) -> None:
    """Draw the button of the stop before, which is plainer than the main button beside it."""
    key = Key.for_control(offer)
    x = area.right - key.width - 2
    draw_key(canvas, x, area.y + area.height // 2, key)
    _draw_rival(canvas, x - FACE_WIDTH - 1, area, offer)


def _draw_rival(canvas: Canvas, x: int, row: Region, control: Control) -> None:
    """Draw the rival of the stop that a control plays. A click on the rival uses the control."""
    face = Region(x, row.y + (row.height - FACE_HEIGHT) // 2, FACE_WIDTH, FACE_HEIGHT)
    if canvas.palette.solid:  # A dark animal would not show against the window's background.
        canvas.fill(Region(x - 1, face.y, FACE_WIDTH + 1, FACE_HEIGHT), canvas.palette.plate)
    draw_face(canvas, face.x, face.y, control.faces[0])
    canvas.spot(face, f"use({control.id!r})")
