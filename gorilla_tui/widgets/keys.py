"""A key is also a button: one declaration serves the keyboard, the mouse and the footer."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from gorilla_tui.text.language import N_, _
from gorilla_tui.widgets.canvas import Canvas, Command
from gorilla_tui.widgets.glyphs import columns

UP, DOWN = "up scroll_up", "down scroll_down"
DOUBLE_PRESS = 0.4  # seconds within which a second press is a slip of the finger
_WORDS = {"enter": N_("Enter"), "space": N_("Space"), "escape": N_("Esc")}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Key(NamedTuple):
    names: str  # Textual's names, with spaces between; the first is the one shown
    command: Command
    label: str = ""  # with none, it stays out of the footer
    lit: bool = False

    @property
    def cap(self) -> str:
        name = self.names.partition(" ")[0]
        return _(_WORDS[name]) if name in _WORDS else _ARROWS.get(name, name.upper())

    @property
    def width(self) -> int:
        return columns(self.cap) + columns(self.label) + 4


def draw_key(canvas: Canvas, x: int, y: int, key: Key) -> int:
    """Returns the column after it."""
    palette = canvas.palette
    end = canvas.write(x, y, f" {key.cap} ", palette.lit if key.lit else palette.cap)
    end = canvas.write(end, y, f" {key.label} ", palette.title if key.lit else palette.text)
    canvas.spot(Region(x, y, end - x, 1), key.command)
    return end


def draw_keys(canvas: Canvas, region: Region, keys: Sequence[Key]) -> None:
    """Centred rows of keys at the foot of `region`. Those that don't fit are left out."""
    rows: list[list[Key]] = [[]]
    for key in keys:
        if key.label:
            if sum(other.width for other in rows[-1]) + key.width > region.width:
                rows.append([])
            rows[-1].append(key)
    rows = rows[: region.height]
    for y, row in enumerate(rows, region.bottom - len(rows)):
        spare = region.width - sum(key.width for key in row)
        gap = min(spare // max(len(row), 1), 2)
        x = region.x + (spare - gap * (len(row) - 1)) // 2
        for key in row:
            x = draw_key(canvas, x, y, key) + gap


def draw_button(canvas: Canvas, region: Region, y: int, key: Key) -> None:
    """The one thing to press, big enough for a small child's aim. It takes three rows."""
    text = f"►  {key.label}  ({key.cap})"
    box = canvas.middle(columns(text) + 8, 3, Region(region.x, y, region.width, 3))
    style = canvas.palette.lit if canvas.palette.coloured else canvas.palette.strong
    canvas.panel(box, style)
    canvas.centre(box, y + 1, text, style)
    canvas.spot(box, key.command)
