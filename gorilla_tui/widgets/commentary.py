"""For those who watch: a running commentary, and beside it the last photo finish."""

from textual.geometry import Size

from engine.cards import Card
from engine.events import Played
from gorilla_tui.art import ink, shape
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.widgets.photo_finish import draw_photo_finish


class Commentary(CanvasWidget):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height < 42 else max(10, viewport.height // 4)

    def draw(self, canvas: Canvas) -> None:
        table, palette, box = self.table, canvas.palette, canvas.region.shrink((0, 1, 0, 1))
        if (setup := table.scene.setup) is None:
            return
        if race := table.effects.race:
            box, photo = box.split_vertical(box.width * 11 // 20)
            draw_photo_finish(canvas, photo.shrink((0, 0, 0, 1)), setup, race)
        canvas.panel(box, palette.panel)
        if canvas.before(table.refusal.until):
            canvas.tag(box, box.y, table.refusal.text, palette.alarm)
        else:
            canvas.tag(box, box.y, _("Live"), palette.title)
        events = table.effects.events[2 - box.height :]
        for y, event in enumerate(events, box.y + 1):
            match event:
                case Played(card=Card(colour=colour)) if colour:
                    canvas.write(box.x + 2, y, shape(colour, canvas.look), ink(colour, canvas.look))
            style = palette.strong if y == box.y + len(events) else palette.faint
            canvas.write(box.x + 4, y, table.commentary(event), style, box.width - 5)
