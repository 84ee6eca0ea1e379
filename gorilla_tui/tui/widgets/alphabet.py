"""The on-screen alphabet, for a player who cannot type."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region

from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import draw_big_tile, draw_tile
from gorilla_tui.tui.drawing.landscape import draw_landscape
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

MOST_ROWS = 4
# Each size of key has the least width of window, its height, and the padding beside its letter.
KEY_SIZES = ((180, 5, 4), (116, 3, 2), (0, 1, 1))


class AlphabetKey(NamedTuple):
    """One key of the alphabet: its text, its Textual action and where it is drawn."""

    cap: str
    action: str
    box: Region


class Alphabet(CanvasWidget):
    """Letters that fill in a text field, and are chosen with a click, or with arrows and Enter.

    Until it is opened, the widget shows only three toy blocks, A, B and C, which open it.
    """

    rows: Sequence[str] = ()
    is_open = False
    cursor: Offset | None = None  # The column and the row of the key that the arrows have reached.

    def start_over(self, rows: Sequence[str]) -> None:
        self.rows, self.is_open, self.cursor = rows, False, None

    @property
    def chosen(self) -> AlphabetKey | None:
        return None if self.cursor is None else self._keys()[self.cursor.y][self.cursor.x]

    def move(self, across: int, down: int) -> None:
        """Move the cursor. The first arrow opens the alphabet, and stops at its first letter."""
        keys, self.is_open = self._keys(), True
        if self.cursor is None:
            self.cursor = Offset(0, 0)
            return
        x, y = self.cursor
        middle, row = keys[y][x].box.center[0], keys[y := (y + down) % len(keys)]
        nearest = min(row, key=lambda key: abs(key.box.center[0] - middle))
        self.cursor = Offset((row.index(nearest) + across) % len(row), y)

    def draw(self, canvas: Canvas) -> None:
        if not self.is_open:
            self._draw_blocks(canvas)
            return
        palette, chosen = canvas.palette, self.chosen
        for key in (key for row in self._keys() for key in row):
            style = palette.cheer if key.action == "submit" else palette.cap
            if key == chosen:
                style = palette.lit
            elif chosen and not palette.coloured:  # Otherwise every key would look chosen.
                style = palette.text
            draw_tile(canvas, key.box, key.cap, style)
            canvas.spot(key.box, key.action)

    def _draw_blocks(self, canvas: Canvas) -> None:
        palette, sand_rows = canvas.palette, max(canvas.height // 4, 3)
        draw_landscape(canvas, canvas.region, sand_rows)
        height = min(canvas.height - 2, max(canvas.height // 2, 6), 11)
        width, y = 2 * height, canvas.height - sand_rows - height + 1
        left = (canvas.width - 3 * width - 4) // 2
        styles = palette.alarm, palette.lit, palette.cheer
        for index, (letter, style) in enumerate(zip("ABC", styles, strict=True)):
            draw_big_tile(
                canvas, Region(left + index * (width + 2), y, width, height), letter, style
            )
        hint = _("Click for letters, or press ↓")
        canvas.tag(canvas.region, y + height + (sand_rows - 2) // 2, hint, palette.panel)
        canvas.spot(canvas.region, "open_alphabet")

    def _keys(self) -> list[list[AlphabetKey]]:
        width, height = self.outer_size
        key_height, padding = next(
            (key_height, padding)
            for least_width, key_height, padding in KEY_SIZES
            if key_height == 1 or (width >= least_width and height >= MOST_ROWS * key_height)
        )
        step = max(key_height, 2)
        rows = []
        for number, letters in enumerate(self.rows):
            caps = {letter: f"tap({letter!r})" for letter in letters}
            if number == len(self.rows) - 1:
                caps |= {_("← Erase"): "erase", _("✓ OK"): "submit"}
            x = (width - sum(cell_len(cap) + 2 * padding + 1 for cap in caps) + 1) // 2
            row = []
            for cap, action in caps.items():
                box = Region(x, number * step, cell_len(cap) + 2 * padding, key_height)
                row.append(AlphabetKey(cap, action, box))
                x = box.right + 1
            rows.append(row)
        return rows
