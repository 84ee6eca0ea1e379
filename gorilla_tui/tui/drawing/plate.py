"""A seat at the table: who, how many cards, and what has just happened to them."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from engine.cards import Figure
from engine.game import Need
from engine.view import View
from gorilla_tui.art import FACE_WIDTH, face_picture
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import units, words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.palette import Palette
from net.model.member import LinkQuality, Member

_BARS = {LinkQuality.GOOD: "▁▃▅", LinkQuality.WEAK: "▁▃·", LinkQuality.UNFAIR: "▁ !"}


def mood_style(palette: Palette, mood: Mood) -> Style:
    return {Mood.GOOD: palette.cheer, Mood.BAD: palette.alarm, Mood.ODD: palette.magic}[mood]


def draw_link(canvas: Canvas, end: int, y: int, member: Member, style: Style) -> int:
    """Signal bars that end at column `end`. Returns their first column."""
    if member.bot:
        return canvas.right(end, y, _("bot"), style)
    if not member.awake:
        return canvas.right(end, y, "×", style)
    unfair = member.device.link is LinkQuality.UNFAIR
    return canvas.right(
        end, y, _BARS[member.device.link], canvas.palette.alarm if unfair else style
    )


def draw_face(canvas: Canvas, x: int, y: int, face: Figure) -> None:
    canvas.blit(x, y, sprite(face_picture, face, canvas.look))


def draw_plate(
    canvas: Canvas, box: Region, table: TableState, view: View, seat: int, face: Figure
) -> None:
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
                canvas.write(box.right - 1, y, "│", style)
    draw_face(canvas, box.x, box.y, face)
    box = box.shrink((0, 0, 0, FACE_WIDTH - 1))
    x, y, width, _height = inner = box.shrink((0, 1, 0, 1))
    bold = style + Style(bold=True)
    # A long name runs over the face's ears, rather than be cut.
    name = ("►" if active else " ") + member.name
    canvas.write(min(box.x, inner.right - cell_len(name)), y, name, bold)

    count = view.counts[seat]
    canvas.write(x, y + 1, "▌" * min(count, width - 3), style)
    canvas.right(inner.right, y + 1, str(count), bold)
    if seat in view.called:
        canvas.write(x + 2, y + 1, "Gorilla!", palette.cheer)
    elif member.has_stand_in:
        canvas.right(inner.right - 2, y + 1, " {} ".format(_("bot")), style)

    badge = table.effects.badges.get(member.name)
    if badge and canvas.before(badge.until):
        mood = mood_style(palette, badge.mood)
        canvas.fill(Region(box.x, y + 2, box.width, 1), mood)
        canvas.centre(box, y + 2, badge.text, mood)
        return
    if active and table.scene.bot_moves_at is not None:
        # In place of the link's mark, or "offline 9 ×" would read as nine times.
        seconds = canvas.seconds_until(table.scene.bot_moves_at)
        end = canvas.right(inner.right, y + 2, units.seconds(seconds), bold)
    elif member.device.link is LinkQuality.GOOD and member.head_start.ms and member.awake:
        end = inner.right + 1  # Good Wi-Fi is not shown, to leave room for the words "head start".
    else:
        end = draw_link(canvas, inner.right, y + 2, member, style)
    note = words.seat_status(member)
    is_only_ahead = member.head_start.ms and member.attentive and not member.child
    if cell_len(note) < end - x or not is_only_ahead:  # A head start gives way to a warning.
        canvas.write(x, y + 2, note, style, end - x - 1)
