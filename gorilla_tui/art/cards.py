"""The face and the back of a card."""

from functools import cache

from rich.style import Style

from engine.cards import Card, Colour
from gorilla_tui.art.ascii_cards import ascii_back, ascii_face
from gorilla_tui.art.cells import Cells, cells_of, picture_of, write
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import shape, sign
from gorilla_tui.art.pixels import doubled, paste
from gorilla_tui.art.sheet import Pixels, sheet


@cache
def card_picture(card: Card, size: Size, look: Look, *, dim: bool = False) -> Picture:
    """The card's face; `dim` is for a card that can't be played."""
    if look is Look.ASCII:
        return ascii_face(card, size, dim=dim)
    pixels = _bus(card.colour, size)
    _board(pixels, card, size)
    if dim:
        pixels = [[paint and paint.dimmed() for paint in row] for row in pixels]
    cells = cells_of(pixels, look)
    if dim and look is Look.MONO:
        # Some terminals ignore faint text, so the edge fades as well.
        for row in range(size.height):
            write(cells, "░", 0, row, Style())
    _mark(cells, card, size, look, dim)
    return picture_of(cells, Style(dim=True) if dim and look is Look.MONO else Style())


@cache
def back_picture(size: Size, look: Look) -> Picture:
    if look is Look.ASCII:
        return ascii_back(size)
    if size is Size.LARGE:
        pixels = doubled(sheet("back").pixels("medium", _area(Size.MEDIUM)))
    else:
        pixels = sheet("back").pixels(size.name.lower(), _area(size))
    return picture_of(cells_of(pixels, look))


def _area(size: Size) -> tuple[int, int]:
    return size.width, 2 * size.height


def _bus(colour: Colour | None, size: Size) -> Pixels:
    """The card without its rider."""
    if colour is not None:
        return sheet("bus").pixels(size.name.lower(), _area(size), coat=colour)
    buses = [_bus(colour, size) for colour in Colour]
    plain = sheet("bus").pixels(size.name.lower(), _area(size), coat="joker")
    sky = sheet("bus").palette("joker")["S"]
    stripe = max(size.width // 6, 2)
    return [
        [
            sky if paint == sky else buses[(x // stripe + y // (2 * stripe)) % len(buses)][y][x]
            for x, paint in enumerate(row)
        ]
        for y, row in enumerate(plain)
    ]


def _board(bus: Pixels, card: Card, size: Size) -> None:
    rider = sheet(card.figure)
    match size:
        case Size.SMALL:
            paste(bus, rider.pixels("small", (8, 8)), 2, 0)
        case Size.MEDIUM:
            paste(bus, rider.pixels("medium", (20, 15)), 2, 1)
        case Size.LARGE:
            paste(bus, doubled(rider.pixels("medium", (20, 15))), 4, 2)


def _mark(cells: Cells, card: Card, size: Size, look: Look, dim: bool) -> None:
    """Write the shape and the sign in the corner that shows when cards overlap."""
    palette = sheet("bus").palette(card.colour or "joker")
    pen, tab = (palette[letter].dimmed() if dim else palette[letter] for letter in "PB")
    if look is Look.MONO:
        style = Style(bold=not dim, reverse=not dim)
    else:
        style = Style(color=pen.colour(look), bgcolor=tab.colour(look), bold=True)
    width = 2 if size is Size.SMALL else 3
    marks = (shape(card.colour, look) if card.colour else "", sign(card.figure, look))
    for row, mark in enumerate(filter(None, marks)):
        write(cells, mark.ljust(2).rjust(width), 0, row, style)
