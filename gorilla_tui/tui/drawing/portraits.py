"""Draws a player's animal as large as the room for it allows."""

from textual.geometry import Region

from engine.cards import Figure
from gorilla_tui.art import FACE_HEIGHT, FACE_WIDTH
from gorilla_tui.art.portraits import PortraitSize, portrait_on_sky_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.face import draw_face


def largest_portrait(width: int, height: int) -> PortraitSize | None:
    """Return the largest size that fits in these cells, or None if only a small face does."""
    fitting = (size for size in PortraitSize if size.width <= width and size.height <= height)
    return max(fitting, key=lambda size: size.width, default=None)


def draw_portrait(
    canvas: Canvas, x: int, y: int, face: Figure, size: PortraitSize | None, dim: bool = False
) -> Region:
    """Draw the animal with its top left corner at `x`, `y`. Returns the region that it takes."""
    if size is None:
        draw_face(canvas, x, y, face)
        return Region(x, y, FACE_WIDTH, FACE_HEIGHT)
    box = Region(x, y, size.width, size.height)
    canvas.blit(x, y, sprite(portrait_on_sky_picture, face, size, canvas.look, dim))
    return box
