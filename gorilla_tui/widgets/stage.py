"""The one Textual screen. It shows a canvas at once, and passes on keys and clicks.

Textual's own screens and widgets would each cost a mount, a layout and a frame's wait, and the
gorilla must appear within a millisecond over whatever is open.
"""

import time
from typing import Protocol

from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from gorilla_tui.widgets.canvas import Canvas

STALL = 1.0  # seconds; the host credits no later paint than this


class Director(Protocol):
    def repaint(self) -> None: ...
    def press(self, key: str, character: str | None, at: float) -> None: ...
    def click(self, x: int, y: int, at: float) -> None: ...
    def paste(self, text: str) -> None: ...


class Stage(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, director: Director) -> None:
        super().__init__()
        self._director = director
        self.canvas: Canvas | None = None

    def show(self, canvas: Canvas) -> None:
        """Send the rows that changed to the terminal, without waiting for Textual's next frame."""
        before, self.canvas = self.canvas, canvas
        if before is None or (before.region, before.palette) != (canvas.region, canvas.palette):
            changed = [canvas.region]
        else:
            changed = []
            for y in range(canvas.height):
                if before.glyphs[y] == canvas.glyphs[y] and before.styles[y] == canvas.styles[y]:
                    canvas.strips[y] = canvas.strips[y] or before.strips[y]
                else:
                    changed.append(Region(0, y, canvas.width, 1))
        if changed:
            self.refresh(*changed)
            self._on_timer_update()

    def wait_until_written(self) -> None:
        """Textual writes from a thread. Once that takes one more write, it has done the frame."""
        writer = getattr(self.app._driver, "_writer_thread", None)
        if writer is not None:
            writer.write("")
            limit = time.monotonic() + STALL
            while not writer._queue.empty() and time.monotonic() < limit:
                time.sleep(0.0002)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self.canvas
        # For an instant after a resize, the canvas still has the old size.
        return [
            canvas.strip(y).crop_extend(crop.x, crop.right, None)
            if canvas and y < canvas.height
            else Strip.blank(crop.width)
            for y in crop.line_range
        ]

    def _screen_resized(self, size: Size) -> None:
        super()._screen_resized(size)
        self._director.repaint()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._director.press(event.key.lower().removeprefix("shift+"), event.character, event.time)

    def on_paste(self, event: events.Paste) -> None:
        self._director.paste(event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._director.click(event.screen_x, event.screen_y, event.time)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._director.press("scroll_up", None, event.time)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._director.press("scroll_down", None, event.time)
