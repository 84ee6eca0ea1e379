"""A key, drawn as a button."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rich.cells import cell_len
from textual.geometry import Region

from gorilla_tui.state.controls import Control
from gorilla_tui.text.language import NP_, _
from gorilla_tui.tui.drawing.canvas import Canvas

_WORDS = {
    "enter": NP_("key", "Enter"),
    "space": NP_("key", "Space"),
    "escape": NP_("key", "Esc"),
}
_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def cap_of(key: str) -> str:
    return _(_WORDS[key]) if key in _WORDS else _SIGNS.get(key, key.capitalize())


class Key(NamedTuple):
    caps: tuple[tuple[str, str], ...]  # each with the action of a click on it
    label: str
    lit: bool = False

    @classmethod
    def for_control(cls, control: Control) -> Self:
        cap = cap_of(control.key.partition(",")[0])
        return cls(((cap, f"use({control.id!r})"),), control.label, control.lit)

    @property
    def width(self) -> int:
        return sum(cell_len(text) + 2 for text in (*dict(self.caps), self.label) if text)


def draw_key(canvas: Canvas, x: int, y: int, key: Key) -> None:
    palette, right = canvas.palette, x + key.width
    for cap, action in key.caps:
        canvas.spot(Region(x, y, right - x, 1), action)
        x = canvas.write(x, y, f" {cap} ", palette.lit if key.lit else palette.cap)
    if key.label:
        canvas.write(x, y, f" {key.label} ", palette.title if key.lit else palette.text)


def draw_keys(canvas: Canvas, row: Region, keys: Sequence[Key]) -> None:
    """Centred on one row."""
    spare = row.width - sum(key.width for key in keys)
    gap = max(min(spare // max(len(keys), 1), 2), 0)
    x = row.x + (spare - gap * (len(keys) - 1)) // 2
    for key in keys:
        draw_key(canvas, x, row.y, key)
        x += key.width + gap


def draw_button(canvas: Canvas, region: Region, key: Key) -> None:
    """The one thing to press, big enough for a small child's aim. It is as high as `region`."""
    ((cap, action),) = key.caps
    text = f"►  {key.label}  ({cap})"
    box = canvas.middle(cell_len(text) + 8 * (region.height - 2), region.height, region)
    style = canvas.palette.lit if canvas.palette.coloured else canvas.palette.strong
    canvas.panel(box, style)
    canvas.centre(box, box.y + box.height // 2, text, style)
    canvas.spot(box, action)
