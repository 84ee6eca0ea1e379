"""Draws a QR code with half blocks.

The code is black on white in every theme and look, because a phone's camera needs that.
"""

from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style

from gorilla_tui.tui.drawing.canvas import AS_DRAWN, Sprite

_INKS = "#ffffff", "#000000"


@lru_cache(maxsize=2)
def qr_code(text: str, scale: int) -> Sprite:
    import segno  # The import is delayed, so that it does not slow every launch.

    rows = [[*row] for row in segno.make_qr(text).matrix_iter(scale)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return Sprite(tuple(tuple(map(_cell, upper, lower)) for upper, lower in pairs))


@lru_cache
def _cell(upper: int, lower: int) -> Segment:
    """Return the cell for two modules of the code, one above the other.

    Modules are drawn with the background colour where possible, because some fonts leave gaps
    between block characters.
    """
    style = Style(color=_INKS[lower], bgcolor=_INKS[upper]) + AS_DRAWN
    return Segment(" " if upper == lower else "▄", style)
