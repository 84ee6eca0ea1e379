"""The main widget of the lobby."""

from math import ceil

from textual.geometry import Region

from engine.rules import MIN_SEATS
from gorilla_tui.art import Size, card_for_face
from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.state.controls import Control
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.keys import Key, draw_keys
from gorilla_tui.tui.drawing.portraits import draw_portrait
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.member import Member

CAPTION_WIDTH = 19  # The fewest columns for the name and the status below a seat's picture.
CAPTION_ROWS = 2
# A seat is drawn as its card or as its animal alone, whichever is the largest that fits.
PICTURE_SIZES: tuple[Size | PortraitSize, ...] = (
    Size.LARGE,
    PortraitSize.LARGE,
    Size.MEDIUM,
    PortraitSize.MEDIUM,
    Size.SMALL,
    PortraitSize.SMALL,
)


class LobbySeats(CanvasWidget):
    """Shows each seat's animal, who starts, the options that are on, and the lobby's buttons."""

    def draw(self, canvas: Canvas) -> None:
        control_set, palette = self.control_set, canvas.palette
        if (table := self.table.scene.table) is None or not control_set.items:
            return
        canvas.write(2, 0, control_set.title, palette.title)
        if on := options_summary(self.table.scene):
            canvas.right(canvas.width - 1, 0, f" {on} ", palette.magic)
        lawn = canvas.region.shrink((1, 0, 1, 0))
        canvas.fill(lawn, palette.felt)
        canvas.centre(lawn, lawn.bottom - 1, control_set.text, palette.felt)
        size, boxes = _seat_grid(lawn.shrink((0, 0, 1, 0)), max(len(table.seats), MIN_SEATS))
        for number, (member, seat) in enumerate(zip(table.seats, control_set.items, strict=True)):
            self._draw_seat(canvas, boxes[number], size, member, seat, number == table.opener)
        # These seats are empty. Bots take them at the deal, unless more players join first.
        for box in boxes[len(table.seats) :]:
            canvas.border(box, palette.felt)
            canvas.centre(box, box.y + box.height // 2, _("bot"), palette.felt)
        row = Region(0, lawn.bottom, canvas.width, 1)
        draw_keys(canvas, row, [*map(Key.for_control, control_set.choices)])

    def _draw_seat(
        self,
        canvas: Canvas,
        box: Region,
        size: Size | PortraitSize,
        member: Member,
        seat: Control,
        starts: bool,
    ) -> None:
        palette, face, is_away = canvas.palette, seat.faces[0], not member.awake
        below = Region(box.x, box.bottom, box.width, CAPTION_ROWS)
        caption = canvas.middle(max(box.width, CAPTION_WIDTH), CAPTION_ROWS, below)
        # The seat that starts is lit and has an arrow, as the seat with the turn is in a game.
        surface = palette.lit if starts else palette.plate if palette.solid else palette.felt
        canvas.fill(box.union(caption) if palette.solid else caption, surface)
        if starts and size.width > CAPTION_WIDTH:
            for x in (box.x - 1, box.right):
                canvas.fill(Region(x, box.y, 1, box.height + CAPTION_ROWS), surface)
        if isinstance(size, Size):
            canvas.blit(box.x, box.y, card_sprite(card_for_face(face), size, canvas.look, is_away))
        else:
            draw_portrait(canvas, box.x, box.y, face, size, is_away)
        if seat.opens:
            canvas.write(caption.x, box.y, f" {seat.key} ", palette.cap)
        name = f"{seat.label} ▼" if seat.opens else seat.label
        style = palette.magic if member is self.table.me else palette.strong + surface
        canvas.tag(caption.grow((0, 1, 0, 0)), caption.y, name, style)
        status = f"► {seat.value}" if starts else seat.value
        canvas.centre(caption.grow((0, 1, 0, 0)), caption.y + 1, status, surface)
        canvas.spot(box.union(caption), f"use({seat.id!r})")


def _seat_grid(area: Region, count: int) -> tuple[Size | PortraitSize, list[Region]]:
    """Return the largest size at which `count` seats fit in `area`, and each picture's region."""
    for size in PICTURE_SIZES:
        width, height = max(size.width, CAPTION_WIDTH) + 1, size.height + CAPTION_ROWS
        rows = ceil(count / max(area.width // width, 1))
        if rows * height <= area.height:
            break
    across = ceil(count / rows)
    column_step = min(area.width // across, width * 3 // 2)
    row_gap = (area.height - rows * height + 1) // (rows + 1)
    top = area.y + (area.height - rows * (height + row_gap) + row_gap + 1) // 2
    boxes = []
    for number in range(count):
        row, column = divmod(number, across)
        span = (min(count - row * across, across) - 1) * column_step + size.width
        x = area.x + (area.width - span) // 2 + column * column_step
        boxes.append(Region(x, top + row * (height + row_gap), size.width, size.height))
    return size, boxes
