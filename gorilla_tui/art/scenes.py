"""Draws the pictures that are not cards: the gorilla, sunbursts, the logo, the trophy and keys."""

from functools import cache, lru_cache
from itertools import product
from math import atan2, tau

from rich.style import Style

from gorilla_tui.art.cells import PLAIN, cells_of, picture_of, text_cells, write
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.pixels import doubled, paste, resized
from gorilla_tui.art.sheet import Pixels, sheet

RAYS = 28


# The cache is bounded, because resizing a window asks for the picture at many sizes.
@lru_cache(maxsize=8)
def gorilla_picture(width: int, height: int, look: Look) -> Picture:
    """Return the roaring gorilla on a sunburst, filling exactly `width` by `height` cells."""
    if width <= 0 or height <= 0:
        return ((),) * max(height, 0)
    pixels = _sunburst(width, height, "rays")
    gorilla = _scaled_to_fit(sheet("reveal").pixels("gorilla"), width, 2 * height)
    paste(pixels, gorilla, (width - len(gorilla[0])) // 2, len(pixels) - len(gorilla))
    return _startling_picture(pixels, "rays", look)


def twins_rays_picture(width: int, height: int, look: Look) -> Picture:
    """Return the sunburst behind twins, filling exactly `width` by `height` cells."""
    if width <= 0 or height <= 0:
        return ((),) * max(height, 0)
    return _startling_picture(_sunburst(width, height, "twins rays"), "twins rays", look)


def _sunburst(width: int, height: int, palette: str) -> Pixels:
    rays = sheet("reveal").palette(palette, needs="ab")
    return [
        [rays["ab"[_ray_at(x + 0.5 - width / 2, y - height)]] for x in range(width)]
        for y in range(2 * height)
    ]


def _startling_picture(pixels: Pixels, palette: str, look: Look) -> Picture:
    """Turn a drawing on a sunburst, whose colours are those of `palette`, into a picture."""
    rays = sheet("reveal").palette(palette)
    cells = cells_of(pixels, look)
    if look in (Look.FULL, Look.SIXTEEN):
        return picture_of(cells)
    # These looks cannot colour the rays. To stay startling, the picture gives every other ray a
    # texture, and is shown in reverse video or on yellow.
    ray, glare = ("░", "reverse") if look is Look.MONO else (".", "black on bright_yellow")
    for y, x in product(range(len(cells)), range(len(cells[0]))):
        if pixels[2 * y][x] == pixels[2 * y + 1][x] == rays["b"]:
            write(cells, ray, x, y, PLAIN)
    return picture_of(cells, Style.parse(glare))


@cache
def logo_picture(look: Look, large: bool = False) -> Picture:
    return _emblem("logo", look, large)


@cache
def trophy_picture(look: Look, large: bool = False) -> Picture:
    return _emblem("trophy", look, large)


@cache
def small_trophy_picture(look: Look) -> Picture:
    if look in (Look.MONO, Look.ASCII):
        return picture_of(text_cells(sheet("trophy").text("ascii small"), Style(bold=True)))
    return picture_of(cells_of(sheet("trophy").pixels("small"), look))


@cache
def key_picture(key: str, look: Look) -> Picture:
    if look is Look.ASCII:
        return picture_of(text_cells(sheet("keys").text(f"ascii {key}"), Style(bold=True)))
    return picture_of(cells_of(sheet("keys").pixels(key), look))


@cache
def arrow_picture(look: Look, upwards: bool) -> Picture:
    way = -1 if upwards else 1
    if look is Look.ASCII:
        rows = (row[::way] for row in sheet("keys").text("ascii arrow")[::way])
        return picture_of(text_cells(rows, Style(bold=True)))
    return picture_of(cells_of(sheet("keys").pixels("arrow")[::way], look))


def _emblem(name: str, look: Look, large: bool) -> Picture:
    if look is Look.ASCII:
        return picture_of(text_cells(sheet(name).text("ascii"), Style(bold=True)))
    pixels = sheet(name).pixels("pixels")
    return picture_of(cells_of(doubled(pixels) if large else pixels, look))


def _ray_at(x: float, y: float) -> int:
    """Return 0 or 1: which of the two alternating colours of ray covers a point.

    `x` and `y` are measured from the centre of the sunburst.
    """
    return round(atan2(y, x) / tau * RAYS) % 2


def _scaled_to_fit(drawing: Pixels, width: int, height: int) -> Pixels:
    scale = min(width / len(drawing[0]), height / len(drawing))
    if 1 <= scale < 1.25:
        # Enlarging a drawing so slightly would only make its lines uneven.
        return drawing
    width, height = (max(int(side * scale), 1) for side in (len(drawing[0]), len(drawing)))
    return resized(doubled(drawing) if scale > 1 else drawing, width, height)
