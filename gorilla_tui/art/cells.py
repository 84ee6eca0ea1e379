"""Turns pixels into terminal cells. Each cell shows two pixels, one above the other."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from rich.style import Style

from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.paint import Paint
from gorilla_tui.art.sheet import Pixels

Cells = list[list[Segment]]

PLAIN = Style()
# The index is 0 if neither pixel is lit, 1 for the upper only, 2 for the lower, and 3 for both.
BLOCKS = [Segment(block, PLAIN) for block in " ▀▄█"]
ASCII_BLOCKS = [Segment(block, PLAIN) for block in ' "o#']


def cells_of(pixels: Pixels, look: Look) -> Cells:
    if len(pixels) % 2:
        pixels = [*pixels, [None] * len(pixels[0])]
    cells: Cells = []
    for y in range(0, len(pixels), 2):
        pairs = zip(pixels[y], pixels[y + 1], strict=True)
        if look in (Look.FULL, Look.SIXTEEN):
            cells.append([_coloured(upper, lower, look) for upper, lower in pairs])
        else:
            blocks = BLOCKS if look is Look.MONO else ASCII_BLOCKS
            lit = (_lit(a, x, y) + 2 * _lit(b, x, y + 1) for x, (a, b) in enumerate(pairs))
            cells.append([blocks[index] for index in lit])
    return cells


def text_cells(rows: Iterable[str], style: Style = PLAIN) -> Cells:
    return [[Segment(character, style) for character in row] for row in rows]


def write(cells: Cells, text: str, column: int, row: int, style: Style) -> None:
    for x, character in enumerate(text, column):
        cells[row][x] = Segment(character, style)


def picture_of(cells: Cells, style: Style = PLAIN) -> Picture:
    """Join cells into a picture. Each cell's own style is applied on top of `style`."""
    return tuple(
        tuple(
            Segment("".join(cell.text for cell in run), style + own)
            for own, run in groupby(row, attrgetter("style"))
        )
        for row in cells
    )


def _lit(paint: Paint | None, x: int, y: int) -> bool:
    return paint is not None and paint.is_lit(x, y)


@cache
def _coloured(upper: Paint | None, lower: Paint | None, look: Look) -> Segment:
    above, below = (paint.colour(look) if paint else None for paint in (upper, lower))
    if above == below:
        # A background colour fills the whole cell, whereas in some fonts a full block leaves a gap
        # between lines.
        return Segment(" ", Style(bgcolor=above))
    if below is None:
        return Segment("▀", Style(color=above))
    return Segment("▄", Style(color=below, bgcolor=above))
