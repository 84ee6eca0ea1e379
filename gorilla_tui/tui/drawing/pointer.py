"""Draws hints for a child who cannot read: an arrow at what to act on, and the key to press."""

from textual.geometry import Region

from gorilla_tui.art import FACE_WIDTH, arrow_picture, key_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite


def draw_pointer(canvas: Canvas, target: Region, key: str, from_below: bool = False) -> None:
    """Draw an arrow at `target`, with a picture of `key` beside the arrow.

    `target` is in the window's coordinates, and not in the canvas's.
    """
    arrow = sprite(arrow_picture, canvas.look, from_below)
    cap = sprite(key_picture, key, canvas.look)
    target = target.translate(canvas.window.offset)
    x = target.x + (target.width - arrow.width) // 2
    canvas.blit(x, target.bottom if from_below else target.y - arrow.height, arrow)
    # If there is room, the key goes on the side away from the middle, so as not to cover the top
    # card.
    fits_left = canvas.window.x + FACE_WIDTH <= x - cap.width - 1
    fits_right = x + arrow.width + 1 + cap.width <= canvas.window.right
    on_the_left = fits_left and (not fits_right or target.center[0] < canvas.window.center[0] + 8)
    x += -cap.width - 1 if on_the_left else arrow.width + 1
    canvas.blit(x, target.bottom if from_below else target.y - cap.height - 1, cap)


def draw_space_bar(canvas: Canvas, bottom: int) -> None:
    bar = sprite(key_picture, "space", canvas.look)
    arrow = sprite(arrow_picture, canvas.look, False)
    top = bottom - bar.height
    canvas.blit((canvas.width - bar.width) // 2, top, bar)
    for side in (-1, 1):
        canvas.blit((canvas.width - arrow.width) // 2 + side * 15, top - arrow.height, arrow)
