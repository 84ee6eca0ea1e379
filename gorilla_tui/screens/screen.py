"""What every screen has in common."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.geometry import Region

from gorilla_tui.widgets.canvas import Canvas, Command
from gorilla_tui.widgets.keys import Key, draw_keys
from net.api.intents import Intent
from net.api.scene import Scene

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp


class Screen:
    """It is drawn afresh after every key and every scene, so it keeps little but a cursor."""

    floats = False  # whether the screen beneath shows around it
    stays = False  # whether it stays open when the scene changes the screen beneath it

    def __init__(self, app: "GorillaApp") -> None:
        self.app = app
        self.sitting = app.director.sitting

    @property
    def scene(self) -> Scene:
        return self.sitting.scene

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return []

    def advance(self, canvas: Canvas) -> None:
        """Move on with the time, before being drawn."""

    def take_text(self, text: str) -> None:
        """Take text that was typed or pasted."""

    def press(self, name: str, character: str | None) -> None:
        if key := next((key for key in self.keys() if name in key.names.split()), None):
            key.command()
        elif character and character.isprintable():
            self.take_text(character)

    def close(self) -> None:
        self.app.director.close(self)

    def sends(self, intent: Intent) -> Command:
        return lambda: self.sitting.do(intent)

    def opens(self, screen: "Callable[[GorillaApp], Screen]") -> Command:
        return lambda: self.app.director.open(screen(self.app))

    def draw_footer(self, canvas: Canvas, rows: int = 1) -> None:
        region = Region(0, canvas.height - rows, canvas.width, rows)
        canvas.fill(region, canvas.palette.panel)
        draw_keys(canvas, region, self.keys())
