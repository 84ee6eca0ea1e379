"""Who is at the table, and how the next game is set up. Any seated player may change it."""

from functools import partial

from textual.geometry import Region

from engine.bots import Level
from engine.cards import Card
from engine.rules import MAX_SEATS, MIN_SEATS
from gorilla_tui.art import Size, card_picture
from gorilla_tui.screens.between_games import BetweenGames
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.table_menus import Reactions, TableMenu, leave, seat_key
from gorilla_tui.text import words
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, Command, sprite
from gorilla_tui.widgets.keys import DOWN, UP, Key, draw_keys
from gorilla_tui.widgets.plate import draw_link
from net.model.actions import (
    AddBot,
    Remove,
    SetBotLevel,
    SetChild,
    SetHeadStart,
    SetLocked,
    SetTurnTimer,
    SetYoungest,
)
from net.model.table import MAX_HEAD_START_MS, Member, Presence, Table

HEAD_START_STEP = 100
TURN_TIMERS = (0, 10, 20, 30, 60)
MASCOTS = (
    "red tiger",
    "blue hippo",
    "yellow zebra",
    "green crocodile",
    "red giraffe",
    "blue parrot",
    "green lion",
)
# Where each column of the list of seats starts.
NAME, LEVEL, YOUNGEST, CHILD, HEAD_START, REMOVE = 3, 25, 36, 49, 60, 76


