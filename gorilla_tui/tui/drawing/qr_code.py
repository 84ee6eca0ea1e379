"""A QR code in half blocks. A camera needs black on white, whatever the theme or the look."""

from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style

from gorilla_tui.tui.drawing.canvas import AS_DRAWN, Sprite

_INKS = "#ffffff", "#000000"


@lru_cache(maxsize=2)
def qr_code(text: str, scale: int) -> Sprite:
    import segno  # only those who invite wait for it

    rows = [[*row] for row in segno.make_qr(text).matrix_iter(scale)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return Sprite(tuple(tuple(map(_cell, upper, lower)) for upper, lower in pairs))


@lru_cache
def _cell(upper: int, lower: int) -> Segment:
    """The background does all that it can, since some fonts leave gaps between blocks."""
    style = Style(color=_INKS[lower], bgcolor=_INKS[upper]) + AS_DRAWN
    return Segment(" " if upper == lower else "▄", style)
