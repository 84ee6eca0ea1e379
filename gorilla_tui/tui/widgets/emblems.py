"""The logo, and the layout of a grid of cards."""

from math import ceil

from textual import geometry
from textual.geometry import Region

from gorilla_tui.art import Size, logo_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

LOGO_HEIGHT = 8  # In rows. The large logo is twice as high.


def card_grid(
    area: Region, count: int, caption: int = 0, room: int = 0
) -> tuple[Size, list[Region]]:
    """Spread `count` cards over `area`. Returns the largest size that fits, and each card's region.

    Each card has `caption` free rows below it, and at least `room` columns to itself.
    """
    for size in reversed(Size):
        cell_width, cell_height = max(size.width, room) + 1, size.height + caption
        rows = ceil(count / max((area.width + 1) // cell_width, 1))
        if size.width <= area.width and rows * cell_height <= area.height:
            break
    across = ceil(count / rows)
    column_step, row_step = (area.width + 1) // across, max(area.height // rows, cell_height)
    boxes = []
    for n in range(count):
        row, column = divmod(n, across)
        span = (min(count - row * across, across) - 1) * column_step + size.width
        x = area.x + (area.width - span) // 2 + column * column_step
        y = area.y + row * row_step + (row_step - cell_height) // 2
        boxes.append(Region(x, y, *size.value))
    return size, boxes


class Logo(CanvasWidget):
    """The widget that shows the game's logo, at double size in a large window."""

    def get_content_height(
        self, container: geometry.Size, viewport: geometry.Size, width: int
    ) -> int:
        large = viewport.width >= 156 and viewport.height >= 44
        return (2 * LOGO_HEIGHT if large else LOGO_HEIGHT) + (3 if viewport.height >= 36 else 1)

    def draw(self, canvas: Canvas) -> None:
        large = canvas.height > 2 * LOGO_HEIGHT
        canvas.blit_centred(canvas.region, sprite(logo_picture, canvas.look, large))
