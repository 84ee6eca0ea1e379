"""Draws the table's scores on the result screen."""

from rich.cells import cell_len
from textual.geometry import Region

from gorilla_tui.art import FACE_HEIGHT, FACE_WIDTH
from gorilla_tui.state.results import (
    faces_by_name,
    progress,
    scoreboard,
    viewer_is_child,
    wins_heading,
)
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.face import draw_face
from gorilla_tui.tui.drawing.glyphs import wrapped
from net.model.table import Table

HEADING_ROWS = 3
WINS_WIDTH = 15  # The column of wins is given this width before any gaps are widened.
FIGURE_WIDTH = 9  # The width of the columns of lost races and of fastest slaps.


def draw_scoreboard(
    canvas: Canvas, box: Region, state: TableState, table: Table, winner: str
) -> None:
    """Draw a row for each player. A young child is shown only the wins."""
    palette, for_child = canvas.palette, viewer_is_child(state)
    canvas.panel(box, palette.panel)
    inner = box.shrink((HEADING_ROWS, max(box.width // 24, 1), 1, max(box.width // 24, 2)))
    rows = scoreboard(table, winner, inner.height)
    row_step = min(inner.height // max(len(rows), 1), FACE_HEIGHT + 1)
    if row_step == 1 and 2 * len(rows) - 1 <= inner.height:
        row_step = 2  # The last row needs no blank row below it.
    faces = faces_by_name(state, table) if row_step >= FACE_HEIGHT else {}
    names = inner.x + (FACE_WIDTH + 1 if faces else 0)
    name_width = max((cell_len(score.name) for score, _here in rows), default=0)
    figures_width = 0 if for_child else 2 * FIGURE_WIDTH
    gap = max((inner.right - names - name_width - figures_width - WINS_WIDTH) // 3, 0)
    wins, lost = names + name_width + 1 + gap, inner.right - FIGURE_WIDTH - 1 - gap
    wins_width = (inner.right if for_child else lost - FIGURE_WIDTH) - wins
    for up, line in enumerate(reversed(wrapped(wins_heading(table), wins_width)[:2])):
        canvas.write(wins, box.y + 2 - up, line, palette.faint)
    if not for_child:
        # Translators: headings, in two lines of about 9 letters.
        for end, heading in ((lost, _("Races\nlost")), (inner.right, _("Fastest\nslap"))):
            for y, line in enumerate(heading.split("\n"), box.y + 1):
                canvas.right(end, y, line, palette.faint)
    top = inner.y + (inner.height - row_step * len(rows) + 1) // 2 if row_step > 1 else inner.y
    most_stars = min(wins_width - 3, 10)
    for number, (score, here) in enumerate(rows):
        y = top + number * row_step + (row_step - 1) // 2
        style = palette.text if here else palette.faint
        style = palette.title if score.name == winner else style
        if face := faces.get(score.name):
            draw_face(canvas, inner.x, y - 1, face)
        canvas.write(names, y, score.name, style)
        canvas.write(wins, y, progress(table, score, most_stars), palette.title if here else style)
        if not for_child:
            canvas.right(lost, y, str(score.races_lost), style)
            canvas.right(inner.right, y, words.fastest(score), style)
