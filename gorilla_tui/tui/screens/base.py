"""The base classes of the screens, which redraw widgets and use the controls of `state/`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from string import ascii_lowercase, digits
from typing import ClassVar, Protocol, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet, InfoScreen, TextPrompt, use
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget, ShowsState
from gorilla_tui.tui.widgets.deadline_timer import DeadlineTimer
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar

Bindings = list[BindingType]
SMALLEST = Size(80, 24)  # Every screen fits in a window of this size.
_NAMED_KEYS = ("enter", "escape", "left", "right", "up", "down", "tab")

# A control's menu is shown as a list, unless the control has a screen of its own here.
SCREEN_FOR_MENU = {"change player": "People", "play alone": "Road"}


def key(keys: str, action: str, label: str = "") -> Binding:
    """Return a binding with priority, so that keys are handled in the order they were pressed."""
    return Binding(keys, action, label, priority=True)


def control_key(name: str) -> Binding:
    """Return a binding that uses whichever control has the key `name` when the key is pressed."""
    return key(name, f"key({name!r})")


class ScreenProvider(Protocol):
    """The part of `GorillaApp` that a screen calls. Importing the app itself would be circular."""

    def installed(self, name: str) -> "GameScreen": ...


class GameScreen(ShowsState, Screen[None], inherit_bindings=False):
    """The base class of every screen in the app.

    It redraws the screen's canvas widgets, and turns keys and clicks into uses of controls.
    """

    # Textual's bindings are fixed, but the controls keep changing. So every key is bound, and its
    # control is looked up when the key is pressed.
    BINDINGS: ClassVar[Bindings] = [*map(control_key, (*ascii_lowercase, *digits, *_NAMED_KEYS))]
    # Whether the app, and not the player, puts this screen over the others and removes it again.
    IS_OVERLAY = False
    opener = ""  # The id of the control whose menu or question this screen is showing.
    _claim_answered_at = -inf

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.alarm = DeadlineTimer(self, state.clock, self.redraw)

    @property
    def is_current(self) -> bool:
        """Whether the screen is visible: it is on top, or only dialogs are above it.

        Textual's own version also counts a screen that is hidden under another.
        """
        stack = self.app.screen_stack
        return self in stack and all(above.is_modal for above in stack[stack.index(self) + 1 :])

    def enter(self) -> None:
        """Called each time the screen is opened. Screens are reused, so reset any state here."""

    def prepare_pictures(self) -> Iterable[Callable[[], object]]:
        """Make slow pictures before they are needed.

        Returns further steps for the app to run later.
        """
        return ()

    def stays_open(self) -> bool:
        """Whether this screen stays open when a new scene replaces the main screen beneath it."""
        return False

    def can_still_open(self) -> bool:
        """Whether the control that opened this screen still opens it. If not, the app closes it."""
        return not self.opener or bool(
            (control := self.control_set.find(self.opener)) and control.opens
        )

    def notice_key(self, event: events.Key) -> None:
        """Called with each key press, before any binding or widget gets the key."""

    def follow_state(self) -> None:
        """Update the widgets that are not canvas widgets from the state."""

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        """Draw anything that spans several widgets, given the canvases of those widgets."""

    def highlighted_actions(self) -> Collection[str]:
        """Return the Textual actions whose keys the key bar highlights."""
        return ()

    def controls_with_keys(self) -> Iterable[Control]:
        """Return the controls whose keys work on this screen."""
        return [sound(self.state), *self.control_set.answers("claim")]

    def key_bar_controls(self) -> Iterable[Control]:
        """Return the controls that the key bar shows after the screen's own bindings."""
        return ()

    def shows_claim_bar(self) -> bool:
        """Whether the screen's `ClaimBar` is shown. Under a dialog, the dialog's own bar asks."""
        return self.is_active and bool(self.control_set.answers("claim"))

    def click_context(self) -> object:
        """Return a value that changes when a click at the same position would act differently."""
        return self, self.opener

    def on_mount(self) -> None:
        self.follow_state()
        self.screen_layout_refresh_signal.subscribe(self, lambda _screen: self.redraw())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Restyling here would be wasted. Styles change only with the theme, and a new theme
        # restyles every screen.
        event.refresh_styles = False

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width, PALETTES[self.app.theme].ground)] * crop.height

    def redraw(self) -> None:
        if not (self.is_current and self.is_mounted):
            return
        self.follow_state()
        now, widgets = self.state.clock(), self.walk_children(CanvasWidget)
        for widget in widgets:
            if isinstance(widget, KeyBar):
                widget.lit, widget.controls = self.highlighted_actions(), [*self.key_bar_controls()]
            elif isinstance(widget, ClaimBar):
                widget.display = self.shows_claim_bar()
                self.set_class(widget.display, "asks-about-a-claim")
        # All the widgets are drawn for the same time and by one timer, so they change in one
        # repaint.
        canvases = [widget.drawn(now) for widget in widgets]
        self.overlay(canvases)
        self.repaint({w: w.take(canvas) for w, canvas in zip(widgets, canvases, strict=True)})
        self.alarm.set(min((canvas.changes_at for canvas in canvases), default=inf))

    def repaint(self, changed_rows: Mapping[Widget, Sequence[Region]]) -> None:
        for widget, rows in changed_rows.items():
            if rows:
                widget.refresh(*rows)

    async def use(self, control: Control) -> None:
        if self._answers_claim(control):
            # Another claim may appear at once, and a double press must not answer it unread.
            before, self._claim_answered_at = self._claim_answered_at, self.state.pressed_at
            if self.state.pressed_at - before < DOUBLE_PRESS:
                return
        match control.opens if use(control, self.state.player) else None:
            case ControlSet():
                await self.open(SCREEN_FOR_MENU.get(control.id, "ControlMenu"), control.id)
            case TextPrompt():
                await self.open("Prompt", control.id)
            case InfoScreen() as page:
                await self.open(page.title().replace("_", ""))

    async def open(self, screen: "GameScreen | str", opener: str = "") -> None:
        if isinstance(screen, str):
            screen = cast(ScreenProvider, self.app).installed(screen)
        screen.opener = opener
        # The screen is already open if two clicks on its control were queued together.
        if screen not in self.app.screen_stack:
            await screen.push()
        screen.enter()

    async def push(self) -> None:
        mounting = self.app.push_screen(self)
        # Awaiting a screen that is already mounted would let Textual paint it before it is redrawn.
        if not self.is_mounted:
            await mounting

    def _control_with_key(self, name: object) -> Control | None:
        matching = (each for each in self.controls_with_keys() if name in each.key.split(","))
        control = next(matching, None)
        if control and self._answers_claim(control) and not self._has_button_for(control):
            return None  # Nobody may answer a question that they cannot see.
        return control

    def key_answers_claim(self, name: str) -> bool:
        control = self._control_with_key(name)
        return control is not None and self._answers_claim(control)

    def _answers_claim(self, control: Control) -> bool:
        return control.id in (answer.id for answer in self.control_set.answers("claim"))

    def _has_button_for(self, control: Control) -> bool:
        """Whether the screen, as it was last drawn, shows a button for the control."""
        shown = (widget for widget in self.walk_children(CanvasWidget) if widget.display)
        actions = (action for widget in shown for _region, action in widget.canvas.spots)
        return f"use({control.id!r})" in actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "key" or self._control_with_key(*parameters) is not None

    async def action_key(self, name: str) -> None:
        if control := self._control_with_key(name):
            await self.use(control)

    async def action_use(self, id: str) -> None:
        if control := self.control_set.find(id):
            await self.use(control)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class MainScreen(GameScreen):
    """The base class of the screens that a scene selects, such as home, the lobby and the table.

    The player does not open or close these. Each shows the controls that `state/` lists for it.
    """

    # The ids of the shortcut controls that the key bar also shows.
    SHORTCUTS_IN_KEY_BAR: ClassVar[tuple[str, ...]] = ("leave",)

    def controls_with_keys(self) -> Iterable[Control]:
        return self.control_set.controls

    def key_bar_controls(self) -> Iterable[Control]:
        shortcuts = {control.id: control for control in self.control_set.shortcuts}
        shown = (shortcuts[id] for id in self.SHORTCUTS_IN_KEY_BAR if id in shortcuts)
        return [*self.control_set.bar, *shown]

    def click_context(self) -> object:
        return self, self.control_set.first and self.control_set.first.id
