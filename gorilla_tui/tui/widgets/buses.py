"""The top of the lobby: the table's name and address, and a bus for each seat."""

from rich.cells import cell_len

from engine.rules import MAX_SEATS, MIN_SEATS
from gorilla_tui.art import on_its_bus
from gorilla_tui.state.faces import faces_of
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.emblems import tiled


class Buses(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        scene, palette = self.table.scene, canvas.palette
        if (table := scene.table) is None:
            return
        end = canvas.write(2, 0, table.name or _("Who is playing?"), palette.title)
        if scene.addresses and not scene.solo:
            address = format_address(scene.addresses[0], scene.port)
            alone = address.startswith("127.")
            text = _("This laptop only: {address}") if alone else _("Address, if needed: {address}")
            text = text.format(address=address)
            canvas.write(max(canvas.width - 2 - cell_len(text), end + 2), 0, text, palette.faint)
        size, boxes = tiled(canvas.region.shrink((1, 2, 0, 2)), MAX_SEATS, caption=1)
        faces = faces_of(table.seats)
        for seat, box in enumerate(boxes):
            if seat < len(table.seats):
                member = table.seats[seat]
                card, away = on_its_bus(faces[member.id]), not member.awake
                canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=away))
                style = palette.title if member.id == scene.me else palette.text
                canvas.centre(box, box.bottom, member.name, style)
                if action := "face" if member.id == scene.me else "":
                    canvas.write(box.x, box.y, " F ", palette.cap)
                canvas.spot(box, f"point({action!r}, {member.id!r})")
            else:
                middle = box.y + (box.height - 1) // 2
                canvas.border(box, palette.faint)
                canvas.centre(box, middle, "+", palette.faint)
                if seat < MIN_SEATS:  # a bot takes it, unless someone comes
                    canvas.centre(box, middle + 1, _("bot"), palette.faint)
                canvas.spot(box, "point('add_bot')")
