"""The Textual app, which receives scenes and input, and decides which screens are showing."""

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
from gorilla_tui.text.keyboards import is_non_latin_letter, key_for
from gorilla_tui.text.language import _
from gorilla_tui.text.problems import explain
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.drawing.palette import PALETTES, Palette, chosen_palette
from gorilla_tui.tui.drawing.themes import filters_for, theme_of
from gorilla_tui.tui.screens.base import SMALLEST, Bindings, GameScreen, key
from gorilla_tui.tui.screens.route import READY_AT_A_TABLE, READY_AT_HOME, screen_class, screen_for
from gorilla_tui.tui.terminal import TerminalApp
from gorilla_tui.tui.widgets.deadline_timer import DeadlineTimer
from net.api.scene import Notification, Problem, ProblemKind, Scene
from net.runtime.crashes import crash_report

WARNING_SECONDS = 8.0  # How long a warning stays on the screen.
PREPARATION_GAP = 0.05  # The pause, in seconds, between two steps of preparing screens.
INTERRUPT_KEYS = ("ctrl+c", "ctrl+q")
REPAINT_KEY = "ctrl+l"


class InboxFilled(Message):
    """A Textual message that wakes the app when a scene or the phones' status has been queued."""


class GorillaApp(TerminalApp, inherit_bindings=False):
    """The full-screen app. It keeps Textual's stack of screens in step with an `AppState`."""

    TITLE = "Gorilla"
    CSS_PATH = "gorilla.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[Bindings] = [
        key("space", "slap"),
        key(",".join(INTERRUPT_KEYS), "interrupt"),
        key(REPAINT_KEY, "repaint"),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__(state.clock)
        self.state = state
        self._inbox: deque[tuple[Scene, tuple[Notification, ...]] | PhonesStatus] = deque()
        self._accepts_messages = False
        self._update_timer = DeadlineTimer(self, state.clock, self.update)
        self._preparation_timer = DeadlineTimer(self, state.clock, self._prepare_one)
        self._painted_race: str | None = None  # The id of the last race whose gorilla was painted.
        # The window size, the theme and the table's rules that screens were last prepared for.
        self._prepared_for: object = None
        # What is left to prepare: the names of screens, and functions that each make some pictures.
        self._unprepared: list[str | Callable[[], object]] = []
        self._warned_at: dict[str, float] = {}
        self._last_click: tuple[Offset, float, object] = Offset(), -inf, None
        self._main_screen = self.installed("Home")  # The screen that the current scene calls for.
        # The theme is set before anything is styled, and with `set_reactive`. Assigning to `theme`
        # would make Textual parse the stylesheet twice.
        self.register_theme(theme := theme_of(self._palette))
        self.set_reactive(GorillaApp.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def tell(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        """Queue a new scene. This may be called from any thread at any time, and never blocks."""
        self._receive((scene, notifications))

    def tell_of_phones(self, phones_status: PhonesStatus) -> None:
        self._receive(phones_status)

    def _receive(self, item: tuple[Scene, tuple[Notification, ...]] | PhonesStatus) -> None:
        self._inbox.append(item)
        if self._accepts_messages:
            self.post_message(InboxFilled())

    def installed(self, name: str) -> GameScreen:
        """Return the screen with this name. It is created at its first use, and then kept."""
        if not self.is_screen_installed(name):
            self.install_screen(screen_class(name)(self.state), name)
        return self.get_screen(name, GameScreen)

    def get_default_screen(self) -> GameScreen:
        return self.installed("Home")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(PALETTES[self.theme])

    def report_crash(self, error: BaseException | None) -> None:
        self.state.failure = explain(Problem(ProblemKind.CRASHED, crash_report(error)))

    # Receiving scenes and input

    async def on_mount(self) -> None:
        if self.state.needs_name:
            await self.installed("Home").open("FirstLaunchPrompt", "newcomer")
        else:
            self.state.go_to_first_table()
        self._accepts_messages = True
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
        if self._accepts_messages:
            self.call_next(self.update)

    async def on_event(self, event: events.Event) -> None:
        """See every key and click before Textual dispatches it.

        The time of the press is recorded here, because a Textual action is not given its event.
        """
        if isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded:
            took_seat_back = self.state.press(event.time) and not self._always_acts(event)
            stray = isinstance(event, events.MouseDown) and self._is_stray_click(event)
            if took_seat_back or stray or self.return_code is not None:
                return
            # Focus is lost when the mouse is dragged out of the window, or when a list empties.
            if self.focused is None:
                self.screen.focus_next()
            if isinstance(event, events.Key) and event.character:
                self._normalise_key(event, event.character)
            if isinstance(event, events.Key) and isinstance(self.screen, GameScreen):
                self.screen.notice_key(event)
        await super().on_event(event)

    def _always_acts(self, event: events.Event) -> bool:
        """Whether this is a key that acts even as it takes the seat back from a stand-in."""
        if not isinstance(event, events.Key):
            return False
        answers = isinstance(self.screen, GameScreen) and self.screen.key_answers_claim(event.key)
        return answers or event.key in (*INTERRUPT_KEYS, REPAINT_KEY)

    def _normalise_key(self, event: events.Key, character: str) -> None:
        """Name a key event after the Latin key that was pressed, so bindings work on any layout.

        The event's `character` is left alone, so a text field still gets what was typed.
        """
        if event.key.startswith("alt+"):
            return
        if name := key_for(character):
            event.key = name
            event.character = " " if name == "space" else character
        elif is_non_latin_letter(character) and not (
            self.focused and self.focused.check_consume_key(event.key, character)
        ):
            warning = _("Letter keys need a Latin keyboard layout, such as English.")
            self.state.warnings.append(warning)
            self.call_next(self.update)

    def on_mouse_scroll_up(self) -> None:
        self.simulate_key("scroll_up")

    def on_mouse_scroll_down(self) -> None:
        self.simulate_key("scroll_down")

    def _is_stray_click(self, click: events.MouseDown) -> bool:
        """Whether `click` is the second half of a double click whose first half changed the screen.

        The player did not aim that click at whatever is now under the mouse.
        """
        if self.state.table.gorilla or not isinstance(screen := self.screen, GameScreen):
            click_context = None
        else:
            click_context = screen.click_context()
        position, time, before = self._last_click
        self._last_click = click.screen_offset, click.time, click_context
        double = position == click.screen_offset and click.time - time < DOUBLE_PRESS
        return double and click_context not in (before, None)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if handled := await super().run_action(action, default_namespace, namespaces):
            # The screens are updated before the next key, which may be meant for a new screen.
            self.call_next(self.update)
        return handled

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "slap" or self.state.table.playing

    def action_slap(self) -> None:
        self.state.player.slap(self.state.pressed_at)

    def action_repaint(self) -> None:
        """Write every cell again, over whatever another program has printed in the window."""
        self.screen.refresh()

    async def action_interrupt(self) -> None:
        """Quit at once, unless leaving needs a confirmation. In that case, ask for it."""
        if (leave := self._main_screen.control_set.find("leave")) and leave.opens:
            await self._main_screen.use(leave)
        else:
            self.exit()

    # Updating the screens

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
        self._time_the_gorilla()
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
        """Push and pop screens until the stack is what the state calls for.

        From the bottom, the stack holds Home, the scene's screen, and whatever the player has
        opened. If the window is too small, a message covers all of those except the confirmation
        for leaving. A gorilla covers everything.
        """
        name, changes_at = screen_for(self.state)
        self._update_timer.set(changes_at)
        main = self.installed(name)
        stack = [screen for screen in self.screen_stack[1:] if isinstance(screen, GameScreen)]
        opened = [each for each in stack if each is not self._main_screen and not each.IS_OVERLAY]
        if not self.state.table.gorilla:
            opened = [screen for screen in opened if screen.can_still_open()]
        if main_changed := main is not self._main_screen:
            self._main_screen, opened = main, [screen for screen in opened if screen.stays_open()]
        wanted = opened if name == "Home" else [main, *opened]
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
        if main_changed:
            main.enter()
        if self.state.must_choose_a_player and self.screen is self.installed("Home"):
            await main.open("FirstLaunchPrompt", "newcomer")
        if self.state.player.age_question and self.screen is main:
            await main.open("Age")
        inviting = self.state.inviting and takes_phones(self.state.table.scene)
        if inviting and self.screen is main and self.installed("AddPhone").stays_open():
            await main.open("AddPhone")

    def _show_warnings(self) -> None:
        now, shown = self.state.clock(), self._warned_at
        while self.state.warnings:
            if now - shown.get(text := self.state.warnings.pop(0), -inf) >= WARNING_SECONDS:
                shown[text] = now
                message = printable(text)
                self.notify(message, severity="warning", timeout=WARNING_SECONDS, markup=False)

    def _time_the_gorilla(self) -> None:
        """When a new gorilla appears, arrange to learn when the terminal shows it.

        The player's reaction time is measured from then.
        """
        table = self.state.table
        if table.gorilla and (race := table.gorilla.race) != self._painted_race:
            self._painted_race = race
            self.when_painted(self.installed("Race"), partial(self._gorilla_shown, race))
        elif not table.scene.gorilla:
            self._painted_race = None

    def _gorilla_shown(self, race: str, at: float) -> None:
        self.state.player.saw_gorilla(race, at)
        if self.state.audio.roar(self.state.table):
            self.bell()

    def _prepare_later(self) -> None:
        table = self.state.table.scene.table
        conditions = self.size, self.theme, table and table.options.rules
        if conditions != self._prepared_for and not self.state.table.gorilla:
            self._prepared_for = conditions
            self._unprepared = [*(READY_AT_A_TABLE if table else READY_AT_HOME)]
            timer, clock = self._preparation_timer, self.state.clock
            self.call_after_refresh(lambda: timer.set(clock() + PREPARATION_GAP))

    async def _prepare_one(self) -> None:
        """Prepare one screen or one card's pictures, and schedule the next step.

        These are slow to make, so they are made in advance, in steps too short to delay a key.
        """
        if self.state.table.gorilla or not (self.is_running and self._unprepared):
            self._prepared_for = None
            return
        if isinstance(step := self._unprepared.pop(0), str):
            await self.prepare(screen := self.installed(step))
            self._unprepared += screen.prepare_pictures()
        else:
            step()
        next_step_at = self.state.clock() + PREPARATION_GAP if self._unprepared else inf
        self._preparation_timer.set(next_step_at)
