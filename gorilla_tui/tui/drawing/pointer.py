"""Draws hints for a child who cannot read: an arrow at what to act on, and the key to press."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from textual.geometry import Region, Size

from gorilla_tui.art import arrow_picture, key_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite

# Every region that these functions take or return is in the window's coordinates.


def draw_arrow(canvas: Canvas, target: Region, from_below: bool) -> Region:
    """Draw an arrow at `target`, and return the region that the arrow covers."""
    if from_below:
        arrow = sprite(arrow_picture, canvas.look, True)
    else:
        arrow = sprite(key_picture, "tip", canvas.look)
    x = target.x + (target.width - arrow.width) // 2
    y = target.bottom if from_below else target.y - arrow.height
    canvas.blit(canvas.window.x + x, canvas.window.y + y, arrow)
    return Region(x, y, arrow.width, arrow.height)


def draw_pictures_near(
    canvas: Canvas, names: Iterable[str], target: Region, top_card: Region, taken: Iterable[Region]
) -> None:
    """Draw these pictures from `keys.txt`, the first near `target` and each near the one before."""
    taken = (*taken, target)
    for name in names:
        picture = sprite(key_picture, name, canvas.look)
        size = Size(picture.width, picture.height)
        target = _free_place(canvas.window.size, size, target, top_card, taken)
        taken = (*taken, target)
        canvas.blit(canvas.window.x + target.x, canvas.window.y + target.y, picture)


@lru_cache(maxsize=16)
def _free_place(
    window: Size, size: Size, target: Region, top_card: Region, taken: tuple[Region, ...]
) -> Region:
    """Find the place nearest to `target` that covers nothing.

    In a window that has no such place, anything else is covered before the top card is.
    """

    def distance(place: Region) -> float:
        (x, y), (target_x, target_y) = place.center, target.center
        return abs(complex(x - target_x, 2 * (y - target_y)))  # A cell is twice as high as wide.

    def covered(place: Region) -> tuple[bool, int]:
        with_margin = place.grow((0, 1, 0, 1))
        return with_margin.overlaps(top_card), sum(map(with_margin.overlaps, taken))

    corners = product(range(window.width - size.width + 1), range(window.height - size.height + 1))
    places = sorted((Region(x, y, *size) for x, y in corners), key=distance)
    free = (place for place in places if covered(place) == (False, 0))
    return next(free, None) or min(places, key=covered, default=target)


def draw_space_bar(canvas: Canvas, bottom: int) -> None:
    bar = sprite(key_picture, "space", canvas.look)
    arrow = sprite(arrow_picture, canvas.look, False)
    top = bottom - bar.height
    canvas.blit((canvas.width - bar.width) // 2, top, bar)
    for side in (-1, 1):
        canvas.blit((canvas.width - arrow.width) // 2 + side * 15, top - arrow.height, arrow)
