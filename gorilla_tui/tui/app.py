"""The Textual app: it shows the screens that the state calls for."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.message import Message

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.state.phones import PhonesStatus, takes_phones
from gorilla_tui.text.keyboards import is_foreign, key_for
from gorilla_tui.text.language import _
from gorilla_tui.text.problems import explain
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.drawing.palette import PALETTES, Palette, chosen_palette
from gorilla_tui.tui.drawing.themes import filters_for, theme_of
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.screens.route import READY_AT_A_TABLE, READY_AT_HOME, screen_class, screen_for
from gorilla_tui.tui.screens.too_small import SMALLEST
from gorilla_tui.tui.terminal import TerminalApp
from gorilla_tui.tui.widgets.deadline_timer import DeadlineTimer
from net.api.scene import Notification, Problem, ProblemKind, Scene
from net.runtime.crashes import crash_report

WARNING = 8.0  # seconds on the screen
LULL = 0.05  # seconds between preparing one screen and the next
INTERRUPT_KEYS = ("ctrl+c", "ctrl+q")


class InboxFilled(Message):
    """There is something in the inbox."""


class GorillaApp(TerminalApp, inherit_bindings=False):
    TITLE = "Gorilla"
    CSS_PATH = "gorilla.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[Bindings] = [
        key("space", "slap"),
        key(",".join(INTERRUPT_KEYS), "interrupt"),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__(state.clock)
        self.state = state
        self._inbox: deque[tuple[Scene, tuple[Notification, ...]] | PhonesStatus] = deque()
        self._listening = False
        self._alarm = DeadlineTimer(self, state.clock, self.update)
        self._lull = DeadlineTimer(self, state.clock, self._prepare_one)
        self._painted: str | None = None  # the last race whose gorilla was painted
        self._prepared_for: object = None
        self._unprepared: list[str | Callable[[], object]] = []  # screens by name, and pictures
        self._warned_at: dict[str, float] = {}
        self._last_click: tuple[Offset, float, object] = Offset(), -inf, None
        self._base = self.installed("Home")  # the scene's screen
        # Before anything is styled. Assigning the theme would have the stylesheet parsed twice.
        self.register_theme(theme := theme_of(self._palette))
        self.set_reactive(GorillaApp.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def tell(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        """Safe from any thread, at any time. It never blocks."""
        self._receive((scene, notifications))

    def tell_of_phones(self, phones_status: PhonesStatus) -> None:
        self._receive(phones_status)

    def _receive(self, item: tuple[Scene, tuple[Notification, ...]] | PhonesStatus) -> None:
        self._inbox.append(item)
        if self._listening:
            self.post_message(InboxFilled())

    def installed(self, name: str) -> GameScreen:
        """The screen of that name. It is made at its first use, and then kept."""
        if not self.is_screen_installed(name):
            self.install_screen(screen_class(name)(self.state), name)
        return self.get_screen(name, GameScreen)

    def get_default_screen(self) -> GameScreen:
        return self.installed("Home")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(PALETTES[self.theme])

    def report_crash(self, error: BaseException | None) -> None:
        self.state.failure = explain(Problem(ProblemKind.CRASHED, crash_report(error)))

    # What comes in

    async def on_mount(self) -> None:
        if self.state.needs_name:
            await self.installed("Home").open("FirstNamePrompt", "name")
        else:
            self.state.player.introduce()
            self.state.go_to_first_table()
        self._listening = True
        self.call_after_refresh(self.state.look_again)
        await self.on_inbox_filled()

    async def on_inbox_filled(self) -> None:
        while self._inbox:
            if isinstance(item := self._inbox.popleft(), PhonesStatus):
                self.state.follow_phones(item)
            elif self.state.follow(*item):
                self.bell()
        await self.update()

    def on_resize(self) -> None:
        if self._listening:
            self.call_next(self.update)

    async def on_event(self, event: events.Event) -> None:
        """Every key and click passes here first. An action never sees its event's time."""
        if isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded:
            quits = isinstance(event, events.Key) and event.key in INTERRUPT_KEYS
            is_spent = self.state.press(event.time) and not quits
            stray = isinstance(event, events.MouseDown) and self._is_stray(event)
            if is_spent or stray or self.return_code is not None:
                return
            if self.focused is None:  # lost to a drag out of the window, or to an empty list
                self.screen.focus_next()
            if isinstance(event, events.Key) and event.character:
                self._read_key(event, event.character)
        await super().on_event(event)

    def _read_key(self, event: events.Key, character: str) -> None:
        """A text field goes by the character, so a letter stays as it was typed."""
        if event.key.startswith("alt+"):
            return
        if name := key_for(character):
            event.key = name
            event.character = " " if name == "space" else character
        elif is_foreign(character) and not (
            self.focused and self.focused.check_consume_key(event.key, character)
        ):
            self.state.warnings.append(
                _("Letter keys need a Latin keyboard layout, such as English.")
            )
            self.call_next(self.update)

    def on_mouse_scroll_up(self) -> None:
        self.simulate_key("scroll_up")

    def on_mouse_scroll_down(self) -> None:
        self.simulate_key("scroll_down")

    def _is_stray(self, click: events.MouseDown) -> bool:
        """The second half of a double click was not meant for whatever the first put there."""
        if self.state.table.gorilla or not isinstance(screen := self.screen, GameScreen):
            showing = None
        else:
            showing = screen.showing()
        place, time, before = self._last_click
        self._last_click = click.screen_offset, click.time, showing
        double = place == click.screen_offset and click.time - time < DOUBLE_PRESS
        return double and showing not in (before, None)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if handled := await super().run_action(action, default_namespace, namespaces):
            self.call_next(self.update)  # before the next key, which may be for another screen
        return handled

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "slap" or self.state.table.playing

    def action_slap(self) -> None:
        self.state.player.slap(self.state.pressed_at)

    async def action_interrupt(self) -> None:
        """Quit at once, unless leaving would ask first."""
        if (leave := self._base.control_set.find("leave")) and leave.opens:
            await self._base.use(leave)
        else:
            self.exit()

    # What is shown

    async def update(self) -> None:
        """Bring the window up to date with the state."""
        if self.state.exit_status is not None and self.return_code is None:
            self.exit(return_code=self.state.exit_status)
        if self.return_code is not None or not self.is_running:
            return
        self.state.advance_practice()
        self._choose_theme()
        await self._stack_screens()
        self._show_warnings()
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.redraw()
        self._stamp_the_gorilla()
        self._prepare_later()

    @property
    def _palette(self) -> Palette:
        settings = self.state.settings.values
        return chosen_palette(settings, self.console.color_system, self.no_color)

    def _choose_theme(self) -> None:
        if (palette := self._palette).name != self.theme:
            self.register_theme(theme_of(palette))
            self.theme = palette.name

    async def _stack_screens(self) -> None:
        """Home is at the bottom, then the scene's screen, then whatever the player has opened.

        A window that is too small covers all but the way out, and a gorilla covers everything.
        """
        name, changes_at = screen_for(self.state)
        self._alarm.set(changes_at)
        base = self.installed(name)
        stack = [screen for screen in self.screen_stack[1:] if isinstance(screen, GameScreen)]
        opened = [screen for screen in stack if screen is not self._base and not screen.COVERS]
        opened = [
            screen for screen in opened if self.state.table.gorilla or screen.can_still_open()
        ]
        if moved := base is not self._base:
            self._base, opened = base, [screen for screen in opened if screen.stays_open()]
        wanted = opened if name == "Home" else [base, *opened]
        if self.size.width < SMALLEST.width or self.size.height < SMALLEST.height:
            wanted.append(self.installed("TooSmall"))
            wanted.sort(key=lambda screen: screen.opener == "leave")
        if self.state.table.gorilla:
            wanted.append(self.installed("Race"))
        while stack != wanted[: len(stack)]:
            stack.pop()
            self.pop_screen()
        for screen in wanted[len(stack) :]:
            await screen.push()
        if moved:
            base.enter()
        inviting = self.state.inviting and takes_phones(self.state.table.scene)
        if inviting and self.screen is base and self.installed("AddPhone").stays_open():
            await base.open("AddPhone")

    def _show_warnings(self) -> None:
        now, shown = self.state.clock(), self._warned_at
        while self.state.warnings:
            if now - shown.get(text := self.state.warnings.pop(0), -inf) >= WARNING:
                shown[text] = now
                self.notify(printable(text), severity="warning", timeout=WARNING, markup=False)

    def _stamp_the_gorilla(self) -> None:
        table = self.state.table
        if table.gorilla and (race := table.gorilla.race) != self._painted:
            self._painted = race
            self.when_painted(self.installed("Race"), partial(self._gorilla_shown, race))
        elif not table.scene.gorilla:
            self._painted = None

    def _gorilla_shown(self, race: str, at: float) -> None:
        self.state.player.saw_gorilla(race, at)
        if self.state.audio.roar(self.state.table):
            self.bell()

    def _prepare_later(self) -> None:
        needs = self.size, self.theme, self.state.table.scene.table is not None
        if needs != self._prepared_for and not self.state.table.gorilla:
            self._prepared_for = needs
            self._unprepared = [*(READY_AT_A_TABLE if needs[-1] else READY_AT_HOME)]
            self.call_after_refresh(lambda: self._lull.set(self.state.clock() + LULL))

    async def _prepare_one(self) -> None:
        """Screens and pictures are slow to make, so do it ahead of need, a little at a time."""
        if self.state.table.gorilla or not (self.is_running and self._unprepared):
            self._prepared_for = None
            return
        if isinstance(step := self._unprepared.pop(0), str):
            await self.prepare(screen := self.installed(step))
            self._unprepared += screen.prepare_pictures()
        else:
            step()
        self._lull.set(self.state.clock() + LULL if self._unprepared else inf)
