"""Lays out the board, and draws the road that runs around it.

The seats stand along the road, and the pile and the pot lie in the middle.
"""

from functools import lru_cache
from typing import NamedTuple

from textual import geometry
from textual.geometry import Region

from gorilla_tui.art import FACE_HEIGHT, Size
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import Palette

LARGE = geometry.Size(118, 26)  # The smallest board that has room for large cards.
# For each number of seats shown, how many go on the left side, and as many on the right. The rest
# go along the top.
_SEATS_ON_EACH_SIDE = {2: 1, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2}


class BoardLayout(NamedTuple):
    """Where the parts of the board go: the road, the pile, the pot and each seat's plate."""

    road: Region
    centre: Region  # The space between the seats.
    pot: Region
    pot_size: Size
    pile: Region
    pile_size: Size
    plates: dict[int, Region]  # By seat number. The viewer's own seat has no plate.


@lru_cache(maxsize=8)
def board_layout(area: Region, seats: int, viewer: int | None) -> BoardLayout:
    """Lay out the board in `area`, for the player in seat `viewer` or for a spectator.

    The viewer sits below the board. The other seats follow clockwise, from the viewer's left.
    """
    large = area.width >= LARGE.width and area.height >= LARGE.height
    pot_size, pile_size = (Size.LARGE, Size.MEDIUM) if large else (Size.MEDIUM, Size.SMALL)
    roomy = area.width >= (130 if large else 100) and area.height >= pot_size.height + 8
    plate_width, plate_height = (26, 5) if roomy else (20, 3)
    piles = pile_size.width + 2 + pot_size.width
    x, y, width, height = area.shrink((0, 1, 0, 1)) if roomy else area
    top = y + plate_height + (height - plate_height - 1 - pot_size.height) // 2
    left = x + (width - piles) // 2
    first, count = (0, seats) if viewer is None else (viewer + 1, seats - 1)
    side = _SEATS_ON_EACH_SIDE[count]
    seats_on_top = count - 2 * side
    # A player's own face is drawn at the bottom left, so the seats at the sides stay above it.
    span = height - plate_height - (0 if viewer is None else FACE_HEIGHT - 1)
    first_row = y + plate_height - 1 - plate_height // 2
    rows = [first_row + span * (2 * n + 1) // (2 * side) for n in range(side)]
    gap = (width - seats_on_top * plate_width) // (seats_on_top + 1)
    start = x + (width - seats_on_top * plate_width - (seats_on_top - 1) * gap) // 2
    corners = [
        *((x, row) for row in reversed(rows)),
        *((start + n * (plate_width + gap), y) for n in range(seats_on_top)),
        *((x + width - plate_width, row) for row in rows),
    ]
    plates = [Region(*corner, plate_width, plate_height) for corner in corners]
    return BoardLayout(
        road=Region(area.x + 6, y + plate_height // 2, area.width - 12, height - plate_height // 2),
        centre=Region(x + plate_width + 1, top, width - 2 * plate_width - 2, pot_size.height),
        pot=Region(left + piles - pot_size.width, top, pot_size.width, pot_size.height),
        pot_size=pot_size,
        pile=Region(left, top + (pot_size.height - pile_size.height) // 2, *pile_size.value),
        pile_size=pile_size,
        plates={(first + n) % seats: plate for n, plate in enumerate(plates)},
    )


@lru_cache(maxsize=2)
def road_picture(
    size: geometry.Size, palette: Palette, road: Region, direction: int, turning: bool
) -> Canvas:
    """Draw the road, with arrows in the direction of play.

    `turning` highlights the road, to show that the direction has just changed.
    """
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
    inset = 1 if palette.solid else 0
    for y in range(road.y + 2, road.bottom - 1, 2):
        canvas.write(road.x + inset, y, left, style)
        canvas.write(road.right - 1 - inset, y, right, style)
    return canvas
