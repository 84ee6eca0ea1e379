"""Between games: who has done what, a line of news, then the button that deals."""

from collections.abc import Callable

from textual.geometry import Region, Size

from gorilla_tui.state.advice import between_games, table_alert
from gorilla_tui.state.app_state import AppState
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import Key, draw_button
from gorilla_tui.tui.drawing.plate import mood_style
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.interruption import draw_notice


class NextDeal(CanvasWidget):
    def __init__(self, state: AppState, label: Callable[[], str]) -> None:
        super().__init__(state)
        self._label = label

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height >= 48 else 5

    def draw(self, canvas: Canvas) -> None:
        table, scene, palette, area = self.table, self.table.scene, canvas.palette, canvas.region
        if not draw_notice(canvas, 0, table) and scene.table:
            canvas.centre(
                area.shrink((0, 2, 0, 2)), 0, words.spectators(scene.table), palette.faint
            )
        text, mood = between_games(table, canvas)
        if mood:
            canvas.tag(area, 1, text, mood_style(palette, mood))
        elif alert := table_alert(scene):
            canvas.centre(area, 1, alert, palette.bad)
        draw_button(canvas, Region(0, 2, area.width, 5 if area.height > 5 else 3), self._key())

    def _key(self) -> Key:
        if not self.table.seated:
            wants = self.table.wants_seat
            return Key.of("w", f"sit({not wants})", _("Just watch") if wants else _("Take a seat"))
        if self.table.scene.deal_at is None:
            return Key.of("enter", "deal", self._label())
        return Key.of("escape", "cancel(True)", _("Wait!"))
