"""Draws the photo finish: a bar chart of the reaction times in a race."""

from rich.cells import cell_len
from textual.geometry import Region

from engine.events import AnyRace
from gorilla_tui.state.photo_finish import photo_finish
from gorilla_tui.text import units
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly, wrapped
from net.model.table import Setup


def draw_photo_finish(canvas: Canvas, box: Region, setup: Setup, race: AnyRace) -> None:
    """Draw a race's result in `box`, marking the loser, or the winner of a race for twins.

    A bar's length is the real reaction time. Its pale end is what a head start took off.
    """
    palette, finish = canvas.palette, photo_finish(setup, race)
    x, y, width, _height = inner = box.shrink((1, 1, 1, 1) if box.width < 40 else (1, 2, 1, 2))
    rows, notes = finish.slappers, [line for note in finish.notes for line in wrapped(note, width)]
    canvas.panel(box, palette.panel)
    canvas.tag(box, box.y, _("Photo finish"), palette.title)
    name_width = min(max(cell_len(row.label) for row in rows), width // 3)
    bar_width = width - name_width - 11
    row_step = 2 if 2 * len(rows) + len(notes) <= inner.height else 1
    y += max(inner.height - row_step * len(rows) - len(notes) + 1, 0) // 2
    labels = cut_names_distinctly([row.label for row in rows], name_width)
    for label, (_whole, time, real, lost, _seat, won) in zip(labels, rows, strict=True):
        style = palette.bad if lost else palette.title if won else palette.good
        canvas.write(x, y, label, style if lost or won else palette.text, name_width)
        if time is None:
            canvas.write(x + name_width + 1, y, _("no slap"), style, bar_width + 7)
        else:
            whole = max(round(bar_width * real / finish.longest_ms), 1)
            counted = min(round(bar_width * time / finish.longest_ms), whole)
            bar = "▆" * counted + "░" * (whole - counted)
            canvas.write(x + name_width + 1, y, bar, style, bar_width)
            time_text = units.milliseconds(time).replace(" ", "")
            canvas.right(inner.right - 3, y, time_text, palette.text)
        if lost:
            canvas.right(inner.right, y, "+3", palette.alarm)
        elif won:
            canvas.right(inner.right, y, "★ ", palette.title)
        y += row_step
    for row, note in zip(range(y, box.bottom), notes, strict=False):
        canvas.centre(inner, row, note, palette.faint)
