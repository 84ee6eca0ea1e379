"""Lays out the board, and draws its road.

The pile and the pot lie on the felt, a ring road runs around the felt, and the seats stand in a
column on each side of the road. The seats get all the room that the window has to spare.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual import geometry
from textual.geometry import Region

from gorilla_tui.art import Size
from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import Palette


class PlateSize(NamedTuple):
    """A size of a seat's plate. A plate stretches from its least width up to its greatest."""

    portrait: PortraitSize | None  # With None, the plate has room only for the smallest face.
    height: int
    least_width: int
    greatest_width: int


# The first size at which all the seats fit is used.
PLATE_SIZES = (
    PlateSize(PortraitSize.LARGE, 19, 56, 70),
    PlateSize(PortraitSize.MEDIUM, 13, 40, 54),
    PlateSize(PortraitSize.MEDIUM, 12, 40, 54),
    PlateSize(PortraitSize.MEDIUM, 10, 40, 54),
    PlateSize(PortraitSize.MEDIUM, 7, 36, 44),
    PlateSize(PortraitSize.SMALL, 7, 20, 30),
    PlateSize(PortraitSize.SMALL, 5, 20, 30),
)
# The smallest window has room for three seats on each side. A seventh goes above the pot.
SEVENTH_PLATE = PlateSize(None, 3, 36, 36)
MARGIN = 2  # The fewest columns for the road and the felt between the cards and a seat.
COMMENTARY_HEIGHT = 11  # The fewest rows for the commentary, if it is to show a photo finish.


class Plate(NamedTuple):
    """Where one seat's plate goes, and which portrait it has room for."""

    box: Region
    portrait: PortraitSize | None


class BoardLayout(NamedTuple):
    """Where the parts of the board go: the road, the pile, the pot and each seat's plate."""

    road: Region
    middle: Region  # The space between the seats, for a message that replaces the pile and the pot.
    pot: Region
    pot_size: Size
    pile: Region
    pile_size: Size
    plates: dict[int, Plate]  # By seat number.
    commentary: Region  # The felt below the cards, which is empty unless the window is tall.


@lru_cache(maxsize=8)
def board_layout(area: Region, seats: int, viewer: int | None) -> BoardLayout:
    """Lay out the board in `area`, for the player in seat `viewer` or for a spectator.

    The viewer's seat is at the bottom left, and the other seats follow clockwise.
    """
    pot_size, pile_size = pot_and_pile_sizes(area.size)
    cards_width = pile_size.width + 2 + pot_size.width
    side_width = (area.width - cards_width) // 2 - MARGIN
    side, top = _plate_sizes(seats, side_width, area.height, area.height - pot_size.height - 1)
    gap = min((side_width - side.least_width) // 2, 1)  # It goes on both sides of each seat.
    width = min(side_width - 2 * gap, side.greatest_width)
    road = area.shrink((0, width + 2 * gap, 0, width + 2 * gap))
    left_count = seats // 2 if top else ceil(seats / 2)
    left = _column(area, area.x + gap, width, side, left_count)
    right = _column(area, road.right + gap, width, side, seats // 2)
    felt, plates = road.shrink((1, MARGIN, 1, MARGIN)), [*reversed(left), *right]
    if top:
        top_width = min(max(width, top.least_width), felt.width)
        box = Region(road.x + (road.width - top_width) // 2, road.y, top_width, top.height)
        plates.insert(left_count, Plate(box, top.portrait))
        felt = felt.shrink((top.height - 1, 0, 0, 0))
    centre, commentary = felt, Region()
    if felt.height >= pot_size.height + 2 + COMMENTARY_HEIGHT:
        centre, commentary = felt.split_horizontal(pot_size.height + 2)
    x = centre.x + (centre.width - cards_width) // 2
    y = centre.y + (centre.height - pot_size.height) // 2
    return BoardLayout(
        road=road,
        middle=centre.grow((0, MARGIN, 0, MARGIN)),
        pot=Region(x + cards_width - pot_size.width, y, *pot_size.value),
        pot_size=pot_size,
        pile=Region(x, y + (pot_size.height - pile_size.height) // 2, *pile_size.value),
        pile_size=pile_size,
        plates={((viewer or 0) + n) % seats: plate for n, plate in enumerate(plates)},
        commentary=commentary.shrink((0, 2, 1, 2)) if commentary else commentary,
    )


def pot_and_pile_sizes(board: geometry.Size) -> tuple[Size, Size]:
    """Return the sizes of the pot and the pile, which grow only once the portraits have grown."""
    is_large = board.width >= 160 and board.height >= 30
    return (Size.LARGE, Size.MEDIUM) if is_large else (Size.MEDIUM, Size.SMALL)


def _plate_sizes(
    seats: int, side_width: int, side_height: int, top_height: int
) -> tuple[PlateSize, PlateSize | None]:
    """Return the size of the plates at the sides, and of any plate above the pot."""
    for size in (each for each in PLATE_SIZES if each.least_width <= side_width):
        if ceil(seats / 2) * size.height <= side_height:
            return size, None
        if seats // 2 * size.height <= side_height and size.height <= top_height:
            return size, size
    return PLATE_SIZES[-1], SEVENTH_PLATE if seats % 2 else None


def _column(area: Region, x: int, width: int, size: PlateSize, count: int) -> list[Plate]:
    """Spread `count` plates evenly down `area`, from the top."""
    tops = (area.y + (area.height * (2 * n + 1) // count - size.height) // 2 for n in range(count))
    return [Plate(Region(x, y, width, size.height), size.portrait) for y in tops]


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
        canvas.fill(road.shrink((1, 1, 1, 1)), palette.felt)
    top, right, bottom, left = "►▼◄▲" if direction == 1 else "◄▲►▼"
    for x in range(road.x + 3 + (road.width - 8) % 5 // 2, road.right - 4, 5):
        canvas.write(x, road.y, top * 2, style)
        canvas.write(x, road.bottom - 1, bottom * 2, style)
    for y in range(road.y + 1, road.bottom - 1, 2):
        canvas.write(road.x, y, left, style)
        canvas.write(road.right - 1, y, right, style)
    return canvas
