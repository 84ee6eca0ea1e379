"""The logo and the rows of buses, as large as their room allows."""

from math import ceil

from textual import geometry
from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size, logo_picture
from gorilla_tui.state.app_state import AppState
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite, sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

LOGO = 8  # rows, at its usual size
_MASCOTS = (
    "red tiger,green crocodile,blue monkey,yellow lion,green hippo,red zebra",
    "blue elephant,yellow parrot,red giraffe,green panther,yellow gorilla,blue lion",
)


def tiled(area: Region, count: int, caption: int = 0, room: int = 0) -> tuple[Size, list[Region]]:
    """Places for `count` cards, spread over `area`, each with `caption` rows beneath it.

    A card that is narrower than `room` is given that many columns all the same.
    """
    for size in reversed(Size):
        wide, high = max(size.width, room) + 1, size.height + caption
        rows = ceil(count / max((area.width + 1) // wide, 1))
        if size.width <= area.width and rows * high <= area.height:
            break
    across = ceil(count / rows)
    pitch, drop = (area.width + 1) // across, max(area.height // rows, high)
    places = []
    for n in range(count):
        row, column = divmod(n, across)
        span = (min(count - row * across, across) - 1) * pitch + size.width
        x = area.x + (area.width - span) // 2 + column * pitch
        places.append(Region(x, area.y + row * drop + (drop - high) // 2, *size.value))
    return size, places


class Logo(CanvasWidget):
    def get_content_height(
        self, container: geometry.Size, viewport: geometry.Size, width: int
    ) -> int:
        large = viewport.width >= 156 and viewport.height >= 44
        return (2 * LOGO if large else LOGO) + (3 if viewport.height >= 36 else 1)

    def draw(self, canvas: Canvas) -> None:
        large = canvas.height > 2 * LOGO
        canvas.blit_centred(canvas.region, sprite(logo_picture, canvas.look, large))


class Mascots(CanvasWidget):
    """Cards that only decorate: two at least, and more where they are no smaller for it."""

    def __init__(self, state: AppState, side: int) -> None:
        super().__init__(state)
        self._cards = [Card.named(name) for name in _MASCOTS[side].split(",")]

    def draw(self, canvas: Canvas) -> None:
        size, places = tiled(canvas.region, 2)
        for count in (3, 4, 6):
            larger, more = tiled(canvas.region, count)
            if larger is size and canvas.region.contains_region(more[-1]):
                places = more
        for card, place in zip(self._cards, places, strict=False):
            canvas.blit(place.x, place.y, card_sprite(card, size, canvas.look))
