"""The main widget of the lobby."""

from textual.geometry import Region

from engine.rules import MIN_SEATS
from gorilla_tui.art import Size, card_for_face
from gorilla_tui.state.controls import Control
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.keys import Key, draw_keys
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.emblems import card_grid
from net.model.member import Member

CAPTION_WIDTH = 19  # The fewest columns for the name and the status below a seat's card.


class LobbySeats(CanvasWidget):
    """Shows a card for each seat, the options that are on, and the lobby's buttons."""

    def draw(self, canvas: Canvas) -> None:
        control_set, palette = self.control_set, canvas.palette
        if (table := self.table.scene.table) is None or not control_set.items:
            return
        canvas.write(2, 0, control_set.title, palette.title)
        if on := options_summary(self.table.scene):
            canvas.right(canvas.width - 1, 0, f" {on} ", palette.magic)
        lawn = canvas.region.shrink((1, 0, 1, 0))
        canvas.fill(lawn, palette.felt)
        count = max(len(table.seats), MIN_SEATS)
        size, boxes = card_grid(lawn, count, caption=2, room=CAPTION_WIDTH)
        for box, member, seat in zip(boxes, table.seats, control_set.items, strict=False):
            self._draw_seat(canvas, box, size, member, seat)
        # These seats are empty. Bots take them at the deal, unless more players join first.
        for box in boxes[len(table.seats) :]:
            canvas.border(box, palette.felt)
            canvas.centre(box, box.y + box.height // 2, _("bot"), palette.felt)
        row = Region(0, lawn.bottom, canvas.width, 1)
        draw_keys(canvas, row, [*map(Key.for_control, control_set.choices)])

    def _draw_seat(
        self, canvas: Canvas, box: Region, size: Size, member: Member, seat: Control
    ) -> None:
        palette, card = canvas.palette, card_for_face(seat.faces[0])
        canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=not member.awake))
        below = Region(box.x, box.bottom, box.width, 2)
        caption = canvas.middle(max(box.width, CAPTION_WIDTH), 2, below)
        style = palette.lit if member is self.table.me else palette.plate
        if seat.opens:
            canvas.write(box.x, box.y, f" {seat.key} ", palette.cap)
        name = f"{seat.label} ▼" if seat.opens else seat.label
        canvas.tag(caption.grow((0, 1, 0, 0)), caption.y, name, style)
        canvas.centre(caption, caption.y + 1, seat.value, palette.felt)
        canvas.spot(box.union(caption), f"use({seat.id!r})")
