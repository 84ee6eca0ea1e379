"""Draws the confetti that falls over the whole window for a few seconds after a win."""

from random import Random

from engine.cards import Colour
from gorilla_tui.art import ink, shape
from gorilla_tui.tui.drawing.canvas import Canvas

SECONDS = 4.0


def draw_confetti(canvas: Canvas, since: float) -> None:
    age = canvas.now - since
    if age >= SECONDS:
        return
    canvas.animate()
    rng = Random(0)  # A fixed seed gives the same pieces at every repaint.
    backgrounds = (canvas.palette.ground, canvas.palette.felt)
    window = canvas.window
    for colour in list(Colour) * (window.width // 5):
        x, delay, fall = rng.randrange(window.width), rng.uniform(-0.5, 2), rng.uniform(1.2, 2)
        y = int((age - delay) / fall * window.height)
        x, y = window.x + x + y // 3 % 2, window.y + y
        falling = age > delay and canvas.region.contains(x, y)
        # A piece needs a blank on each side, or it could land between two words.
        is_clear = falling and {*canvas.glyphs[y][max(x - 1, 0) : x + 2]} == {" "}
        if is_clear and canvas.styles[y][x] in backgrounds:
            canvas.write(x, y, shape(colour, canvas.look), ink(colour, canvas.look))
