from itertools import combinations, product

import pytest
from textual.geometry import Region

from gorilla_tui.art import Size
from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.tui.drawing.hand_layout import VISIBLE_COLUMNS, Arrangement, hand_layout
from gorilla_tui.tui.drawing.ring import board_layout

SEATS = range(3, 8)
# The boards of a player's window at 80x24, at 120x30 and at 200x55.
SMALL, MEDIUM, LARGE = Region(0, 0, 80, 15), Region(0, 0, 120, 21), Region(0, 0, 200, 41)


@pytest.mark.parametrize("seats", SEATS)
def test_no_part_of_the_board_covers_another_or_leaves_the_window(seats):
    for width, height in product(range(80, 260, 7), range(15, 70, 2)):
        area = Region(0, 0, width, height)
        ring = board_layout(area, seats, 1)
        parts = [ring.pot, ring.pile, *(plate.box for plate in ring.plates.values())]
        parts += [ring.commentary] if ring.commentary else []
        assert sorted(ring.plates) == [*range(seats)]
        assert all(map(area.contains_region, parts)), area
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2)), area


@pytest.mark.parametrize("area", [SMALL, MEDIUM, LARGE])
@pytest.mark.parametrize("seats", SEATS)
def test_the_own_seat_is_at_the_bottom_left_and_as_large_as_any(area, seats):
    boxes = {seat: plate.box for seat, plate in board_layout(area, seats, 2).plates.items()}
    assert min(boxes, key=lambda seat: (boxes[seat].x, -boxes[seat].y)) == 2
    assert boxes[2].height == max(box.height for box in boxes.values())


@pytest.mark.parametrize(
    ("seats", "portraits"),
    [(4, "SMALL MEDIUM LARGE"), (7, "SMALL MEDIUM MEDIUM")],
)
def test_seats_grow_with_the_window(seats, portraits):
    plates = [board_layout(area, seats, 0).plates[0] for area in (SMALL, MEDIUM, LARGE)]
    assert [plate.portrait for plate in plates] == [PortraitSize[n] for n in portraits.split()]
    assert plates[0].box.height < plates[1].box.height < plates[2].box.height


@pytest.mark.parametrize("area", [Region(0, 0, 80, 7), Region(0, 0, 120, 7), Region(0, 0, 200, 12)])
def test_enough_of_every_card_shows_to_tell_its_animal(area):
    for count in range(1, 89):
        cursor = count // 2
        layout = hand_layout(area, count, cursor)
        assert cursor in layout.boxes
        assert len(layout.boxes) == count or count > 35
        assert all(area.x <= box.x and box.right <= area.right for box in layout.boxes.values())
        for one, other in combinations(layout.boxes.values(), 2):
            if layout.arrangement is Arrangement.LIST:
                assert not one.overlaps(other)
            elif abs(one.y - other.y) <= 1:
                assert other.x - one.x >= VISIBLE_COLUMNS[layout.size]


def test_a_hand_of_25_is_pictured_unless_the_window_is_the_smallest():
    narrow, wide = (hand_layout(Region(0, 0, width, 7), 25, 0) for width in (80, 120))
    assert narrow.arrangement is Arrangement.LIST
    assert (wide.arrangement, wide.size) == (Arrangement.TWO_ROWS, Size.SMALL)
