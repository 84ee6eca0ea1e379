"""The gorilla, over the whole window."""

from functools import lru_cache

from rich.style import Style
from textual.geometry import Region

from gorilla_tui.art import gorilla_picture
from gorilla_tui.widgets.canvas import Canvas, Sprite
from gorilla_tui.widgets.palette import Palette

# Never translated and shown nowhere else, so that a program can watch for it. It is on the last
# row: whoever has seen it has seen the whole picture.
SHOUT = "GORILLA!!!"


@lru_cache(maxsize=2)
def reveal(width: int, height: int, palette: Palette) -> Canvas:
    """All but the row that says what to do. It is slow to make, so it is made before the race."""
    canvas = Canvas(width, height, palette)
    canvas.blit(0, 0, Sprite(gorilla_picture(width, height - 2, palette.look)))
    canvas.fill(Region(0, height - 2, width, 2), palette.alarm)
    canvas.centre(canvas.region, height - 1, SHOUT, palette.alarm)
    return canvas


def draw_reveal(canvas: Canvas, advice: str, style: Style, stamped: bool = False) -> None:
    """`stamped` advice covers the gorilla's chin, where it can't be missed."""
    ready = reveal(canvas.width, canvas.height, canvas.palette)
    band = Region(0, canvas.height - 6, canvas.width, 5)
    if not stamped:
        band = band.shrink((4, 0, 0, 0))
    for y in range(canvas.height):
        if y not in band.line_range:
            canvas.glyphs[y], canvas.styles[y] = ready.glyphs[y], ready.styles[y]
            canvas.strips[y] = ready.strip(y)
    canvas.fill(band, style)
    canvas.centre(band, band.y + band.height // 2, advice, style)
