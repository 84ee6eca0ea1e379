"""The base class of the widgets that draw themselves on a canvas."""

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import ControlSet, laptop_controls
from gorilla_tui.state.table_state import TableState
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES


class ShowsState:
    """A mixin that gives a screen or a widget the table and the controls of its `AppState`."""

    state: AppState

    @property
    def table(self) -> TableState:
        return self.state.table

    @property
    def control_set(self) -> ControlSet:
        return laptop_controls(self.state)


class CanvasWidget(ShowsState, Widget):
    """A widget that draws itself on a new canvas whenever its screen redraws.

    Only the rows that differ from the previous canvas are repainted.
    """

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.canvas = self._cached_canvas = Canvas(0, 0, PALETTES["dark"])
        self._cached_inputs: object = None

    def drawing_inputs(self) -> object:
        """Return everything that `draw` depends on, apart from the time.

        While this value stays equal, the last drawing is reused. With None, nothing is reused.
        """
        return None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def drawn(self, now: float) -> Canvas:
        """Return a canvas with the widget as it looks at time `now`."""
        canvas = Canvas(*self.outer_size, PALETTES[self.app.theme], now)
        if not canvas.region.area:
            return canvas
        canvas.window = self.app.size.region.translate(-self.region.offset)
        inputs = self.drawing_inputs(), canvas.region, canvas.palette
        if inputs == self._cached_inputs and now < self._cached_canvas.changes_at:
            canvas.start_from(self._cached_canvas)
        else:
            self.draw(canvas)
            if inputs[0] is not None:
                # The cache keeps a copy, because the screen may draw an overlay on `canvas`.
                self._cached_canvas = Canvas(*self.outer_size, canvas.palette, now)
                self._cached_canvas.start_from(canvas)
                self._cached_inputs = inputs
        return canvas

    def last_drawing(self, now: float) -> Canvas | None:
        """Return a copy of the cached drawing, or None if that was for another size or palette."""
        cached = self._cached_canvas
        if (cached.region.size, cached.palette) != (self.outer_size, PALETTES[self.app.theme]):
            return None
        canvas = Canvas(cached.width, cached.height, cached.palette, now)
        canvas.window = self.canvas.window
        canvas.start_from(cached)
        return canvas

    def take(self, canvas: Canvas) -> list[Region]:
        """Make `canvas` the widget's content, and return the rows that must be repainted."""
        before, self.canvas = self.canvas, canvas
        if (before.region, before.palette) != (canvas.region, canvas.palette):
            return [canvas.region]
        changed = []
        for y in range(canvas.height):
            if before.glyphs[y] == canvas.glyphs[y] and before.styles[y] == canvas.styles[y]:
                canvas.strips[y] = canvas.strips[y] or before.strips[y]
            else:
                changed.append(Region(0, y, canvas.width, 1))
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        # The widget has been given a new size, and its screen has not redrawn it yet.
        if self.canvas.region.size != self.outer_size:
            self.canvas = self.drawn(self.state.clock())
        return [self.canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        # Textual's `Click` event waits for the button to be released, which would delay a slap.
        if action := self.canvas.action_at(event.x, event.y):
            await self.app.run_action(action, self.screen)
