"""The commentary widget."""

from textual.geometry import Region, Size

from engine.cards import Card
from engine.events import Played
from gorilla_tui.art import ink, shape
from gorilla_tui.text.language import pgettext
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class Commentary(CanvasWidget):
    """The widget that lists a game's latest events, with the last photo finish if there is room."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height < 42 else max(10, viewport.height // 4)

    def draw(self, canvas: Canvas) -> None:
        table, palette, box = self.table, canvas.palette, canvas.region.shrink((0, 1, 0, 1))
        if (setup := table.scene.setup) is None:
            return
        if (race := table.effects.race) and box.width > 60:
            box, photo = box.split_vertical(box.width * 11 // 20)
            draw_photo_finish(canvas, photo.shrink((0, 0, 0, 1)), setup, race)
        elif race and box.height >= 22:
            photo, box = box.split_horizontal(len(setup.seats) + 3)
            draw_photo_finish(canvas, photo, setup, race)
        canvas.panel(box, palette.panel)
        # A spectator's refusals replace the heading. A seated player sees refusals in the seat bar.
        if table.seated or not canvas.before(table.refusal.until):
            canvas.tag(box, box.y, pgettext("heading of the commentary", "Live"), palette.title)
        else:
            canvas.tag(box, box.y, table.refusal.text, palette.alarm)
        self._draw_events(canvas, box.shrink((1, 1, 1, 2)))

    def _draw_events(self, canvas: Canvas, area: Region) -> None:
        events = self.table.latest(area.height)
        lines = [
            (event_line, row, line)
            for event_line in events
            for row, line in enumerate(wrapped(event_line.text, area.width - 2))
        ]
        for y, (event_line, row, line) in enumerate(lines[-area.height :], area.y):
            match event_line.event:
                case Played(card=Card(colour=colour)) if colour and not row:
                    canvas.write(area.x, y, shape(colour, canvas.look), ink(colour, canvas.look))
            style = canvas.palette.strong if event_line is events[-1] else canvas.palette.faint
            canvas.write(area.x + 2, y, line, style)
