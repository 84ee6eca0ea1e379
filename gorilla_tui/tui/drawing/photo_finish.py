"""A race as bars: each player's reaction time, and who was last, or for twins first."""

from rich.cells import cell_len
from textual.geometry import Region

from engine.events import AnyRace
from gorilla_tui.state.results import photo_finish
from gorilla_tui.text import units
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import cut_apart, wrapped
from net.model.table import Setup


def draw_photo_finish(canvas: Canvas, box: Region, setup: Setup, race: AnyRace) -> None:
    """The title is on the box's top edge. A head start is the pale end of its bar."""
    palette, finish = canvas.palette, photo_finish(setup, race)
    x, y, width, _height = inner = box.shrink((1, 1, 1, 1) if box.width < 40 else (1, 2, 1, 2))
    rows, notes = finish.slappers, [line for note in finish.notes for line in wrapped(note, width)]
    canvas.panel(box, palette.panel)
    canvas.tag(box, box.y, _("Photo finish"), palette.title)
    names = min(max(cell_len(row.label) for row in rows), width // 3)
    track = width - names - 11
    pitch = 2 if 2 * len(rows) + len(notes) <= inner.height else 1
    y += max(inner.height - pitch * len(rows) - len(notes) + 1, 0) // 2
    labels = cut_apart([row.label for row in rows], names)
    for label, (_whole, time, real, lost, _seat, won) in zip(labels, rows, strict=True):
        style = palette.bad if lost else palette.title if won else palette.good
        canvas.write(x, y, label, style if lost or won else palette.text, names)
        if time is None:
            canvas.write(x + names + 1, y, _("no slap"), style, track + 7)
        else:
            whole = max(round(track * real / finish.longest_ms), 1)
            counted = min(round(track * time / finish.longest_ms), whole)
            bar = "▆" * counted + "░" * (whole - counted)
            canvas.write(x + names + 1, y, bar, style, track)
            canvas.right(
                inner.right - 3, y, units.milliseconds(time).replace(" ", ""), palette.text
            )
        if lost:
            canvas.right(inner.right, y, "+3", palette.alarm)
        elif won:
            canvas.right(inner.right, y, "★ ", palette.title)
        y += pitch
    for row, note in zip(range(y, box.bottom), notes, strict=False):
        canvas.centre(inner, row, note, palette.faint)
