"""The commentary widget."""

from textual.geometry import Region, Size

from engine.cards import Card
from engine.events import Played
from gorilla_tui.art import ink, shape
from gorilla_tui.state.results import viewer_is_child
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import pgettext
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class Commentary(CanvasWidget):
    """The widget that lists a game's latest events, beside the last photo finish."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8

    def draw(self, canvas: Canvas) -> None:
        draw_commentary(canvas, canvas.region.shrink((0, 1, 0, 1)), self.table)


def draw_commentary(canvas: Canvas, box: Region, table: TableState) -> None:
    palette = canvas.palette
    if (setup := table.scene.setup) is None:
        return
    if race := table.effects.race:
        box, photo = box.split_vertical(box.width // 2)
        laid_by, for_child = table.effects.race_laid_by, viewer_is_child(table)
        draw_photo_finish(canvas, photo.shrink((0, 0, 0, 1)), setup, race, laid_by, for_child)
    canvas.panel(box, palette.panel)
    # A spectator's refusals replace the heading. A seated player sees refusals in the prompt bar.
    if table.seated or not canvas.before(table.refusal.until):
        canvas.tag(box, box.y, pgettext("heading of the commentary", "Live"), palette.title)
    else:
        canvas.tag(box, box.y, table.refusal.text, palette.alarm)
    _draw_events(canvas, box.shrink((1, 1, 1, 2)), table)


def _draw_events(canvas: Canvas, area: Region, table: TableState) -> None:
    events = table.latest(area.height)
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
