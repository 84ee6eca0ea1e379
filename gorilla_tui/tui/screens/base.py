"""What every screen has in common: drawing, and using the controls that `state/` lists."""

from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from string import ascii_lowercase, digits
from typing import ClassVar, Protocol, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import (
    Control,
    ControlSet,
    InfoScreen,
    Question,
    laptop_controls,
    use,
)
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.table_state import TableState
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.deadline_timer import DeadlineTimer
from gorilla_tui.tui.widgets.key_bar import KeyBar

Bindings = list[BindingType]
_NAMED_KEYS = ("enter", "escape", "left", "right", "up", "down")


def key(keys: str, action: str, label: str = "") -> Binding:
    """With priority, so that quick keys are taken in the order that they were pressed."""
    return Binding(keys, action, label, priority=True)


def control_key(name: str) -> Binding:
    """It uses whichever control has that key now."""
    return key(name, f"key({name!r})")


class ScreenProvider(Protocol):
    """What a screen needs of the app, which it cannot import."""

    def installed(self, name: str) -> "GameScreen": ...


class GameScreen(Screen[None], inherit_bindings=False):
    # Bindings are fixed but controls change, so every key is bound, and looks for its control.
    BINDINGS: ClassVar[Bindings] = [*map(control_key, (*ascii_lowercase, *digits, *_NAMED_KEYS))]
    COVERS = False  # the app lays it over the others, and takes it away again
    opener = ""  # the id of the control whose menu or question it shows

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.alarm = DeadlineTimer(self, state.clock, self.redraw)

    @property
    def table(self) -> TableState:
        return self.state.table

    @property
    def control_set(self) -> ControlSet:
        return laptop_controls(self.state)

    @property
    def is_current(self) -> bool:
        """Whether it can be seen. Textual also counts the one beneath, even if that is hidden."""
        stack = self.app.screen_stack
        return self in stack and all(above.is_modal for above in stack[stack.index(self) + 1 :])

    def enter(self) -> None:
        """It has just been opened. Screens are kept, so forget the last visit here."""

    def prepare_pictures(self) -> Iterable[Callable[[], object]]:
        """It may soon be needed: make its slow pictures. Returns the steps that can wait."""
        return ()

    def stays_open(self) -> bool:
        """Whether it stays when the scene changes the screen beneath it."""
        return False

    def can_still_open(self) -> bool:
        """Whether its `opener` would still open it. If not, the app closes it."""
        return not self.opener or bool(
            (control := self.control_set.find(self.opener)) and control.opens
        )

    def follow_state(self) -> None:
        """Bring the widgets that don't draw themselves up to date."""

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        """Draw whatever crosses several widgets."""

    def lit(self) -> Collection[str]:
        """The actions to point out."""
        return ()

    def controls_with_keys(self) -> Iterable[Control]:
        """The controls whose keys work here."""
        return [sound(self.state)]

    def listed(self) -> Iterable[Control]:
        """The controls in its key bar, after its own bindings."""
        return ()

    def showing(self) -> object:
        """It changes when a click in the same spot would do something else."""
        return self, self.opener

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
                widget.lit, widget.controls = self.lit(), [*self.listed()]
        # At one time and on one timer, so that they all change in the same frame.
        canvases = [widget.drawn(now) for widget in widgets]
        self.overlay(canvases)
        for widget, canvas in zip(widgets, canvases, strict=True):
            widget.show(canvas)
        self.alarm.set(min((canvas.changes_at for canvas in canvases), default=inf))

    async def use(self, control: Control) -> None:
        match control.opens if use(control, self.state.player) else None:
            case ControlSet():
                await self.open("ControlMenu", control.id)
            case Question():
                await self.open("Prompt", control.id)
            case InfoScreen() as page:
                await self.open(page.title().replace("_", ""))

    async def open(self, screen: "GameScreen | str", opener: str = "") -> None:
        screen = (
            cast(ScreenProvider, self.app).installed(screen) if isinstance(screen, str) else screen
        )
        screen.opener = opener
        if screen not in self.app.screen_stack:  # Two clicks may have been waiting together.
            await screen.push()
        screen.enter()

    async def push(self) -> None:
        mounting = self.app.push_screen(self)
        # Awaiting a mounted screen would let Textual paint it before its redraw.
        if not self.is_mounted:
            await mounting

    def _with_key(self, name: object) -> Control | None:
        return next(
            (control for control in self.controls_with_keys() if name in control.key.split(",")),
            None,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "key" or self._with_key(*parameters) is not None

    async def action_key(self, name: str) -> None:
        if control := self._with_key(name):
            await self.use(control)

    async def action_use(self, id: str) -> None:
        if control := self.control_set.find(id):
            await self.use(control)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class MainScreen(GameScreen):
    """The screen that a scene calls for. It lays out the controls of the player's place."""

    ALSO_LISTED: ClassVar[tuple[str, ...]] = ("leave",)  # ids of shortcuts that the key bar shows

    def controls_with_keys(self) -> Iterable[Control]:
        return self.control_set.controls

    def listed(self) -> Iterable[Control]:
        shortcuts = {control.id: control for control in self.control_set.shortcuts}
        return [
            *self.control_set.bar,
            *(shortcuts[id] for id in self.ALSO_LISTED if id in shortcuts),
        ]

    def showing(self) -> object:
        return self, self.control_set.first and self.control_set.first.id