class Lobby(BetweenGames):
    _chosen: str | None = None  # a member's id; at first, our own

    def way_out(self) -> Key:
        return Key("q", leave(self), _("Leave"))

    def keys(self) -> list[Key]:
        table = self.scene.table
        keys = [self.main_key(_("Deal"))._replace(label="")]
        if table and self.sitting.seated:
            member = table.seats[self._cursor(table)]
            keys += [
                Key(UP, partial(self._move, table, -1)),
                Key(DOWN, partial(self._move, table, 1)),
                Key("left", self._head_start(member, -1)),
                Key("right", self._head_start(member, 1)),
                Key("y", self.sends(SetYoungest(member.id))),
                Key("c", self.sends(SetChild(member.id, not member.child))),
                Key("v", self._next_level(member)),
                *(key._replace(label="") for key in self._options(table)),
                Key("b", self.sends(AddBot()), _("Add a bot")),
                Key("x", self.sends(Remove(member.id)), _("Remove")),
                seat_key(self)._replace(label=""),
            ]
        return [
            *keys,
            Key("r", self.opens(Reactions)),
            Key("h", self.opens(Rules), _("Rules")),
            Key("m", self.opens(TableMenu), _("Menu")),
            self.way_out(),
        ]

    def draw(self, canvas: Canvas) -> None:
        table, palette, page = self.scene.table, canvas.palette, canvas.page
        if table is None:
            return
        title = table.name or _("Who is playing?")
        end = canvas.write(page.x + 2, page.y, title, palette.title)
        if self.scene.addresses and not self.scene.solo:
            address = format_address(self.scene.addresses[0], self.scene.port)
            alone = address.startswith("127.")
            text = _("This laptop only: {address}") if alone else _("Address, if needed: {address}")
            text = text.format(address=address)
            canvas.write(max(page.right - 2 - len(text), end + 2), page.y, text, palette.faint)
        self._draw_buses(canvas, table, page.x + 2, page.y + 1)
        self._draw_seats(canvas, table, Region(page.x + 1, page.y + 8, page.width - 2, 9))
        draw_keys(canvas, Region(page.x, page.y + 17, page.width, 1), self._options(table))
        if table.spectators:
            names = ", ".join(member.name + " ★" * member.wants_seat for member in table.spectators)
            text = _("Watching: {names}").format(names=names)
            canvas.centre(page.shrink((0, 2, 0, 2)), page.y + 18, text, palette.faint)
        area = Region(page.x, page.y + 19, page.width, 4)
        self.draw_next_deal(canvas, area, self.main_key(_("Deal")))
        self.draw_footer(canvas)

    def _draw_buses(self, canvas: Canvas, table: Table, x: int, y: int) -> None:
        palette = canvas.palette
        for seat in range(MAX_SEATS):
            box = Region(x + seat * (Size.SMALL.width + 1), y, *Size.SMALL.value)
            if seat < len(table.seats):
                member, card = table.seats[seat], Card.named(MASCOTS[seat])
                away = member.presence is not Presence.HERE
                canvas.blit(box.x, y, sprite(card_picture, card, Size.SMALL, canvas.look, dim=away))
                style = palette.title if member.id == self.scene.me else palette.text
                canvas.centre(box, box.bottom, member.name, style)
                canvas.spot(box, partial(self._choose, member, None))
            else:
                canvas.border(box, palette.faint)
                canvas.centre(box, y + 2, "+", palette.faint)
                if seat < MIN_SEATS:  # a bot takes it, unless someone comes
                    canvas.centre(box, y + 3, _("bot"), palette.faint)
                canvas.spot(box, self.sends(AddBot()))

    def _draw_seats(self, canvas: Canvas, table: Table, box: Region) -> None:
        palette = canvas.palette
        canvas.panel(box, palette.panel)
        for x, cap, label in (
            (NAME, "↑↓", _("Player")),
            (LEVEL, "V", _("Level")),
            (YOUNGEST, "Y", _("Youngest")),
            (CHILD, "C", _("Child")),
            (HEAD_START, "←→", _("Head start")),
        ):
            end = canvas.write(box.x + x - 1, box.y, f" {cap}", palette.title)
            canvas.write(end, box.y, f" {label} ", palette.faint)
        for seat, member in enumerate(table.seats):
            self._draw_seat(
                canvas, table, seat, member, Region(box.x, box.y + 1 + seat, box.width, 1)
            )

    def _draw_seat(
        self, canvas: Canvas, table: Table, seat: int, member: Member, row: Region
    ) -> None:
        chosen = self.sitting.seated and seat == self._cursor(table)
        style = canvas.palette.plate if chosen else canvas.palette.text
        if chosen:
            canvas.fill(row.shrink((0, 1, 0, 1)), style)
            canvas.write(row.x + 1, row.y, "►", style)
        canvas.spot(row, partial(self._choose, member, None))

        def cell(x: int, text: str, command: Command | None) -> None:
            end = canvas.write(row.x + x, row.y, text, style)
            canvas.spot(
                Region(row.x + x - 1, row.y, end - row.x - x + 2, 1),
                partial(self._choose, member, command),
            )

        cell(NAME, member.name, None)
        draw_link(canvas, row.x + LEVEL - 2, row.y, member, style)
        if member.bot:
            cell(LEVEL, _(words.LEVELS[member.bot]), self._next_level(member))
        elif member.presence is not Presence.HERE:
            cell(LEVEL, words.standing(member), None)
        youngest = "  ●  " if seat == table.opener else "  ○  "
        cell(YOUNGEST + 2, youngest, self.sends(SetYoungest(member.id)))
        if not member.bot:
            child = self.sends(SetChild(member.id, not member.child))
            cell(CHILD + 2, " [✓] " if member.child else " [ ] ", child)
        cell(HEAD_START + 2, f"{member.head_start_ms:>4} ms", None)
        cell(HEAD_START, "◄", self._head_start(member, -1))
        cell(HEAD_START + 11, "►", self._head_start(member, 1))
        if member.id != self.scene.me and not member.filler:
            cell(REMOVE - 1, "×" + "?" * bool(member.accusers), self.sends(Remove(member.id)))

    def _options(self, table: Table) -> list[Key]:
        following = next((time for time in TURN_TIMERS if time > table.turn_timer), 0)
        timer = f"{table.turn_timer} s" if table.turn_timer else words.on_or_off(False)
        label = _("Turn timer: {value}").format(value=timer)
        keys = [Key("t", self.sends(SetTurnTimer(following)), label)]
        if not self.scene.solo:
            label = _("Locked: {value}").format(value=words.on_or_off(table.locked))
            keys.append(Key("l", self.sends(SetLocked(not table.locked)), label))
        return keys

    def _head_start(self, member: Member, step: int) -> Command:
        ms = min(max(member.head_start_ms + step * HEAD_START_STEP, 0), MAX_HEAD_START_MS)
        return self.sends(SetHeadStart(member.id, ms))

    def _next_level(self, member: Member) -> Command:
        if member.bot is None:
            return partial(self.sitting.refuse_with, _("Only a bot has a level."), self.app.clock())
        levels = list(Level)
        following = levels[(levels.index(member.bot) + 1) % len(levels)]
        return self.sends(SetBotLevel(member.id, following))

    def _cursor(self, table: Table) -> int:
        chosen = table.seat_of(self._chosen)
        return table.seat_of(self.scene.me) or 0 if chosen is None else chosen

    def _move(self, table: Table, step: int) -> None:
        self._chosen = table.seats[(self._cursor(table) + step) % len(table.seats)].id

    def _choose(self, member: Member, command: Command | None) -> None:
        self._chosen = member.id
        if command:
            command()


class Options(Lobby):
    """The lobby, opened from the result."""

    def way_out(self) -> Key:
        return Key("escape q", self.close, _("Scores"))
