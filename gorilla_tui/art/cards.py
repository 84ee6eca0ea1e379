"""Draws the face and the back of a card."""

from functools import cache
from itertools import cycle
from typing import NamedTuple

from rich.style import Style

from engine.cards import Card, Colour, Figure
from gorilla_tui.art.ascii_cards import ascii_back, ascii_face
from gorilla_tui.art.cells import PLAIN, Cells, cells_of, picture_of, write
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import label_style, shape, sign
from gorilla_tui.art.pixels import doubled, paste, resized
from gorilla_tui.art.sheet import Pixels, sheet

# The joker's bus is striped in all four colours, and the stripes shift sideways after this many
# rows of pixels. The heights are chosen so that no shift falls halfway down the bus.
JOKER_BAND_HEIGHT = {Size.SMALL: 4, Size.MEDIUM: 7, Size.LARGE: 14}
# The trim is the pattern down a card's left edge, which tells colour-blind players the colour. It
# covers these rows of pixels, from below the corner marks to the foot of the card.
TRIM_ROWS = {Size.SMALL: range(4, 12), Size.MEDIUM: range(4, 20), Size.LARGE: range(10, 42)}
# A large card may be scaled by these factors. Others would make its lines too uneven.
FITTED_SCALES = (0.75, 1, 1.5, 2)


class Layer(NamedTuple):
    """One part of a card's face, such as the bus or its rider, and its position on the card."""

    name: str  # Layers of one size that have the same name are identical, on whichever card.
    pixels: Pixels
    left: int = 0
    top: int = 0


def card_picture(card: Card, size: Size, look: Look, *, dim: bool = False) -> Picture:
    """Return the card's face. `dim` darkens it, to show that the card cannot be played."""
    if look is Look.ASCII:
        return ascii_face(card, size, dim=dim)
    pixels: Pixels = [[None] * size.width for _ in range(2 * size.height)]
    for name, drawing, left, top in layers(card, size):
        if dim:
            grey = name.startswith("rider")
            drawing = [[paint and paint.dimmed(grey) for paint in row] for row in drawing]
        # Without colour, a column of shapes is drawn down the left edge instead of the trim.
        if not (look is Look.MONO and name.startswith("trim")):
            paste(pixels, drawing, left, top)
    cells = cells_of(pixels, look)
    if look is Look.MONO:
        _draw_mono_outline(cells, card, size, dim)
    _draw_corner_marks(cells, card, size, look, dim)
    return picture_of(cells, Style(dim=True) if dim and look is Look.MONO else PLAIN)


def fitted_card_picture(card: Card, width: int, height: int, look: Look) -> Picture:
    """Return the card's face at the largest size that looks good in `width` by `height` cells."""
    room = min(width / Size.LARGE.width, height / Size.LARGE.height)
    scale = max((each for each in FITTED_SCALES if each <= room), default=None)
    # The looks without colour draw a card partly in characters, which cannot be scaled.
    if scale in (None, 1) or look in (Look.MONO, Look.ASCII):
        return card_picture(card, Size.LARGE if room >= 1 else Size.MEDIUM, look)
    pixels: Pixels = [[None] * Size.LARGE.width for _ in range(2 * Size.LARGE.height)]
    for _name, drawing, left, top in layers(card, Size.LARGE):
        paste(pixels, drawing, left, top)
    columns, rows = (int(scale * side) for side in Size.LARGE.value)
    return picture_of(cells_of(resized(pixels, columns, 2 * rows), look))


@cache
def back_picture(size: Size, look: Look) -> Picture:
    if look is Look.ASCII:
        return ascii_back(size)
    return picture_of(cells_of(back(size), look))


def layers(card: Card, size: Size) -> list[Layer]:
    """Return the layers of the card's face, from the back to the front."""
    rider = _rider(card.figure, size)
    if card.colour is None:
        return [Layer("bus joker", _striped_bus(size)), rider]
    found = [Layer(f"bus {card.colour}", _bus(card.colour, size)), rider, _trim(card.colour, size)]
    if size is Size.LARGE:
        # The shape in the corner is too small to see from across a room, so a large card also has
        # the shape as a badge.
        name = f"badge {card.colour}"
        found.append(Layer(name, sheet("bus").pixels(name, (9, 8), card.colour), size.width - 9))
    return found


def back(size: Size) -> Pixels:
    if size is Size.LARGE:
        return doubled(back(Size.MEDIUM))
    return sheet("back").pixels(size.name.lower(), _size_in_pixels(size))


def _size_in_pixels(size: Size) -> tuple[int, int]:
    return size.width, 2 * size.height


def _bus(palette: str, size: Size) -> Pixels:
    """Return the background of a card, which is all but its rider, coloured from `palette`."""
    return sheet("bus").pixels(size.name.lower(), _size_in_pixels(size), extra_palette=palette)


def _striped_bus(size: Size) -> Pixels:
    """Return the joker's background: its own sky, with a bus and border striped in all colours."""
    pixels, buses = _bus("joker", size), [_bus(colour, size) for colour in Colour]
    sky = sheet("bus").palette("joker", needs="S")["S"]
    stripe = size.width // 4
    for y, row in enumerate(pixels):
        for x, paint in enumerate(row):
            if paint != sky:
                row[x] = buses[(x // stripe + y // JOKER_BAND_HEIGHT[size]) % len(buses)][y][x]
    return pixels


def _trim(colour: Colour, size: Size) -> Layer:
    name, rows = f"trim {colour}", TRIM_ROWS[size]
    tile = sheet("bus").pixels(name, (2, 2), colour)
    tile = resized(tile, 4, 4) if size is Size.LARGE else tile
    return Layer(name, tile * (len(rows) // len(tile)), 0, rows.start)


def _rider(figure: Figure, size: Size) -> Layer:
    if size is Size.SMALL:
        return Layer(f"rider {figure}", sheet(figure).pixels("small", (8, 8)), 2, 0)
    pixels = sheet(figure).pixels("medium", (20, 15))
    if size is Size.MEDIUM:
        return Layer(f"rider {figure}", pixels, 2, 1)
    return Layer(f"rider {figure}", doubled(pixels), 4, 2)


def _draw_mono_outline(cells: Cells, card: Card, size: Size, dim: bool) -> None:
    """Draw what replaces the coloured border: a thin line, and shapes down the left edge."""
    right, bottom = size.width - 1, size.height - 1
    edge = {(x, y): "─" for x in range(right) for y in (0, bottom)}
    edge |= {(right, y): "│" for y in range(bottom)} | {(right, 0): "╮", (right, bottom): "╯"}
    for (x, y), line in edge.items():
        if cells[y][x].text == " ":
            write(cells, line, x, y, PLAIN)
    for y, colour in zip(range(size.height), cycle([card.colour] if card.colour else Colour)):
        write(cells, shape(colour, Look.MONO), 0, y, PLAIN)
        if dim:
            # Some terminals ignore faint text, so a dimmed card also gets a shaded column.
            write(cells, "░", 1, y, PLAIN)


def _draw_corner_marks(cells: Cells, card: Card, size: Size, look: Look, dim: bool) -> None:
    """Write the colour's shape and the effect's sign at the top left.

    That corner stays visible when the cards of a hand overlap.
    """
    is_mono = look is Look.MONO
    style = Style(bold=not dim, reverse=not dim) if is_mono else label_style(card.colour, look, dim)
    indent = "" if size is Size.SMALL else " "
    marks = (shape(card.colour, look) if card.colour else "", sign(card.figure, look))
    for row, mark in enumerate(filter(None, marks)):
        write(cells, indent + mark.ljust(2), 0, row, style)
