"""Draws a seat on the board: the player's portrait, name, number of cards and fan of backs."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from gorilla_tui.art import FACE_WIDTH
from gorilla_tui.art.numerals import numerals
from gorilla_tui.art.portraits import fan_picture, portrait_picture
from gorilla_tui.state.seat_summary import SeatSummary
from gorilla_tui.tui.drawing.canvas import Canvas, CopiedCells, Sprite, ink_of, sprite
from gorilla_tui.tui.drawing.face import draw_face
from gorilla_tui.tui.drawing.palette import Palette
from gorilla_tui.tui.drawing.ring import Plate

BOLD = Style(bold=True)
LONGEST_POINTER = 6  # In columns.
TALLEST_FAN = 4  # In rows.


class _PlateParts(NamedTuple):
    """Where the parts of a plate go."""

    name: Region
    portrait: Region
    numerals: Region
    fan: Region


def draw_seat(canvas: Canvas, plate: Plate, seat: SeatSummary) -> None:
    canvas.paste(_seat_cells(plate, seat, canvas.palette))


def draw_turn_pointer(canvas: Canvas, plate: Region, road: Region, room: int) -> None:
    """Give the seat with the turn a point, at most `room` columns long, towards the pot."""
    if plate.overlaps(road):  # The seat above the pot has no road between it and the felt.
        return
    palette, is_left = canvas.palette, plate.x < road.x
    style = ink_of(palette.lit) if palette.lit.bgcolor else palette.strong
    half, middle = (
        min(room, plate.height // 2 + 1, LONGEST_POINTER) - 1,
        plate.y + plate.height // 2,
    )
    for row in range(-half, half + 1):
        length = half + 1 - abs(row)
        x = plate.right if is_left else plate.x - length
        canvas.write(x, middle + row, "█" * length, style)


@lru_cache(maxsize=16)  # Most moves change only two seats.
def _seat_cells(plate: Plate, seat: SeatSummary, palette: Palette) -> CopiedCells:
    canvas = Canvas(*plate.box.size, palette)
    parts = _parts(plate)
    style = palette.lit if seat.has_turn else palette.plate if seat.is_awake else palette.panel
    # The top row has its own shade, which shows where one seat ends and the next begins.
    heading_style = palette.cap if palette.solid and not seat.has_turn else style
    canvas.fill(canvas.region, style)
    canvas.fill(Region(0, 0, canvas.width, 1), heading_style)
    if plate.portrait:
        portrait = sprite(portrait_picture, seat.face, plate.portrait, canvas.look)
        canvas.blit(*parts.portrait.offset, portrait)
    else:
        draw_face(canvas, *parts.portrait.offset, seat.face)
    if seat.cards == 1 and palette.coloured:
        style = palette.cheer if seat.has_called else palette.alarm
        canvas.fill(parts.numerals, style)
        canvas.fill(parts.fan, style)
    # The exclamation mark shows a last card to someone who cannot tell the colours apart.
    _draw_numerals(canvas, parts.numerals, "1!" if seat.cards == 1 else str(seat.cards), style)
    _draw_fan(canvas, parts.fan, seat.cards, style)
    left_out = _draw_heading(canvas, parts.name, seat, heading_style)
    _draw_news(canvas, parts.fan, seat, style, left_out)
    x, y = plate.box.offset
    return [(x, y + row, glyphs, styles) for _x, row, glyphs, styles in canvas.copy(canvas.region)]


def _parts(plate: Plate) -> _PlateParts:
    whole = plate.box.size.region
    if plate.portrait is None:
        face, beside = whole.split_vertical(FACE_WIDTH)
        beside, count = beside.split_vertical(-9)
        name, fan = beside.split_horizontal(1)
        return _PlateParts(name, face, count, fan)
    width, height = plate.portrait.value
    if whole.height == height:
        portrait, beside = whole.split_vertical(width)
        name, beside = beside.split_horizontal(1)
        return _PlateParts(name, portrait, *beside.split_horizontal(-1))
    name, body = whole.split_horizontal(1)
    if body.height == height:
        portrait, beside = body.split_vertical(width)
        return _PlateParts(name, portrait, *beside.split_horizontal(-1))
    if body.height > height + TALLEST_FAN:
        body = body.shrink((1, 0, 0, 2))
    body, fan = body.split_horizontal(height)
    return _PlateParts(name, *body.split_vertical(width), fan)


def _draw_heading(canvas: Canvas, row: Region, seat: SeatSummary, style: Style) -> str:
    """Draw the name, the match's stars and the status. Returns whichever did not fit."""
    palette = canvas.palette
    if not (palette.solid or seat.has_turn):  # These looks have no shades, so they get a line.
        canvas.write(row.x, row.y, "─" * row.width, style)
    name, left_out = f"{'►' if seat.has_turn else ' '}{seat.name} ", []
    if cell_len(name + seat.stars) <= row.width:
        name += seat.stars
    else:
        left_out.append(seat.stars)
    # A long name starts further left and covers the top of the portrait, so that it is not cut.
    end = canvas.write(max(min(row.x, row.right - cell_len(name)), 0), row.y, name, style + BOLD)
    spare = row.right - end - cell_len(seat.status)
    if spare < 1:
        left_out.append(seat.status)
    elif seat.status:
        style = palette.alarm if seat.status_is_urgent else style + Style(bold=False)
        canvas.right(row.right, row.y, f" {seat.status} "[: -1 if spare == 1 else None], style)
    return " ".join(filter(None, left_out))


def _draw_numerals(canvas: Canvas, box: Region, text: str, style: Style) -> None:
    rows = numerals(text, box.width - 1, box.height, canvas.look)
    for y, row in enumerate(rows, box.y + (box.height - len(rows) + 1) // 2):
        canvas.centre(box, y, row, style + BOLD)


def _draw_fan(canvas: Canvas, box: Region, count: int, style: Style) -> None:
    inside = box.shrink((0, 1, 0, 1))
    if count and canvas.palette.solid:
        canvas.blit_centred(inside, Sprite(fan_picture(count, *inside.size, canvas.look)))
        return
    for y in inside.line_range:
        canvas.centre(inside, y, "▌" * min(count, inside.width), style)


def _draw_news(canvas: Canvas, fan: Region, seat: SeatSummary, style: Style, left_out: str) -> None:
    """Draw over the fan what has just happened, or a call, or what the heading has `left_out`."""
    palette = canvas.palette
    if seat.badge:
        text, style = seat.badge.text, palette.for_mood(seat.badge.mood)
    elif seat.has_called:
        text, style = "Gorilla!", palette.cheer
    elif left_out:
        text, style = left_out, palette.alarm if seat.status_is_urgent else style
        fan = fan.split_horizontal(-1)[1]
    else:
        return
    if not palette.coloured and not seat.has_turn:
        style = palette.strong  # With no colour, reversed text must mean the turn and nothing else.
    # A long text starts further left and covers the portrait's chin, so that it is not cut.
    width = min(max(fan.width, cell_len(text)), fan.right)
    box = Region(fan.right - width, fan.y, width, fan.height)
    canvas.fill(box, style)
    if seat.badge and seat.badge.cards_drawn and box.height >= 3:
        _draw_numerals(canvas, box, f"+{seat.badge.cards_drawn}", style)
    else:
        canvas.centre(box, box.y + (box.height - 1) // 2, text, style)
