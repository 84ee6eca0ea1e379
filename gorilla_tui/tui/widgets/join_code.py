"""The widget that invites phones to join."""

from urllib.parse import urlsplit

from textual.geometry import Region

from gorilla_tui.art.numerals import numerals
from gorilla_tui.state.advice import between_games
from gorilla_tui.state.phones import PhoneAtTable
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.text.words import over_the_vpn
from gorilla_tui.tui.drawing.canvas import Canvas, Sprite
from gorilla_tui.tui.drawing.keys import draw_tile
from gorilla_tui.tui.drawing.palette import writes_unicode
from gorilla_tui.tui.drawing.qr_code import qr_code
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.interruption import draw_notice

TEXT_WIDTH = 40  # The least width of the panel beside the QR code, in columns.
WIDEST_TEXT = 100


class JoinCodeView(CanvasWidget):
    """Shows the QR code for phones, the same address as text, and the phones that have joined."""

    def draw(self, canvas: Canvas) -> None:
        status, palette = self.state.phones_status, canvas.palette
        if not (url := status.url):
            canvas.centre(canvas.region, canvas.height // 2, _("One moment…"), palette.title)
            return
        code = _largest_code(url, canvas.width - TEXT_WIDTH - 4, canvas.height)
        width = code.width + 3 if writes_unicode() else 0
        text_width = min(canvas.width - width - 4, WIDEST_TEXT) if canvas.width > 84 else TEXT_WIDTH
        whole = canvas.middle(width + text_width, max(code.height, canvas.height - 2))
        left, box = whole.split_vertical(width)
        if width:
            canvas.blit_centred(left.shrink((0, 2, 0, 0)), code)
        canvas.panel(box, palette.panel)
        canvas.tag(box, box.y, _("Add a phone"), palette.title)
        x, y, width, _height = inner = box.shrink((2, 2, 1, 2))
        text = _("On the same Wi-Fi, point its camera at the code. On a television, type:")
        style, table = palette.text, self.table.scene.table
        if status.has_no_network:
            text, style = _("Phones need this laptop to be on a Wi-Fi or a hotspot."), palette.bad
        elif table and table.options.locked:
            text = _("This table is locked. For a newcomer, unlock it in Options.")
            style = palette.bad
        y = canvas.paragraph(Region(x, y, width, 3), text, style)
        canvas.tag(inner, y + 1, url, palette.lit)
        y += 3
        if from_afar := status.url_over_vpn(self.table.scene):
            y = canvas.paragraph(Region(x, y, width, 2), over_the_vpn(from_afar), palette.text) + 1
        y = _draw_big_address(canvas, Region(x, y, width, inner.height // 2), url)
        below = Region(x, y, width, inner.bottom - y)
        elsewhere = (
            PhoneAtTable(name, asleep=False, watching=False) for name in status.not_at_table
        )
        _draw_phones(canvas, below.shrink((0, 0, 1, 0)), (*elsewhere, *status.at_table))
        text, mood = between_games(self.table, canvas)
        if mood:
            canvas.tag(box, below.bottom - 1, text, palette.for_mood(mood))
        draw_notice(canvas, canvas.height - 1, self.table, self.control_set)


def _largest_code(url: str, width: int, height: int) -> Sprite:
    modules = qr_code(url, 1).width
    return qr_code(url, max(min(width, 2 * height) // modules, 1))


def _draw_big_address(canvas: Canvas, area: Region, url: str) -> int:
    """Repeat the address for whoever types it across the room, if there is space for that.

    Returns the next free row.
    """
    host, colon, port = urlsplit(url).netloc.partition(":")
    host_rows = numerals(host, area.width, area.height // 2 - 1, canvas.look)
    if len(host_rows) == 1 or area.width <= TEXT_WIDTH:
        return area.y
    rows = (*host_rows, "", *numerals(colon + port, area.width, len(host_rows), canvas.look), "")
    for y, row in enumerate(rows, area.y):
        canvas.centre(area, y, row, canvas.palette.strong)
    return area.y + len(rows)


def _draw_phones(canvas: Canvas, box: Region, phones: tuple[PhoneAtTable, ...]) -> None:
    palette = canvas.palette
    if not phones:
        canvas.centre(box, box.y + 1, _("No phone yet."), palette.faint)
    height = 3 if box.width > TEXT_WIDTH and 3 * len(phones) <= box.height else 1
    for top, phone in zip(box.line_range[::height], phones[-box.height :], strict=False):
        if height > 1:
            draw_tile(canvas, Region(box.x, top, box.width, height), "", palette.ground)
        y, style = top + height // 2, palette.faint if phone.asleep else palette.good
        canvas.write(box.x + 2, y, f"✓ {phone.name}", style)
        note = _("watching") if phone.watching else ""
        if phone.asleep:
            note = pgettext("a seat whose phone is locked", "asleep")
        canvas.right(box.right - 2, y, note, palette.faint)
