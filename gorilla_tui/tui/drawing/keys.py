"""Draws keyboard keys as labelled buttons, which can also be clicked."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from gorilla_tui.art.numerals import numerals
from gorilla_tui.state.controls import Control
from gorilla_tui.text.language import NP_, _
from gorilla_tui.tui.drawing.canvas import Canvas, ink_of

_KEY_NAMES = {
    "enter": NP_("key", "Enter"),
    "space": NP_("key", "Space"),
    "escape": NP_("key", "Esc"),
}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def cap_of(key: str) -> str:
    """Return the text shown on a key's cap, such as "Esc" for Textual's key name "escape"."""
    return _(_KEY_NAMES[key]) if key in _KEY_NAMES else _ARROWS.get(key, key.capitalize())


class Key(NamedTuple):
    """A button on the screen that shows one or more keyboard keys, and a label for what they do."""

    caps: tuple[tuple[str, str], ...]  # Each key's text, and the Textual action of a click on it.
    label: str
    lit: bool = False  # Whether the button is highlighted as the one to press now.
    control: str = ""  # The id of the control that the button uses, if it uses one.
    is_tight: bool = False  # In a crowded row, no space follows the label.

    @classmethod
    def for_control(cls, control: Control) -> Self:
        cap = cap_of(control.key.partition(",")[0])
        return cls(((cap, f"use({control.id!r})"),), control.label, control.lit, control.id)

    def tightened(self) -> Self:
        return self._replace(is_tight=True)

    @property
    def width(self) -> int:
        return sum(cell_len(cap) + 2 for cap, _action in self.caps) + cell_len(self.padded_label)

    @property
    def padded_label(self) -> str:
        if not self.label:
            return ""
        return f" {self.label}" if self.is_tight else f" {self.label} "


def draw_key(canvas: Canvas, x: int, y: int, key: Key) -> None:
    palette, right = canvas.palette, x + key.width
    # G and C look alike to a child, so Gorilla! and Catch have colours, the same as on the page.
    own_colours = {"call": palette.cheer, "catch": palette.magic} if palette.coloured else {}
    style = palette.lit if key.lit else own_colours.get(key.control, palette.cap)
    for cap, action in key.caps:
        canvas.spot(Region(x, y, right - x, 1), action)
        x = canvas.write(x, y, f" {cap} ", style)
    if key.label:
        canvas.write(x, y, key.padded_label, palette.title if key.lit else palette.text)


def draw_keys(canvas: Canvas, row: Region, keys: Sequence[Key]) -> None:
    """Draw the keys side by side, centred in `row`."""
    spare = row.width - sum(key.width for key in keys)
    gap = max(min(spare // max(len(keys), 1), 2), 0)
    x = row.x + (spare - gap * (len(keys) - 1)) // 2
    for key in keys:
        draw_key(canvas, x, row.y, key)
        x += key.width + gap


def draw_tile(canvas: Canvas, box: Region, text: str, style: Style) -> None:
    """Draw a block of colour with `text` in its middle.

    A tall tile leaves half a row free above and below, so that tiles can be stacked.
    """
    if box.height < 3:
        canvas.fill(box, style)
    elif canvas.palette.solid:
        canvas.fill(box.shrink((1, 0, 1, 0)), style)
        canvas.write(box.x, box.y, "▄" * box.width, ink_of(style))
        canvas.write(box.x, box.bottom - 1, "▀" * box.width, ink_of(style))
    else:
        canvas.border(box, canvas.palette.text)
        canvas.fill(box.shrink((1, 1, 1, 1)), style)
    canvas.centre(box, box.y + box.height // 2, text, style)


def draw_big_tile(canvas: Canvas, box: Region, text: str, style: Style) -> None:
    """Draw a tile with `text` in big numerals, as large as fit."""
    draw_tile(canvas, box, "", style)
    rows = numerals(text, box.width - 2, box.height - 2, canvas.look)
    for y, row in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box, y, row, style)


def draw_button(canvas: Canvas, region: Region, key: Key) -> Region:
    """Draw a screen's main button, as high as `region`, so that a small child can click it.

    Returns the region that the button covers.
    """
    ((cap, action),) = key.caps
    text = f"►  {key.label}  ({cap})"
    box = canvas.middle(cell_len(text) + 8 * (region.height - 2), region.height, region)
    style = canvas.palette.lit if canvas.palette.coloured else canvas.palette.strong
    canvas.panel(box, style)
    canvas.centre(box, box.y + box.height // 2, text, style)
    canvas.spot(box, action)
    return box
