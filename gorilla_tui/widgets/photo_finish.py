"""A race as bars: each player's reaction time, and who was last."""

from rich.cells import cell_len
from textual.geometry import Region

from engine.events import Raced
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.glyphs import wrapped
from net.model.table import Setup


def draw_photo_finish(canvas: Canvas, box: Region, setup: Setup, race: Raced) -> None:
    """The title is on the box's top edge. A head start is the pale end of its bar."""
    palette = canvas.palette
    times = {seat: time for seat, time in enumerate(race.times_ms) if time is not None}
    ranked = sorted(times, key=lambda seat: (times[seat], race.arrival.index(seat)))
    corrected = tuple(
        sorted(ranked, key=lambda seat: times[seat] + setup.seats[seat].head_start_ms)
    )
    # Everyone slaps but the gorilla's player; of several who didn't, only the loser is known.
    seats = [*(seat for seat in ranked if seat != race.loser), race.loser]
    real = {seat: time + setup.seats[seat].head_start_ms for seat, time in times.items()}
    x, y, width, _height = inner = box.shrink((1, 1, 1, 1) if box.width < 40 else (1, 2, 1, 2))
    notes: list[str] = []
    if corrected != race.arrival:
        notes += wrapped(_("Wi-Fi delay corrected"), width)
    if any(setup.seats[seat].head_start_ms for seat in times):
        notes += wrapped(_("░ head start, taken off"), width)

    canvas.panel(box, palette.panel)
    canvas.tag(box, box.y, _("Photo finish"), palette.title)
    bot = _("bot")
    labels = {s: setup.seats[s].name + f" ({bot})" * (s in race.stand_ins) for s in seats}
    names = min(max(map(cell_len, labels.values())), width // 3)
    track, longest = width - names - 11, max([*real.values(), 1.0])
    pitch = 2 if 2 * len(seats) + len(notes) <= inner.height else 1
    y += max(inner.height - pitch * len(seats) - len(notes) + 1, 0) // 2
    for seat in seats:
        lost = seat == race.loser
        style = palette.bad if lost else palette.good
        canvas.write(x, y, labels[seat], style if lost else palette.text, names)
        if seat in times:
            whole = max(round(track * real[seat] / longest), 1)
            counted = min(max(round(track * times[seat] / longest), 0), whole)
            bar = "▆" * counted + "░" * (whole - counted)
            canvas.write(x + names + 1, y, bar, style, track)
            canvas.right(inner.right - 3, y, f"{times[seat]:.0f}ms", palette.text)
        else:
            canvas.write(x + names + 1, y, _("no slap"), style, track + 7)
        if lost:
            canvas.right(inner.right, y, "+3", palette.alarm)
        y += pitch
    for row, note in zip(range(y, box.bottom), notes, strict=False):
        canvas.centre(inner, row, note, palette.faint)
