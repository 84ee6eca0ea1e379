"""A seat at the table: who, how many cards, and what has just happened to them."""

from rich.style import Style
from textual.geometry import Region

from engine.game import Need
from engine.view import View
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.palette import Palette
from net.model.table import LinkQuality, Member

_BARS = {LinkQuality.GOOD: "▁▃▅", LinkQuality.WEAK: "▁▃·", LinkQuality.UNFAIR: "▁ !"}


def mood_style(palette: Palette, mood: Mood) -> Style:
    return {Mood.GOOD: palette.cheer, Mood.BAD: palette.alarm, Mood.ODD: palette.magic}[mood]


def draw_link(canvas: Canvas, end: int, y: int, member: Member, style: Style) -> int:
    """Signal bars that end at column `end`. Returns their first column."""
    if member.bot:
        return canvas.right(end, y, _("bot"), style)
    if not member.awake:
        return canvas.right(end, y, _("bot") if member.stand_in else "×", style)
    unfair = member.link is LinkQuality.UNFAIR
    return canvas.right(end, y, _BARS[member.link], canvas.palette.alarm if unfair else style)


def draw_plate(canvas: Canvas, box: Region, table: TableState, view: View, seat: int) -> None:
    palette, member = canvas.palette, table.seats[seat]
    active = seat == view.turn and view.need is not Need.SLAPS
    style = palette.lit if active else palette.plate
    if not (active or member.awake):
        style = palette.panel
    if box.height > 3:
        canvas.panel(box, style)
        box = box.shrink((1, 1, 1, 1))
    else:
        canvas.fill(box, style)
        if style.bgcolor is None and not style.reverse:
            for y in box.line_range:
                canvas.write(box.x, y, "│", style)
                canvas.write(box.right - 1, y, "│", style)
    x, y, width, _height = inner = box.shrink((0, 1, 0, 1))
    bold = style + Style(bold=True)
    canvas.write(x, y, member.name, bold, width)
    if active:
        canvas.write(box.x, y, "►", bold)

    count = view.counts[seat]
    canvas.write(x, y + 1, "▌" * min(count, width - 3), style)
    canvas.right(inner.right, y + 1, str(count), bold)
    if seat in view.called:
        canvas.write(x + 3, y + 1, " Gorilla! ", palette.cheer)

    badge = table.effects.badges.get(member.name)
    if badge and canvas.before(badge.until):
        mood = mood_style(palette, badge.mood)
        canvas.fill(Region(box.x, y + 2, box.width, 1), mood)
        canvas.centre(box, y + 2, badge.text, mood)
        return
    if active and table.scene.bot_moves_at is not None:
        # In place of the link's mark, or "dropped 9 ×" would read as nine times.
        seconds = canvas.seconds_until(table.scene.bot_moves_at)
        end = canvas.right(inner.right, y + 2, f"{seconds} s", bold)
    else:
        end = draw_link(canvas, inner.right, y + 2, member, style)
    canvas.write(x, y + 2, words.standing(member), style, end - x - 1)
