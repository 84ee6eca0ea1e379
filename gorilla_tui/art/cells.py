"""Turns pixels into terminal cells, two pixels to a cell."""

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
# Indexed by upper pixel + 2 * lower pixel.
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
    """The finished picture, with `style` under every cell's own."""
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
        # A background fills its cell even where the font's blocks leave a gap between lines.
        return Segment(" ", Style(bgcolor=above))
    if below is None:
        return Segment("▀", Style(color=above))
    return Segment("▄", Style(color=below, bgcolor=above))
