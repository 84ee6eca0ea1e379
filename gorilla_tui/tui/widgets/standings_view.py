"""The main widget of the standings screen."""

from datetime import date

from textual.geometry import Region

from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.state.standings import StandingsPeriod, grid, nobody_yet, periods
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.podium import PLACES, draw_podium
from gorilla_tui.tui.drawing.portraits import draw_portrait
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.names import MAX_COLUMNS

LIST_WIDTH = 54  # The fewest columns for the list of players.
LIST_ROWS = 10  # The fewest rows for the list, when it is below the podium.
FIGURE_WIDTH = 10  # The fewest columns for the wins, for the games and for the fastest slap.


class StandingsView(CanvasWidget):
    """Shows a podium and a list of every player for one period, below a tab for each period."""

    number = 0  # The index of the period on show.
    first = 0  # The index of the first player in sight, which changes as the list scrolls.

    @property
    def periods(self) -> list[StandingsPeriod]:
        totals, table = self.state.standings.contents, self.table.scene.table
        return periods(totals, self.state.people, date.today(), table)

    def draw(self, canvas: Canvas) -> None:
        tabs = self.periods
        self._draw_tabs(canvas, tabs)
        period = tabs[self.number]
        area = canvas.region.shrink((2, 1, 1, 1) if canvas.height > 24 else (1, 0, 0, 0))
        if not period.scores:
            canvas.panel(area, canvas.palette.panel)
            canvas.centre(area, area.y + area.height // 2, nobody_yet(), canvas.palette.text)
            return
        if period.podium:
            if area.width >= LIST_WIDTH + PLACES * (PortraitSize.MEDIUM.width + 1):
                list_width = max(area.width * 7 // 20, LIST_WIDTH)
                podium, area = area.split_vertical(area.width - list_width)
            else:
                podium, area = area.split_horizontal(-max(area.height * 2 // 5, LIST_ROWS))
            draw_podium(canvas, podium, period)
        self._draw_list(canvas, area, period)

    def _draw_tabs(self, canvas: Canvas, tabs: list[StandingsPeriod]) -> None:
        palette = canvas.palette
        left = canvas.write(1, 0, _("Standings"), palette.title) + 2
        width = (canvas.width - left) // len(tabs)
        for number, period in enumerate(tabs):
            tab = Region(left + number * width, 0, width - 1, 1)
            is_shown = number == self.number
            style = palette.lit if is_shown else palette.cap
            canvas.fill(tab, style)
            canvas.centre(tab, 0, f"► {period.title}" if is_shown else period.title, style)
            canvas.spot(tab, f"show({number})")

    def _draw_list(self, canvas: Canvas, box: Region, period: StandingsPeriod) -> None:
        # A low list is wide, so its headings take one line and leave a row for another player.
        heading_rows = 1 if box.height <= LIST_ROWS else 2
        palette, inner = canvas.palette, box.shrink((heading_rows + 1, 2, 1, 2))
        canvas.panel(box, palette.panel)
        headings, *rows = grid(period, self.state.player.is_young)
        row_step = max(min(inner.height // len(rows), PortraitSize.SMALL.height + 2), 1)
        has_faces = row_step >= PortraitSize.SMALL.height and box.width >= LIST_WIDTH + 9
        names = inner.x + 3 + (PortraitSize.SMALL.width + 2 if has_faces else 0)
        column = max((inner.right - names - MAX_COLUMNS) // 3, FIGURE_WIDTH)
        ends = [inner.right - column * n for n in reversed(range(len(headings) - 1))]
        for end, heading in zip(ends, headings[1:], strict=True):
            lines = heading.split("\n") if heading_rows > 1 else [heading.replace("\n", " ")]
            for up, line in enumerate(reversed(lines), 1):
                canvas.right(end, inner.y - up, line, palette.faint)
        room = inner.height
        self.first = max(min(self.first, len(rows) - room), 0)
        shown = [*zip(rows, period.scores, strict=True)][self.first : self.first + room]
        for number, ((name, *cells), score) in enumerate(shown):
            y = inner.y + number * row_step + row_step // 2
            style = palette.title if period.is_led_by(score) else palette.text
            place = "★" if period.is_led_by(score) else str(period.place_of(score))
            canvas.right(inner.x + 2, y, place, style)
            if has_faces:
                face = period.faces[score.id]
                draw_portrait(canvas, inner.x + 3, y - 2, face, PortraitSize.SMALL)
            canvas.write(names, y, name, style)
            for end, cell in zip(ends, cells, strict=True):
                canvas.right(end, y, cell, style)
        for step, y, sign in ((-1, box.y, "▲"), (1, box.bottom - 1, "▼")):
            if 0 <= self.first + step <= len(rows) - room:
                spot = canvas.centre(box, y, f"  {sign}  ", palette.cap)
                canvas.spot(spot, f"scroll({step})")
