"""Draws the sky, the sand and the scenery behind the terminal's bus, in the full look."""

from functools import cache

from rich.style import Style

from gorilla_tui.art.cells import cells_of, picture_of
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.pixels import doubled
from gorilla_tui.art.sheet import sheet

_PAINT_LETTERS = {"sky": "c", "sand": "s"}


@cache
def landscape_style(surface: str) -> Style:
    """Return the style that fills the "sky" or the "sand"."""
    letter = _PAINT_LETTERS[surface]
    return Style(bgcolor=sheet("landscape").palette(needs=letter)[letter].colour(Look.FULL))


def scenery_picture(name: str, large: bool) -> Picture:
    pixels = sheet("landscape").pixels(name)
    return picture_of(cells_of(doubled(pixels) if large else pixels, Look.FULL))
