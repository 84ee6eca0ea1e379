"""A line of text to type, and a keyboard on the screen for the mouse."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.widgets import Input

from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.names import JOINERS


class TextField(Input):
    """It holds only what `tidy` keeps, and a space for the next word."""

    def __init__(self) -> None:
        self.tidy: Callable[[str], str] = str
        super().__init__(select_on_focus=False)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        kept = self.tidy(value)
        return f"{kept} " if kept and value[-1].isspace() else kept

    def enter(self, text: str) -> None:
        """As if typed: it replaces what is selected."""
        self.replace(text, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()  # `Input` would keep only the first line, even a blank one
        self.enter(event.text)

    async def on_key(self, event: events.Key) -> None:
        if event.character and event.character in JOINERS:  # `Input` takes them for controls
            self.enter(event.character)
        # Left to bubble up to the app, Backspace would be overtaken by the letters after it.
        active = self.screen.active_bindings.get(event.key)
        if active and active.node is self:
            event.stop()
            await self.run_action(active.binding.action)


class Keyboard(CanvasWidget):
    rows: Sequence[str] = ()

    def draw(self, canvas: Canvas) -> None:
        for n, letters in enumerate(self.rows):
            caps = {letter: f"tap({letter!r})" for letter in letters}
            if n == len(self.rows) - 1:
                caps |= {_("← Erase"): "erase", _("✓ OK"): "submit"}
            x = (canvas.width - sum(cell_len(cap) + 3 for cap in caps) + 1) // 2
            for cap, action in caps.items():
                style = canvas.palette.lit if action == "submit" else canvas.palette.cap
                canvas.spot(Region(x, 2 * n, cell_len(cap) + 2, 1), action)
                x = canvas.write(x, 2 * n, f" {cap} ", style) + 1
