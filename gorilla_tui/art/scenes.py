"""The pictures that are not cards: the reveal, the logo and the trophy."""

from functools import cache, lru_cache
from math import atan2, tau

from rich.style import Style

from gorilla_tui.art.cells import cells_of, picture_of, text_cells
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.pixels import doubled, paste, resized
from gorilla_tui.art.sheet import Pixels, sheet

RAYS = 28


# Bounded, because dragging a window's corner asks for many sizes.
@lru_cache(maxsize=8)
def gorilla_picture(width: int, height: int, look: Look) -> Picture:
    """The roaring gorilla on a sunburst, filling exactly `width` by `height` cells."""
    if width <= 0 or height <= 0:
        return ((),) * max(height, 0)
    canvas = _sunburst(width, 2 * height)
    gorilla = _fitted(sheet("reveal").pixels("gorilla"), width, 2 * height)
    paste(canvas, gorilla, (width - len(gorilla[0])) // 2, len(canvas) - len(gorilla))
    return picture_of(cells_of(canvas, look))


@cache
def logo_picture(look: Look) -> Picture:
    return _emblem("logo", look)


@cache
def trophy_picture(look: Look) -> Picture:
    return _emblem("trophy", look)


def _emblem(name: str, look: Look) -> Picture:
    if look is Look.ASCII:
        return picture_of(text_cells(sheet(name).text("ascii"), Style(bold=True)))
    return picture_of(cells_of(sheet(name).pixels("pixels"), look))


def _sunburst(width: int, height: int) -> Pixels:
    rays = list(sheet("reveal").palette("rays").values())
    return [
        [
            rays[round(atan2(y - height / 2, x + 0.5 - width / 2) / tau * RAYS) % len(rays)]
            for x in range(width)
        ]
        for y in range(height)
    ]


def _fitted(drawing: Pixels, width: int, height: int) -> Pixels:
    scale = min(width / len(drawing[0]), height / len(drawing))
    if 1 <= scale < 1.25:
        # So slight a stretch would only make the lines uneven.
        return drawing
    width, height = (max(int(side * scale), 1) for side in (len(drawing[0]), len(drawing)))
    return resized(doubled(drawing) if scale > 1 else drawing, width, height)
