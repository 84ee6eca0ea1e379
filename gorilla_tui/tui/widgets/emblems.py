"""The decorative widgets, which are the logo and groups of cards, and the layout of a card grid."""

from math import ceil

from textual import geometry
from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size, logo_picture
from gorilla_tui.state.app_state import AppState
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite, sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

LOGO_HEIGHT = 8  # In rows. The large logo is twice as high.
_CARDS_BY_SIDE = (
    "red tiger,green crocodile,blue monkey,yellow lion,green hippo,red zebra",
    "blue elephant,yellow parrot,red giraffe,green panther,yellow gorilla,blue lion",
)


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


class DecorativeCards(CanvasWidget):
    """A widget that fills a side of the screen with cards, purely as decoration.

    It shows two cards, or up to six if those fit at the same size.
    """

    def __init__(self, state: AppState, side: int) -> None:
        super().__init__(state)
        self._cards = [Card.named(name) for name in _CARDS_BY_SIDE[side].split(",")]

    def draw(self, canvas: Canvas) -> None:
        size, boxes = card_grid(canvas.region, 2)
        for count in (3, 4, 6):
            new_size, more = card_grid(canvas.region, count)
            if new_size is size and canvas.region.contains_region(more[-1]):
                boxes = more
        for card, box in zip(self._cards, boxes, strict=False):
            canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look))
