"""Which screens are showing, and which of them gets each key and click."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from textual.geometry import Region
from textual.timer import Timer

from gorilla_tui.screens.race import Race
from gorilla_tui.screens.route import screen_for
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table_menus import Leaving
from gorilla_tui.screens.too_small import TooSmall
from gorilla_tui.state.table_state import TableState
from gorilla_tui.widgets.canvas import MIN_HEIGHT, MIN_WIDTH, Canvas
from gorilla_tui.widgets.glyphs import wrapped
from gorilla_tui.widgets.keys import DOUBLE_PRESS
from gorilla_tui.widgets.palette import chosen_palette
from gorilla_tui.widgets.reveal import reveal
from gorilla_tui.widgets.stage import Stage
from net.api.intents import Painted, SlapKey

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp

WARNING = 8.0  # seconds on the screen


class Director:
    """The scene decides the bottom screen, the player opens others over it, and a gorilla
    covers them all.
    """

    def __init__(self, app: "GorillaApp") -> None:
        self._app = app
        self.stage = Stage(self)
        self.pressed_at = 0.0  # the stamp of the key or click that is being handled
        self._click: tuple[tuple[int, int], float, list[type[Screen]]] = ((0, 0), -inf, [])
        self._base: Screen | None = None
        self._opened: list[Screen] = []
        self._warnings: list[str] = []
        self._warning_until = inf
        self._painted: str | None = None
        self._timer: Timer | None = None
        self._timer_at = inf

    @property
    def sitting(self) -> TableState:
        """The practice round's, while there is one."""
        return self._opened[-1].sitting if self._opened else self._app.sitting

    @property
    def showing(self) -> list[Screen]:
        """From the bottom up. Only the last takes keys."""
        if self.sitting.gorilla:
            return [Race(self._app)]
        screens = [*filter(None, [self._base]), *self._opened]
        last = max((n for n, screen in enumerate(screens) if not screen.floats), default=0)
        width, height = self.stage.outer_size
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            return [TooSmall(self._app), *(s for s in screens if isinstance(s, Leaving))]
        return screens[last:]

    def open(self, screen: Screen) -> None:
        self._opened.append(screen)

    def close(self, screen: Screen) -> None:
        if screen in self._opened:
            self._opened.remove(screen)

    def warn(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.append(text)

    def slap(self) -> None:
        self.sitting.do(SlapKey(self.pressed_at))

    def press(self, key: str, character: str | None, at: float) -> None:
        self.pressed_at = at
        if key == "space" and self.sitting.playing:
            self.slap()
        elif key == "ctrl+c":
            self._interrupt()
        elif showing := self.showing:
            showing[-1].press(key, character)
        self.repaint()

    def click(self, x: int, y: int, at: float) -> None:
        self.pressed_at = at
        screens = [type(screen) for screen in self.showing]
        place, time, earlier = self._click
        self._click = ((x, y), at, screens)
        # The second half of a double click was not meant for the screen that the first opened.
        stray = place == (x, y) and at - time < DOUBLE_PRESS and screens not in (earlier, [Race])
        if not stray and self.stage.canvas and (command := self.stage.canvas.command_at(x, y)):
            command()
            self.repaint()

    def paste(self, text: str) -> None:
        if showing := self.showing:
            showing[-1].take_text(text)
            self.repaint()

    def repaint(self) -> None:
        app = self._app
        if not self.stage.is_attached or not self.stage.outer_size.area:
            return
        palette = chosen_palette(app.player.settings.values, app.console.color_system, app.no_color)
        canvas = Canvas(*self.stage.outer_size, palette, app.clock())
        self._route(canvas)
        for screen in self._opened[-1:]:
            screen.advance(canvas)
        for screen in self.showing:
            canvas.spots.clear()
            screen.draw(canvas)
        gorilla = self.sitting.gorilla
        if not gorilla:
            self._draw_warning(canvas)
        self.stage.show(canvas)
        if gorilla and gorilla.race != self._painted:
            self.stage.wait_until_written()
            self._painted = gorilla.race
            self.sitting.do(Painted(gorilla.race, app.clock()))
        elif self.sitting.scene.table and not self.sitting.scene.gorilla:
            self._painted = None
            self._rehearse(canvas)
        self._wake_at(canvas.changes_at)

    def _route(self, canvas: Canvas) -> None:
        wanted = screen_for(self._app, canvas)
        if type(self._base) is not wanted:
            if self._base is not None:
                self._opened = [screen for screen in self._opened if screen.stays]
            self._base = wanted(self._app)

    def _rehearse(self, canvas: Canvas) -> None:
        """Have the gorilla ready, down to its escape codes. All of this is cached."""
        ready = reveal(canvas.width, canvas.height, canvas.palette)
        for y in range(ready.height):
            ready.strip(y).render(self._app.console)

    def _interrupt(self) -> None:
        if not self._app.sitting.playing:
            self._app.exit()
        elif not any(isinstance(screen, Leaving) for screen in self._opened):
            self.open(Leaving(self._app))

    def _draw_warning(self, canvas: Canvas) -> None:
        if self._warnings and not canvas.before(self._warning_until):
            self._dismiss_warning()
        if self._warnings:
            self._warning_until = min(self._warning_until, canvas.now + WARNING)
            canvas.before(self._warning_until)
            lines = len(wrapped(self._warnings[0], canvas.width - 6))
            box = Region(0, 0, canvas.width, lines)
            canvas.fill(box, canvas.palette.alarm)
            canvas.paragraph(box.shrink((0, 3, 0, 3)), self._warnings[0], canvas.palette.alarm)
            canvas.right(box.right - 1, 0, "×", canvas.palette.alarm)
            canvas.spot(box, self._dismiss_warning)

    def _dismiss_warning(self) -> None:
        del self._warnings[:1]
        self._warning_until = inf

    def _wake_at(self, time: float) -> None:
        """One timer, and only while something on the screen is due to change."""
        if time == self._timer_at:
            return
        if self._timer:
            self._timer.stop()
        self._timer, self._timer_at = None, time
        if time < inf:
            delay = max(time - self._app.clock(), 0.001)
            self._timer = self.stage.set_timer(delay, partial(self._wake, time))

    def _wake(self, time: float) -> None:
        if time == self._timer_at:
            self._timer_at = inf
            self.repaint()
