"""Draws what a seat shows of its player: the animal's portrait, and a fan of cards' backs."""

from enum import Enum
from functools import cache

from rich.segment import Segment
from rich.style import Style

from engine.cards import Figure
from gorilla_tui.art.cells import cells_of, picture_of, text_cells
from gorilla_tui.art.faces import card_for_face
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.pixels import doubled, paste
from gorilla_tui.art.sheet import Pixels, sheet

BACK_OVERLAP = 2  # The fewest columns of a back in a fan that still look like a card.


class PortraitSize(Enum):
    """A size at which a portrait is drawn, as its width and height in terminal cells."""

    SMALL = (8, 4)
    MEDIUM = (20, 7)
    LARGE = (40, 14)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height


@cache
def portrait_picture(face: Figure, size: PortraitSize, look: Look) -> Picture:
    """Return the animal as it is on the cards, but with no bus, so that a player is not a card."""
    if look is Look.ASCII or (look is Look.MONO and size is PortraitSize.SMALL):
        rows = sheet(face).text("ascii small" if size is PortraitSize.SMALL else "ascii medium")
        rows = [""] * ((size.height - len(rows)) // 2) + rows
        rows += [""] * (size.height - len(rows))
        return picture_of(text_cells(row.center(size.width) for row in rows))
    animal = _animal(face, size)
    if look is Look.SIXTEEN:
        # With so few colours, some animals would vanish against a seat's own colour.
        sky = sheet("bus").palette("joker", needs="S")["S"]
        animal = [[paint or sky for paint in row] for row in animal]
    return picture_of(cells_of(animal, look))


@cache
def portrait_on_sky_picture(face: Figure, size: PortraitSize, look: Look, dim: bool) -> Picture:
    """Return the animal against the sky of its card, so that a dark animal shows on any surface."""
    if look in (Look.MONO, Look.ASCII):
        return portrait_picture(face, size, look)
    sky = sheet("bus").palette(str(card_for_face(face).colour), needs="S")["S"]
    paints = [[paint or sky for paint in row] for row in _animal(face, size)]
    pixels: Pixels = [[each.dimmed(grey=True) if dim else each for each in row] for row in paints]
    return picture_of(cells_of(pixels, look))


def _animal(face: Figure, size: PortraitSize) -> Pixels:
    if size is PortraitSize.SMALL:
        return sheet(face).pixels("small", (8, 8))
    # The last row of the drawing is the animal's paws, which belong on the roof of a bus.
    animal = sheet(face).pixels("medium", (20, 15))[:-1]
    return doubled(animal) if size is PortraitSize.LARGE else animal


def fan_picture(count: int, width: int, height: int, look: Look) -> Picture:
    """Return `count` overlapping backs, or as many of them as fit in these cells."""
    back = sheet("back").pixels("in a fan")
    if 2 * height > len(back) and len(back[0]) + BACK_OVERLAP * (count - 1) <= width:
        return _curved_fan(back, count, width, height, look)
    # There is no room to draw the backs, so each is a purple strip with a pale left edge.
    edge, purple = (sheet("back").palette(needs="cv")[letter].colour(look) for letter in "cv")
    count = min(count, width - 1)
    height = min(height, 2)
    strip = "▌".ljust(min((width - 1) // count, height + 1))
    return ((Segment(strip * count + "▐", Style(color=edge, bgcolor=purple)),),) * height


def _curved_fan(back: Pixels, count: int, width: int, height: int, look: Look) -> Picture:
    """Draw the backs so that the outer ones hang lower, as they do in a real hand."""
    back_width, drop = len(back[0]), 2 * height - len(back)
    step = min((width - back_width) // max(count - 1, 1), back_width - 1)
    pixels: Pixels = [[None] * (back_width + step * (count - 1)) for _ in range(2 * height)]
    middle = (count - 1) / 2
    for number in range(count):
        from_middle = abs(number - middle) / max(middle, 2)
        paste(pixels, back, number * step, round(drop * from_middle**2))
    return picture_of(cells_of(pixels, look))
