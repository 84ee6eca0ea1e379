"""Draws the player's bus with its passengers, and the things that stand beside its road."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

from engine.cards import Colour, Figure
from gorilla_tui.art.cells import PLAIN, Cells, cells_of, picture_of, text_cells, write
from gorilla_tui.art.faces import card_for_face
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.pixels import doubled, paste
from gorilla_tui.art.sheet import Pixels, sheet

RAINBOW = "rainbow"  # The paint of a bus that has won the last stop.
_RAINBOW_STRIPES = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.BLUE)
_STRIPE_WIDTH = 5
_TEXT_LOOKS = (Look.MONO, Look.ASCII)  # These looks draw small animals with characters.


class BusShape(Enum):
    """A shape of the terminal's bus, as its width and height in cells."""

    LONG = (78, 9)
    LARGE = (130, 19)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height

    def window(self, index: int) -> tuple[int, int]:
        """Return the top left corner of a passenger's window, in pixels."""
        if self is BusShape.LONG:
            return 1 + 7 * index, 6
        return 2 + 21 * (index % 4), 1 + 16 * (index // 4)


class BusLoad(NamedTuple):
    """Everything that makes one player's bus differ from another's."""

    driver: Figure
    passengers: tuple[Figure | None, ...]
    is_crowned: bool

    @property
    def paint(self) -> str:
        """The bus has the colour of the driver's card, until it wins its rainbow."""
        return RAINBOW if self.is_crowned else str(card_for_face(self.driver).colour)


def painted(name: str, paint: str) -> Pixels:
    """Return a drawing of `journey.txt` in one of the cards' colours, or in `RAINBOW` stripes."""
    own = sheet("journey").palette(needs="BDS")
    colours = _RAINBOW_STRIPES if paint == RAINBOW else (Colour(paint),)
    sky = sheet("bus").palette("joker" if paint == RAINBOW else paint)["S"]
    swaps = [
        {own["B"]: palette["B"], own["D"]: palette["D"], own["S"]: sky}
        for palette in map(sheet("bus").palette, colours)
    ]
    return [
        [
            pixel and swaps[x // _STRIPE_WIDTH % len(swaps)].get(pixel, pixel)
            for x, pixel in enumerate(row)
        ]
        for row in sheet("journey").pixels(name)
    ]


@lru_cache(maxsize=16)
def bus_picture(load: BusLoad, shape: BusShape, look: Look) -> Picture:
    """Return the bus. The ASCII look has only the long shape."""
    if look is Look.ASCII:
        return picture_of(_ascii_bus(load))
    pixels, driver = painted(shape.name.lower(), load.paint), _medium(load.driver)
    crown = sheet("journey").pixels("crown")
    if shape is BusShape.LONG:
        paste(pixels, driver[:-1], 57, 1)
    else:
        paste(pixels, doubled(driver), 87, 2)
    if load.is_crowned:
        paste(pixels, crown, 62 if shape is BusShape.LONG else 102, 0)
    for index, animal in enumerate(load.passengers):
        if animal:
            face = _in_small_window(animal) if shape is BusShape.LONG else _medium(animal)
            paste(pixels, face, *shape.window(index))
    cells = cells_of(pixels, look)
    if look is Look.MONO and shape is BusShape.LONG:
        _write_passengers(cells, load)
    return picture_of(cells)


@lru_cache(maxsize=64)
def rival_picture(animal: Figure, large: bool, look: Look) -> Picture:
    """Return a rival on a light ground, so that a dark animal shows on a dark screen."""
    if look is Look.ASCII or (look is Look.MONO and not large):
        rows = sheet(animal).text("ascii medium" if large else "ascii small")
        return picture_of(text_cells(rows))
    drawing = _medium(animal) if large else sheet(animal).pixels("small")
    ground = sheet("journey").palette(needs="l")["l"]
    height = len(drawing) + len(drawing) % 2
    pixels: Pixels = [[ground] * len(drawing[0]) for _ in range(height)]
    paste(pixels, drawing, 0, height - len(drawing))
    return picture_of(cells_of(pixels, look))


@lru_cache(maxsize=32)
def roadside_picture(name: str, paint: str, look: Look) -> Picture:
    """Return a small drawing of `journey.txt`, such as the bus that marks the player's stop."""
    if look in _TEXT_LOOKS and (section := f"ascii {name}") in sheet("journey").sections:
        return picture_of(text_cells(sheet("journey").text(section), Style(bold=True)))
    return picture_of(cells_of(painted(name, paint), look))


def _medium(animal: Figure) -> Pixels:
    return sheet(animal).pixels("medium", (20, 15))


def _in_small_window(animal: Figure) -> Pixels:
    """Return a face without its first column, which the long bus's window has no room for."""
    return [row[1:] for row in sheet("faces").pixels(animal)]


def _ascii_bus(load: BusLoad) -> Cells:
    cells = text_cells(sheet("journey").text("ascii long", BusShape.LONG.value))
    for y, row in enumerate(sheet(load.driver).text("ascii medium"), 1):
        write(cells, row, 58, y, Style(bold=True))
    if load.is_crowned:
        write(cells, " \\\\|^|// ", 63, 0, Style(bold=True))
    _write_passengers(cells, load)
    return cells


def _write_passengers(cells: Cells, load: BusLoad) -> None:
    for index, animal in enumerate(load.passengers):
        x, y = BusShape.LONG.window(index)
        rows = sheet(animal).text("ascii small") if animal else (" .---. ", " |   | ", " '---' ")
        for row, text in enumerate(rows, y // 2):
            write(cells, text, x, row, PLAIN)
