"""Cards drawn with 7-bit characters."""

from rich.style import Style

from engine.cards import Card, Colour
from gorilla_tui.art.cells import PLAIN, Cells, picture_of, text_cells, write
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import ink, shape, sign
from gorilla_tui.art.sheet import sheet

# In the bus's drawings, each of these is replaced by the colour's shape.
SHAPE_SLOT = "$"


def ascii_face(card: Card, size: Size, *, dim: bool) -> Picture:
    colours = [card.colour] if card.colour else list(Colour)
    rows = sheet("bus").text(f"ascii {size.name.lower()}", (size.width, size.height))
    cells = text_cells(_dotted(rows) if dim else rows)
    slots = 0
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell.text == SHAPE_SLOT:
                colour = colours[slots % len(colours)]
                write(
                    cells,
                    shape(colour, Look.ASCII),
                    x,
                    y,
                    _pen(colour) + Style(bold=not dim, dim=False),
                )
                slots += 1
            else:
                write(cells, cell.text, x, y, _pen(card.colour) + Style(bold=not dim))
    _board(cells, card, size)
    write(cells, sign(card.figure, Look.ASCII), 1, 0, Style(bold=not dim, reverse=not dim))
    return picture_of(cells, Style(dim=True) if dim else PLAIN)


def ascii_back(size: Size) -> Picture:
    rows = sheet("back").text(f"ascii {size.name.lower()}", (size.width, size.height))
    return picture_of(text_cells(rows, Style(color="magenta")))


def _pen(colour: Colour | None) -> Style:
    return ink(colour, Look.ASCII) if colour else PLAIN


def _dotted(rows: list[str]) -> list[str]:
    """The same card with a dotted edge, since some terminals ignore faint text."""
    dots = str.maketrans("|-+", ":..")
    sides = [row[0].translate(dots) + row[1:-1] + row[-1].translate(dots) for row in rows[1:-1]]
    return [rows[0].translate(dots), *sides, rows[-1].translate(dots)]


def _board(cells: Cells, card: Card, size: Size) -> None:
    rider = sheet(card.figure)
    if size is Size.SMALL:
        rows, left, top = rider.text("ascii small", (7, 3)), 2, 1
    else:
        rows = rider.text("ascii medium", (18, 6))
        left, top = (3, 1) if size is Size.MEDIUM else (15, 5)
    for y, row in enumerate(rows, top):
        write(cells, row, left, y, PLAIN)
