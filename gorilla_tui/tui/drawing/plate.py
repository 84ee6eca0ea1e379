"""Draws a seat's plate: a box with the player's face, name, number of cards and status."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from engine.cards import Figure
from engine.game import Need
from engine.view import View
from gorilla_tui.art import FACE_WIDTH, face_picture
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import units, words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.palette import Palette
from net.model.member import LinkQuality, Member

_BARS = {LinkQuality.GOOD: "▁▃▅", LinkQuality.WEAK: "▁▃·", LinkQuality.UNFAIR: "▁ !"}


def mood_style(palette: Palette, mood: MessageTone) -> Style:
    return {
        MessageTone.GOOD: palette.cheer,
        MessageTone.BAD: palette.alarm,
        MessageTone.ODD: palette.magic,
    }[mood]


def draw_link_quality(canvas: Canvas, end: int, y: int, member: Member, style: Style) -> int:
    """Draw a member's signal bars, ending at column `end`. Returns their first column.

    A bot gets the word "bot" instead, and a player who is absent or asleep gets a cross.
    """
    if member.bot:
        return canvas.right(end, y, _("bot"), style)
    if not member.awake:
        return canvas.right(end, y, "×", style)
    if member.device.link is LinkQuality.UNFAIR:
        style = canvas.palette.alarm
    return canvas.right(end, y, _BARS[member.device.link], style)


def draw_face(canvas: Canvas, x: int, y: int, face: Figure) -> None:
    canvas.blit(x, y, sprite(face_picture, face, canvas.look))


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
                canvas.write(box.right - 1, y, "│", style)
    draw_face(canvas, box.x, box.y, table.faces[seat])
    box = box.shrink((0, 0, 0, FACE_WIDTH - 1))
    x, y, width, _height = inner = box.shrink((0, 1, 0, 1))
    bold = style + Style(bold=True)
    # A long name starts further left and covers the top of the face, so that it is not cut.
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
        # The countdown replaces the mark for the link. With both, "offline 9 ×" would read as "nine
        # times".
        seconds = canvas.seconds_until(table.scene.bot_moves_at)
        end = canvas.right(inner.right, y + 2, units.seconds(seconds), bold)
    elif member.device.link is LinkQuality.GOOD and member.head_start.ms and member.awake:
        # The bars of a good link are left out, to make room for the words "head start".
        end = inner.right + 1
    else:
        end = draw_link_quality(canvas, inner.right, y + 2, member, style)
    note = words.seat_status(member)
    note_is_head_start = member.head_start.ms and member.attentive and not member.child
    # The words "head start" are left out if they do not fit beside a weak link's bars or the
    # countdown.
    if cell_len(note) < end - x or not note_is_head_start:
        canvas.write(x, y + 2, note, style, end - x - 1)
