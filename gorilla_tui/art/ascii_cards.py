"""Draws the cards with ASCII characters only, for terminals that cannot show Unicode."""

from itertools import cycle

from rich.style import Style

from engine.cards import Card, Colour
from gorilla_tui.art.cells import PLAIN, Cells, picture_of, text_cells, write
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import ink, shape, sign
from gorilla_tui.art.sheet import sheet

# In the ASCII drawings of the bus, this character marks where the colour's shape goes.
SHAPE_SLOT = "$"


def ascii_face(card: Card, size: Size, *, dim: bool) -> Picture:
    colours = cycle([card.colour] if card.colour else Colour)
    rows = sheet("bus").text(f"ascii {size.name.lower()}", (size.width, size.height))
    cells = text_cells(_with_dotted_edge(rows) if dim else rows)
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell.text == SHAPE_SLOT:
                colour = next(colours)
                style = _colour_style(colour) + Style(bold=not dim, dim=False)
                write(cells, shape(colour, Look.ASCII), x, y, style)
            else:
                write(cells, cell.text, x, y, _colour_style(card.colour) + Style(bold=not dim))
    _draw_rider(cells, card, size)
    write(cells, sign(card.figure, Look.ASCII), 1, 0, Style(bold=not dim, reverse=not dim))
    return picture_of(cells, Style(dim=True) if dim else PLAIN)


def ascii_back(size: Size) -> Picture:
    rows = sheet("back").text(f"ascii {size.name.lower()}", (size.width, size.height))
    return picture_of(text_cells(rows, Style(color="magenta")))


def _colour_style(colour: Colour | None) -> Style:
    return ink(colour, Look.ASCII) if colour else PLAIN


def _with_dotted_edge(rows: list[str]) -> list[str]:
    """Give a card a dotted edge, which marks it as dimmed where a terminal ignores faint text."""
    dots = str.maketrans("|-+", ":..")
    sides = [row[0].translate(dots) + row[1:-1] + row[-1].translate(dots) for row in rows[1:-1]]
    return [rows[0].translate(dots), *sides, rows[-1].translate(dots)]


def _draw_rider(cells: Cells, card: Card, size: Size) -> None:
    rider = sheet(card.figure)
    if size is Size.SMALL:
        rows, left, top = rider.text("ascii small", (7, 3)), 2, 1
    else:
        rows = rider.text("ascii medium", (18, 6))
        left, top = (3, 1) if size is Size.MEDIUM else (15, 5)
    for y, row in enumerate(rows, top):
        write(cells, row, left, y, PLAIN)
