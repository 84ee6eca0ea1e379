"""The main widget of the standings screen."""

from datetime import date

from textual.geometry import Region

from gorilla_tui.state.standings import StandingsPeriod, grid, nobody_yet, periods
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

WIDTH = 72
COLUMN_ENDS = (38, 52, 68)  # Where the wins, games and fastest slap columns end.


class StandingsView(CanvasWidget):
    """Shows the players' standings in one period of time, below a tab for each period."""

    number = 0  # The index of the period on show.
    first = 0  # The index of the first player in sight, which changes as the list scrolls.

    @property
    def periods(self) -> list[StandingsPeriod]:
        return periods(self.state.standings.contents, self.state.people, date.today())

    def draw(self, canvas: Canvas) -> None:
        palette, tabs = canvas.palette, self.periods
        area = canvas.middle(WIDTH, min(canvas.height - 1, 30))
        canvas.centre(area, area.y, _("Standings"), palette.title)
        for number, period in enumerate(tabs):
            tab = Region(area.x + number * WIDTH // 3 + 1, area.y + 2, WIDTH // 3 - 2, 1)
            style = palette.lit if number == self.number else palette.cap
            canvas.fill(tab, style)
            canvas.centre(tab, tab.y, period.title, style)
            canvas.spot(tab, f"show({number})")
        canvas.panel(box := area.shrink((3, 0, 0, 0)), palette.panel)
        if tabs[self.number].scores:
            self._draw_scores(canvas, box, tabs[self.number])
        else:
            canvas.centre(box, box.y + box.height // 2, nobody_yet(), palette.text)

    def _draw_scores(self, canvas: Canvas, box: Region, period: StandingsPeriod) -> None:
        palette, room = canvas.palette, box.height - 5
        headings, *rows = grid(period, self.state.player.is_young)
        for end, heading in zip(COLUMN_ENDS, headings[1:], strict=False):
            for up, line in enumerate(reversed(heading.split("\n"))):
                canvas.right(box.x + end, box.y + 2 - up, line, palette.faint)
        self.first = max(min(self.first, len(rows) - room), 0)
        shown = [*zip(rows, period.scores, strict=True)][self.first : self.first + room]
        for y, ((name, *cells), score) in enumerate(shown, box.y + 4):
            leads = period.is_led_by(score)
            style = palette.title if leads else palette.text
            canvas.write(box.x + 3, y, ("★ " if leads else "  ") + name, style)
            for end, cell in zip(COLUMN_ENDS, cells, strict=False):
                canvas.right(box.x + end, y, cell, style)
        for step, y, sign in ((-1, box.y + 3, "▲"), (1, box.bottom - 1, "▼")):
            if 0 <= self.first + step <= len(rows) - room:
                spot = canvas.centre(box, y, f"  {sign}  ", palette.cap)
                canvas.spot(spot, f"scroll({step})")
