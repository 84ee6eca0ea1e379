"""Between games: who has done what, a line of news, then the button that deals."""

from textual.geometry import Region, Size

from gorilla_tui.state.advice import table_alert
from gorilla_tui.state.app_state import AppState
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.widgets.holdup import draw_notice
from gorilla_tui.widgets.keys import Key, draw_button


class NextDeal(CanvasWidget):
    def __init__(self, state: AppState, label: str) -> None:
        super().__init__(state)
        self._label = label

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height >= 48 else 5

    def draw(self, canvas: Canvas) -> None:
        table, scene, palette, area = self.table, self.table.scene, canvas.palette, canvas.region
        if not draw_notice(canvas, 0, table) and scene.table and scene.table.spectators:
            names = ", ".join(m.name + " ★" * m.wants_seat for m in scene.table.spectators)
            text = _("Watching: {names}").format(names=names)
            canvas.centre(area.shrink((0, 2, 0, 2)), 0, text, palette.faint)
        badges = table.effects.badges.items()
        said = [f"{name}  {badge.text}" for name, badge in badges if canvas.before(badge.until)]
        if canvas.before(table.refusal.until):
            canvas.tag(area, 1, table.refusal.text, palette.alarm)
        elif scene.deal_at is not None:
            seconds = max(canvas.seconds_until(scene.deal_at), 1)
            text = _("Dealing in {seconds}").format(seconds=seconds)
            dots = "● " * min(seconds, 5)
            canvas.centre(area, 1, f" {dots} {text}  {dots}", palette.cheer)
        elif said:
            canvas.tag(area, 1, "   ".join(said), palette.magic)
        elif alert := table_alert(scene):
            canvas.centre(area, 1, alert, palette.bad)
        draw_button(canvas, Region(0, 2, area.width, 5 if area.height > 5 else 3), self._key())

    def _key(self) -> Key:
        if not self.table.seated:
            wants = self.table.wants_seat
            return Key.of("w", f"sit({not wants})", _("Just watch") if wants else _("Take a seat"))
        if self.table.scene.deal_at is None:
            return Key.of("enter", "deal", _(self._label))
        return Key.of("escape", "cancel(True)", _("Wait!"))
