"""What every screen has in common, and the actions that several share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from typing import ClassVar, Protocol, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from gorilla_tui.state.advice import interruption
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.options import next_timer
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import N_
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.widgets.alarm import Alarm
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.key_bar import KeyBar
from net.api.intents import GoOnWithout, Intent, JoinThem, Leave
from net.model.actions import CallGorilla, SetLocked, SetPaused, WantSeat

Bindings = list[BindingType]


def key(keys: str, action: str, label: str = "", show: bool = True) -> Binding:
    """With priority, so that quick keys are taken in the order that they were pressed."""
    return Binding(keys, action, label, show=show, priority=True)


# Enter joins the others only while our own game can't go on.
JOIN_KEYS: Bindings = [
    key("enter", "join_by_default", N_("Join them")),
    key("j", "join", N_("Join them"), show=False),
]

INVITE_KEY = key("a", "invite", N_("Add a phone"), show=False)
MUTE_KEY = key("u", "mute", N_("Sound: {value}"))


class Opener(Protocol):
    """The app."""

    def installed(self, name: str) -> "GameScreen": ...


class GameScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[Bindings] = [key("tab", "more_keys"), key("u", "mute")]
    STAYS = False  # whether it stays open when the scene changes the screen beneath it
    COVERS = False  # the app lays it over the others, and takes it away again

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.alarm = Alarm(self, state.clock, self.redraw)

    @property
    def table(self) -> TableState:
        return self.state.table

    @property
    def is_current(self) -> bool:
        """Whether it can be seen. Textual also counts the one beneath, even if that is hidden."""
        stack = self.app.screen_stack
        return self in stack and all(above.is_modal for above in stack[stack.index(self) + 1 :])

    def enter(self) -> None:
        """It has just been opened. Screens are kept, so forget the last visit here."""

    def rehearse(self) -> Iterable[Callable[[], object]]:
        """It may soon be needed: make its slow pictures. Returns the steps that can wait."""
        return ()

    def stays_open(self) -> bool:
        """The scene has changed the screen beneath it."""
        return self.STAYS

    def follow_state(self) -> None:
        """Bring the widgets that don't draw themselves up to date."""

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        """Draw whatever crosses several widgets."""

    def lit(self) -> Collection[str]:
        """The actions to point out."""
        return ()

    def values(self) -> Mapping[str, str]:
        """By action, what it would change."""
        values = {"mute": words.on_or_off(self.state.player.settings.values.sound)}
        if table := self.table.scene.table:
            values["timer"], values["match"] = words.timer(table), words.match(table)
            values["lock"] = words.on_or_off(table.locked)
        return values

    def on_mount(self) -> None:
        self.follow_state()
        self.screen_layout_refresh_signal.subscribe(self, lambda _screen: self.redraw())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they change only with the theme, which restyles every screen

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width, PALETTES[self.app.theme].ground)] * crop.height

    def redraw(self) -> None:
        if not (self.is_current and self.is_mounted):
            return
        self.follow_state()
        now, widgets = self.state.clock(), self.walk_children(CanvasWidget)
        for widget in widgets:
            if isinstance(widget, KeyBar):
                widget.light(self.lit())
                widget.values = self.values()
        # At one time and on one timer, so that they all change in the same frame.
        canvases = [widget.drawn(now) for widget in widgets]
        self.overlay(canvases)
        for widget, canvas in zip(widgets, canvases, strict=True):
            widget.show(canvas)
        self.alarm.set(min((canvas.changes_at for canvas in canvases), default=inf))

    def send(self, intent: Intent) -> None:
        self.state.do(intent)  # not by a message, which would wait for the next redraw

    async def open(self, screen: "GameScreen | str") -> None:
        screen = cast(Opener, self.app).installed(screen) if isinstance(screen, str) else screen
        await screen.push()
        screen.enter()
        for bar in screen.walk_children(KeyBar):
            bar.page = 0

    async def push(self) -> None:
        mounting = self.app.push_screen(self)
        if not self.is_mounted:  # any needless wait would let it be painted before it is up to date
            await mounting

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "sit":
                return parameters != (self.table.wants_seat,)
            case "lock":
                return self.table.seated and not self.table.scene.solo
            case "invite":
                return self.state.may_invite
            case "go_on":
                held = interruption(self.table)
                return held is not None and held.offers(GoOnWithout)
            case "join":
                return self.table.scene.elsewhere is not None
            case "join_by_default":
                return bool(self.table.scene.elsewhere and self.table.scene.waiting)
        return True

    async def action_open(self, name: str) -> None:
        await self.open(name)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_more_keys(self) -> None:
        for bar in self.walk_children(KeyBar):
            bar.page += 1

    async def action_leave(self) -> None:
        """Only a running game, or someone on a phone, is worth a question."""
        if self.table.playing or self.state.would_drop:
            await self.open("Leaving")
        else:
            self.send(Leave())

    async def action_invite(self) -> None:
        await self.open("AddPhone")

    def action_sit(self, on: bool) -> None:
        self.send(WantSeat(on))

    def action_lock(self) -> None:
        if table := self.table.scene.table:
            self.send(SetLocked(not table.locked))

    def action_pause(self) -> None:
        self.send(SetPaused(not self.table.paused))

    def action_go_on(self) -> None:
        self.send(GoOnWithout())

    def action_join(self) -> None:
        self.send(JoinThem())

    def action_join_by_default(self) -> None:
        self.action_join()

    def action_timer(self) -> None:
        if table := self.table.scene.table:
            self.send(next_timer(table))

    def action_mute(self) -> None:
        self.state.change_sound(sound=not self.state.player.settings.values.sound)

    def action_call(self) -> None:
        self.send(CallGorilla())
