"""Lays out a hand of cards, so that each card can be recognised however many there are."""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from gorilla_tui.art import Size

# The fewest columns of a partly covered card that still show its colour, its sign and its animal.
VISIBLE_COLUMNS = {Size.MEDIUM: 13, Size.SMALL: 7}
LABEL_WIDTH = 14  # The columns of one card in a list: a mark, its colour's shape, and its animal.


class Arrangement(Enum):
    """How a hand is laid out. The first arrangement that fits is used."""

    ONE_ROW = auto()
    TWO_ROWS = auto()  # If the rows overlap, the upper row shows only the animals' heads.
    LIST = auto()  # The cards are named, and only the chosen card is pictured.


class HandLayout(NamedTuple):
    """Where each card of a hand goes."""

    arrangement: Arrangement
    size: Size
    boxes: dict[int, Region]  # By the card's index in the hand. A long list shows only some cards.


def fan(count: int, width: int, card: int) -> list[int]:
    """Return the x offset of each of `count` cards, `card` columns wide, centred in `width`.

    The cards overlap if they must.
    """
    span = min((card + 1) * (count - 1), width - card)
    start = (width - card - span) // 2
    return [start + span * number // max(count - 1, 1) for number in range(count)]


def hand_layout(area: Region, count: int, cursor: int, name_width: int = 0) -> HandLayout:
    """Lay out `count` cards in `area`, with the card at index `cursor` raised.

    `name_width` is the number of columns that a small card must show, if its name is written on it.
    """
    visible = VISIBLE_COLUMNS | {Size.SMALL: max(VISIBLE_COLUMNS[Size.SMALL], name_width + 1)}
    widths = {Size.MEDIUM: Size.MEDIUM.width, Size.SMALL: max(Size.SMALL.width, name_width)}

    def fits(cards: int, size: Size) -> bool:
        return visible[size] * (cards - 1) + widths[size] <= area.width

    def row(indexes: Sequence[int], size: Size, y: int) -> dict[int, Region]:
        offsets = zip(indexes, fan(len(indexes), area.width, widths[size]), strict=True)
        return {index: Region(area.x + x, y, *size.value) for index, x in offsets}

    upper, rows_overlap = ceil(count / 2), area.height < 2 * Size.SMALL.height
    if fits(count, size := Size.SMALL if rows_overlap else Size.MEDIUM):
        boxes = row(range(count), size, area.y + 1)
        if cursor in boxes:
            boxes[cursor] = boxes[cursor].translate((0, -1))
        return HandLayout(Arrangement.ONE_ROW, size, boxes)
    if fits(upper, Size.SMALL) and not (name_width and rows_overlap):
        boxes = row(range(upper), Size.SMALL, area.y)
        boxes |= row(range(upper, count), Size.SMALL, area.y + ceil(area.height / 2))
        return HandLayout(Arrangement.TWO_ROWS, Size.SMALL, boxes)
    return HandLayout(Arrangement.LIST, Size.SMALL, _list_boxes(area, count, cursor))


def _list_boxes(area: Region, count: int, cursor: int) -> dict[int, Region]:
    """Place the cards' names in rows, to the right of the chosen card's picture."""
    area = area.shrink((0, 0, 0, Size.SMALL.width))
    across = max(area.width // LABEL_WIDTH, 1)
    rows = ceil(count / across)
    first_row = max(min(cursor // across - area.height // 2, rows - area.height), 0)
    top = area.y + max(area.height - rows, 0) // 2 - first_row
    boxes = enumerate(
        Region(area.x + index % across * LABEL_WIDTH, top + index // across, LABEL_WIDTH, 1)
        for index in range(count)
    )
    return {index: box for index, box in boxes if area.contains_region(box)}
