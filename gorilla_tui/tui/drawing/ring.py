"""The table itself: a lawn with a road around it, seats along the road and piles in the middle."""

from functools import lru_cache
from typing import NamedTuple

from textual import geometry
from textual.geometry import Region

from gorilla_tui.art import FACE_HEIGHT, Size
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import Palette

LARGE = geometry.Size(118, 26)  # of a board with large cards
# How many seats are on each side; the rest are along the top.
_ON_A_SIDE = {2: 1, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2}


class Ring(NamedTuple):
    road: Region
    centre: Region  # between the seats
    pot: Region
    pot_size: Size
    pile: Region
    pile_size: Size
    plates: dict[int, Region]


@lru_cache(maxsize=8)
def lay_out(area: Region, seats: int, viewer: int | None) -> Ring:
    """The viewer sits below the ring. The seats follow clockwise, from the viewer's left."""
    large = area.width >= LARGE.width and area.height >= LARGE.height
    pot_size, pile_size = (Size.LARGE, Size.MEDIUM) if large else (Size.MEDIUM, Size.SMALL)
    roomy = area.width >= (130 if large else 100) and area.height >= pot_size.height + 8
    wide, high = (26, 5) if roomy else (20, 3)
    piles = pile_size.width + 2 + pot_size.width
    x, y, width, height = area.shrink((0, 1, 0, 1)) if roomy else area
    top = y + high + (height - high - 1 - pot_size.height) // 2
    left = x + (width - piles) // 2
    first, count = (0, seats) if viewer is None else (viewer + 1, seats - 1)
    side = _ON_A_SIDE[count]
    along = count - 2 * side
    span = height - high - (viewer is not None) * (FACE_HEIGHT - 1)  # the viewer's face is below
    rows = [y + high - 1 + span * (2 * n + 1) // (2 * side) - high // 2 for n in range(side)]
    gap = (width - along * wide) // (along + 1)
    start = x + (width - along * wide - (along - 1) * gap) // 2
    places = [
        *((x, row) for row in reversed(rows)),
        *((start + n * (wide + gap), y) for n in range(along)),
        *((x + width - wide, row) for row in rows),
    ]
    return Ring(
        road=Region(area.x + 6, y + high // 2, area.width - 12, height - high // 2),
        centre=Region(x + wide + 1, top, width - 2 * wide - 2, pot_size.height),
        pot=Region(left + piles - pot_size.width, top, pot_size.width, pot_size.height),
        pot_size=pot_size,
        pile=Region(left, top + (pot_size.height - pile_size.height) // 2, *pile_size.value),
        pile_size=pile_size,
        plates={(first + n) % seats: Region(*at, wide, high) for n, at in enumerate(places)},
    )


@lru_cache(maxsize=2)
def road_picture(
    size: geometry.Size, palette: Palette, road: Region, direction: int, turning: bool
) -> Canvas:
    """Arrows run the way that play goes. They light up while it is `turning` round."""
    canvas = Canvas(*size, palette)
    style = palette.road
    if turning:
        style = palette.magic if palette.solid else palette.road + palette.strong
    canvas.panel(road, style)
    if palette.solid:
        canvas.panel(road.shrink((1, 3, 1, 3)), palette.felt)
    top, right, bottom, left = "►▼◄▲" if direction == 1 else "◄▲►▼"
    for x in range(road.x + 3 + (road.width - 8) % 5 // 2, road.right - 4, 5):
        canvas.write(x, road.y, top * 2, style)
        canvas.write(x, road.bottom - 1, bottom * 2, style)
    inset = int(palette.solid)
    for y in range(road.y + 2, road.bottom - 1, 2):
        canvas.write(road.x + inset, y, left, style)
        canvas.write(road.right - 1 - inset, y, right, style)
    return canvas
