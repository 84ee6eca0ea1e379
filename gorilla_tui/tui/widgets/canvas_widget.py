"""A widget that draws itself on a canvas."""

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import ControlSet, laptop_controls
from gorilla_tui.state.table_state import TableState
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES


class CanvasWidget(Widget):
    """Its screen has it drawn afresh after every change. Only the rows that differ are sent."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.canvas = self._kept = Canvas(0, 0, PALETTES["dark"])
        self._kept_for: object = None

    @property
    def table(self) -> TableState:
        return self.state.table

    @property
    def control_set(self) -> ControlSet:
        return laptop_controls(self.state)

    def subject(self) -> object:
        """All that `draw` goes by, besides the time. With None it is drawn after every change."""
        return None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def drawn(self, now: float) -> Canvas:
        canvas = Canvas(*self.outer_size, PALETTES[self.app.theme], now)
        if not canvas.region.area:
            return canvas
        canvas.window = self.app.size.region.translate(-self.region.offset)
        subject = self.subject(), canvas.region, canvas.palette
        if subject == self._kept_for and now < self._kept.changes_at:
            canvas.start_from(self._kept)
        else:
            self.draw(canvas)
            if subject[0] is not None:  # a copy, since the screen may draw over this one
                self._kept, self._kept_for = Canvas(*self.outer_size, canvas.palette, now), subject
                self._kept.start_from(canvas)
        return canvas

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if (before.region, before.palette) != (canvas.region, canvas.palette):
            self.refresh()
            return
        changed = []
        for y in range(canvas.height):
            if before.glyphs[y] == canvas.glyphs[y] and before.styles[y] == canvas.styles[y]:
                canvas.strips[y] = canvas.strips[y] or before.strips[y]
            else:
                changed.append(Region(0, y, canvas.width, 1))
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.canvas.region.size != self.outer_size:  # it has only just been laid out
            self.canvas = self.drawn(self.state.clock())
        return [self.canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        # `Click` waits for the button to come up, which would delay a slap.
        if action := self.canvas.action_at(event.x, event.y):
            await self.app.run_action(action, self.screen)
