"""For a child who cannot read: an arrow at the thing to act on, and beside it the key to press."""

from textual.geometry import Region

from gorilla_tui.art import FACE_WIDTH, arrow_picture, key_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite


def draw_pointer(canvas: Canvas, target: Region, key: str, from_below: bool = False) -> None:
    """`target` is in the window, which this canvas is one part of."""
    arrow, cap = (
        sprite(arrow_picture, canvas.look, from_below),
        sprite(key_picture, key, canvas.look),
    )
    target = target.translate(canvas.window.offset)
    x = target.x + (target.width - arrow.width) // 2
    canvas.blit(x, target.bottom if from_below else target.y - arrow.height, arrow)
    # Away from the middle, where the top card is, if there is room.
    left = canvas.window.x + FACE_WIDTH <= x - cap.width - 1
    right = x + arrow.width + 1 + cap.width <= canvas.window.right
    on_the_left = left and (not right or target.center[0] < canvas.window.center[0] + 8)
    x += -cap.width - 1 if on_the_left else arrow.width + 1
    canvas.blit(x, target.bottom if from_below else target.y - cap.height - 1, cap)


def draw_space_bar(canvas: Canvas, bottom: int) -> None:
    bar, arrow = (
        sprite(key_picture, "space", canvas.look),
        sprite(arrow_picture, canvas.look, False),
    )
    top = bottom - bar.height
    canvas.blit((canvas.width - bar.width) // 2, top, bar)
    for side in (-1, 1):
        canvas.blit((canvas.width - arrow.width) // 2 + side * 15, top - arrow.height, arrow)
