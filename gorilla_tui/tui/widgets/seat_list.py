"""The lobby's options: a row for each seat, then those of the whole table."""

from textual.geometry import Region, Size

from engine.rules import MAX_SEATS
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import Key, draw_keys
from gorilla_tui.tui.drawing.plate import draw_link
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.table import Member, Table

# Where each column starts, in a list of this width. A wider one spreads them out.
WIDTH = 78
NAME, LEVEL, YOUNGEST, CHILD, HEAD_START, REMOVE = 3, 25, 36, 49, 60, 75


class SeatList(CanvasWidget):
    picked: str | None = None  # a member's id; at first, our own

    def chosen(self, table: Table) -> Member:
        seat = table.seat_of(self.picked)
        return table.seats[table.seat_of(self.table.scene.me) or 0 if seat is None else seat]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 2 * MAX_SEATS + 4 if viewport.height >= 52 else MAX_SEATS + 3

    def draw(self, canvas: Canvas) -> None:
        if (table := self.table.scene.table) is None:
            return
        palette, box = canvas.palette, canvas.region.shrink((0, 1, 1, 1))
        pitch = box.height // (MAX_SEATS + 1)
        canvas.panel(box, palette.panel)
        for column, cap, label in (
            (NAME, "↑↓", _("Player")),
            (LEVEL, "V", _("Level")),
            (YOUNGEST, "Y", _("Youngest")),
            (CHILD, "C", _("Child")),
            (HEAD_START, "←→", _("Head start")),
        ):
            end = canvas.write(_start(box, column) - 1, box.y, f" {cap}", palette.title)
            canvas.write(end, box.y, f" {label} ", palette.faint)
        for seat in range(len(table.seats)):
            self._draw_seat(canvas, Region(box.x, pitch * (seat + 1), box.width, 1), table, seat)
        draw_keys(canvas, Region(0, box.bottom, canvas.width, 1), self._options(table))

    def _draw_seat(self, canvas: Canvas, row: Region, table: Table, seat: int) -> None:
        member = table.seats[seat]
        chosen = self.table.seated and member is self.chosen(table)
        style = canvas.palette.plate if chosen else canvas.palette.text
        if chosen:
            canvas.fill(row.shrink((0, 1, 0, 1)), style)
            canvas.write(row.x + 1, row.y, "►", style)
        canvas.spot(row, f"point('', {member.id!r})")

        def cell(column: int, indent: int, text: str, action: str = "") -> None:
            x = _start(row, column) + indent
            end = canvas.write(x, row.y, text, style)
            canvas.spot(Region(x - 1, row.y, end - x + 2, 1), f"point({action!r}, {member.id!r})")

        cell(NAME, 0, member.name)
        draw_link(canvas, _start(row, LEVEL) - 2, row.y, member, style)
        if member.bot:
            cell(LEVEL, 0, _(words.LEVELS[member.bot]), "level")
        elif not member.awake:
            cell(LEVEL, 0, words.standing(member))
        cell(YOUNGEST, 2, "  ●  " if seat == table.opener else "  ○  ", "youngest")
        if not member.bot:
            cell(CHILD, 2, " [✓] " if member.child else " [ ] ", "child")
        cell(HEAD_START, 2, f"{member.head_start_ms:>4} ms")
        cell(HEAD_START, 0, "◄", "head_start(-1)")
        cell(HEAD_START, 11, "►", "head_start(1)")
        if member.id != self.table.scene.me and not member.filler:
            cell(REMOVE, 0, "×" + "?" * bool(member.accusers), "remove")

    def _options(self, table: Table) -> list[Key]:
        label = _("Turn timer: {value}").format(value=words.timer(table))
        keys = [Key.of("t", "point('timer')", label)]
        label = _("Match: {value}").format(value=words.match(table))
        keys.append(Key.of("p", "point('match')", label))
        if not self.table.scene.solo:
            label = _("Locked: {value}").format(value=words.on_or_off(table.locked))
            keys.append(Key.of("l", "point('lock')", label))
            keys.insert(0, Key.of("a", "invite", _("Add a phone"), lit=True))
        return keys


def _start(box: Region, column: int) -> int:
    return box.x + column * box.width // WIDTH
