"""The widget that starts the next game, on the lobby and result screens."""

from textual.geometry import Region, Size

from gorilla_tui.state.advice import between_games, newcomers_and_spectators, table_alert
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import Key, draw_button
from gorilla_tui.tui.drawing.plate import mood_style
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
            canvas.tag(area, 1, text, mood_style(palette, mood))
        elif alert := table_alert(table.scene):
            canvas.centre(area, 1, alert, palette.bad)
        else:
            canvas.centre(area, 1, text, palette.text)
        if first := self.control_set.first:
            box = Region(0, 2, area.width, 5 if area.height > 5 else 3)
            draw_button(canvas, box, Key.for_control(first))
