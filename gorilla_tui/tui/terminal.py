"""All the code that touches Textual's drivers or private members.

Textual cannot repaint at once, report when a repaint reached the terminal, or mount a screen in
advance. Its drivers also fail on a lost terminal, a signal or an invalid byte of input. This module
fills those gaps, and its tests fail if Textual changes the members that it relies on.
"""

import errno
import os
import select
import signal
import sys
import time
from codecs import getincrementaldecoder
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import Any

import textual.constants
import textual.screen
from rich.console import Console, RenderableType
from textual import events
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.query import NoMatches
from textual.driver import Driver
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from gorilla_tui.text.terminal_output import for_terminal
from net.race.timing import MAX_CORRECTION

WHERE_IS_THE_CURSOR = "\x1b[6n"  # A terminal replies to this escape sequence with the position.
# Once the app is stopping, it waits at most this many seconds for a stalled terminal.
EXIT_WRITE_TIMEOUT = 1.0

# Textual limits a screen to 60 repaints a second, so a change just after a repaint could wait for
# two sixtieths of a second. The app paces its own animations, and so lifts that limit.
vars(textual.screen)["UPDATE_PERIOD"] = 0.001


def rows_of(screen: Screen[Any]) -> list[Strip]:
    """Return the rows that a screen shows, or would show if it were on top."""
    return screen._compositor.render_strips()


class _AdjustedRepaint(CompositorUpdate):
    """One of Textual's repaints, adjusted by `for_terminal`, with extra output before and after."""

    def __init__(self, update: CompositorUpdate, before: str, after: str) -> None:
        self._update, self._before, self._after = update, before, after

    def render_segments(self, console: Console) -> str:
        return self._before + for_terminal(self._update.render_segments(console)) + self._after


class TerminalApp(App[None]):
    """A Textual app with sturdier drivers, which can measure when the terminal shows a screen."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self.interrupted = False  # Whether a signal, or the loss of the terminal, stopped the app.
        self._clock = clock
        # The screen whose next repaint is to be timed, and the callback that gets the time.
        self._paint_to_time: tuple[Screen[Any], Callable[[float], object]] | None = None
        # The callback that is waiting for the terminal's reply, and the timer that ends the wait.
        self._awaited_reply: tuple[Callable[[float], object], Timer] | None = None
        # Whether the terminal has replied to the latest query for the cursor's position. This is
        # None until the first repaint, which sends a query to find out.
        self._terminal_replies: bool | None = None
        self._last_painted: Screen[Any] | None = None

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return ConsoleDriver
        else:  # noqa: RET505  # With `else`, mypy skips the branch for the other platform.
            return PosixDriver

    def report_crash(self, error: BaseException | None) -> None:
        """Report a crash. This replaces Textual's report, which prints every local variable."""

    def _handle_exception(self, error: Exception) -> None:
        # Once the app is exiting, Textual mounts no more widgets, so code that is still running may
        # fail to find a widget. That is not a crash.
        if not (isinstance(error, NoMatches) and self.return_code is not None):
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        self.report_crash(self._exception)
        super().panic()

    async def prepare(self, screen: Screen[Any]) -> None:
        """Mount an installed screen and lay it out now. Textual would wait until it is shown."""
        await self._get_screen(screen)[1]
        if screen.outer_size != self.size:
            screen._refresh_layout(self.size)

    def can_repaint_at_once(self, screen: Screen[Any]) -> bool:
        """Whether the terminal shows `screen`, and no repaint of the whole of it is on its way."""
        if screen is not self._last_painted or screen is not self.screen or self._batch_count:
            return False
        widgets = screen._compositor.visible_widgets
        return not any(each._layout_required or each._repaint_required for each in widgets)

    def repaint_at_once(
        self, screen: Screen[Any], parts: Mapping[Widget, Sequence[Region]]
    ) -> None:
        """Repaint these parts of the screen's widgets. Ask `can_repaint_at_once` first.

        `Widget.refresh` takes three messages and a timer to do the same.
        """
        if changed := {widget for widget, regions in parts.items() if regions}:
            for widget in changed:
                widget._set_dirty(*parts[widget])
            screen._compositor.update_widgets(changed)
            self._display(screen, screen._compositor.render_update())

    def when_painted(self, screen: Screen[Any], callback: Callable[[float], object]) -> None:
        """Repaint all of `screen`, and give `callback` the time when the terminal showed it.

        A query for the cursor's position is sent with the repaint. The terminal's reply comes back
        by the same path as a key press. So the time from the reply to a key leaves out the delay of
        a slow terminal or an SSH connection. If the terminal does not reply, the time at which the
        repaint was written is used.
        """
        self._paint_to_time = screen, callback
        screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._batch_count or not isinstance(renderable, CompositorUpdate):
            return super()._display(screen, renderable)
        timed, self._last_painted = self._paint_to_time, screen
        callback = timed[1] if timed and timed[0] is screen else None
        query = WHERE_IS_THE_CURSOR if callback or self._terminal_replies is None else ""
        self._terminal_replies = bool(self._terminal_replies)
        # With synchronised output, a terminal shows nothing until it has the whole repaint, so the
        # query goes last. Otherwise the terminal shows the top rows at once, so the query goes
        # first.
        ends = ("", query) if self._sync_available else (query, "")
        super()._display(screen, _AdjustedRepaint(renderable, *ends))
        if callback:
            self._paint_to_time, written = None, self._clock()
            if self._terminal_replies:
                timer = self.set_timer(MAX_CORRECTION, lambda: self._report_paint_time(written))
                self._awaited_reply = callback, timer
                self._terminal_replies = False  # The reply to this query sets the flag again.
            else:
                callback(written)
        return None

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        self._terminal_replies = True
        self._report_paint_time(event.time)

    def _report_paint_time(self, at: float) -> None:
        if self._awaited_reply:
            (callback, timer), self._awaited_reply = self._awaited_reply, None
            timer.stop()
            callback(at)


# The Kitty keyboard protocol is turned off. In that protocol, the text from an input method arrives
# as one long escape sequence, which Textual fails to parse.
vars(textual.constants)["DISABLE_KITTY_KEY"] = True

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    # Textual's Windows driver ignores DISABLE_KITTY_KEY, so these sequences are filtered out.
    _KITTY_ON_AND_OFF = ("\x1b[>1u", "\x1b[<u")

    class _RestartingEventMonitor(win32.EventMonitor):
        """Textual's thread that reads the Windows console, restarted whenever it fails."""

        def run(self) -> None:
            """Keep reading. Textual's own `run` returns for good at the first invalid input."""
            super().run()
            while not self.exit_event.wait(0.01):
                super().run()

    vars(win32)["EventMonitor"] = _RestartingEventMonitor

    class ConsoleDriver(WindowsDriver):
        """The Textual driver for Windows.

        Unlike Textual's own, it survives invalid input, and restores the console after Ctrl+Break.
        """

        def __init__(self, app: TerminalApp, **options: Any) -> None:
            super().__init__(app, **options)
            self._owner = app
            for number in (signal.SIGINT, signal.SIGBREAK):
                signal.signal(number, self._stop)

        def _stop(self, *_: object) -> None:
            if not (self._owner.interrupted or self._loop.is_closed()):
                self._owner.interrupted = True
                self._loop.call_soon_threadsafe(self._owner.call_later, self._owner.exit)

        def write(self, data: str) -> None:
            if data not in _KITTY_ON_AND_OFF:
                super().write(data)

else:
    import termios

    from textual.drivers.linux_driver import LinuxDriver

    class PosixDriver(LinuxDriver):
        """The Textual driver for Linux and macOS.

        Unlike Textual's own, it survives invalid input, and exits cleanly on a signal or when the
        terminal is lost. It writes to the terminal directly, with no writer thread.
        """

        def __init__(self, app: TerminalApp, **options: Any) -> None:
            super().__init__(app, **options)
            assert sys.__stdin__ and sys.__stdout__
            self._owner, self._stdin, self._stdout = app, sys.__stdin__, sys.__stdout__
            self._started = False
            self._give_up_at = inf
            # These signals ask the app to exit. A KeyboardInterrupt could be raised at any line,
            # and so skip restoring the terminal.
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, self._stop)

        def _stop(self, *_: object) -> None:
            """Ask the app to exit. This may be called from any thread, or from a signal handler."""
            if not self._owner.interrupted:
                self._owner.interrupted = True
                self._give_up_at = time.monotonic() + EXIT_WRITE_TIMEOUT
                self._call_on_app(self._owner.exit)

        def _call_on_app(self, callback: Callable[[], object]) -> None:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._owner.call_later, callback)

        def write(self, data: str) -> None:
            left, out = data.encode(self._stdout.encoding, "replace"), self._stdout.fileno()
            while left and self._started and time.monotonic() < self._give_up_at:
                try:
                    if select.select([], [out], [], 0.1)[1]:
                        left = left[_write_what_fits(out, left) :]
                except OSError:
                    self._stop()
                    return

        def run_input_thread(self) -> None:
            decode = getincrementaldecoder(self._stdin.encoding)("replace").decode
            parser = XTermParser()
            while not self.exit_event.is_set():
                data = b""
                try:
                    if select.select([self.fileno], [], [], 0.1)[0]:
                        data = os.read(self.fileno, 4096)
                        if not data:
                            return self._stop()
                except BlockingIOError:
                    continue
                except OSError:
                    return self._stop()
                try:
                    text = decode(data)
                    messages = [*(parser.feed(text) if text else ()), *parser.tick()]
                # Textual's parser raises on an escape sequence that holds impossible numbers.
                except Exception:
                    parser, messages = XTermParser(), []
                for message in messages:
                    self.process_message(message)
            return None

        def _run_input_thread(self) -> None:
            try:
                self.run_input_thread()
            except Exception as error:
                self._call_on_app(partial(self._owner._handle_exception, error))

        def start_application_mode(self) -> None:
            # If the app is a background job, setting the terminal's modes suspends the app until it
            # is brought to the foreground.
            try:
                termios.tcsetattr(self.fileno, termios.TCSANOW, termios.tcgetattr(self.fileno))
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    self._stop()
            else:
                self._started = True
                super().start_application_mode()  # type: ignore[no-untyped-call]

        def stop_application_mode(self) -> None:
            if self._started:
                # Another program may own the terminal by now. SIGTTOU would then suspend the app
                # halfway through restoring the terminal.
                before = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
                super().stop_application_mode()
                super().close()
                signal.signal(signal.SIGTTOU, before)
                self._started = False

        def disable_input(self) -> None:
            if self._started:
                super().disable_input()

        def close(self) -> None:
            """Do nothing, because `stop_application_mode` has already closed the driver."""

        def _sigtstp_application(self, *_: object) -> None:
            self._call_on_app(self._suspend)

        def _sigcont_application(self, *_: object) -> None:
            self._call_on_app(self._resume)

        def _suspend(self) -> None:
            self.stop_application_mode()
            os.kill(os.getpid(), signal.SIGSTOP)

        def _resume(self) -> None:
            # After an outside SIGSTOP, the terminal still has the app's modes. They are undone
            # first, or starting again would save them as the user's modes.
            if not self._owner.interrupted:
                self.stop_application_mode()
                self.start_application_mode()
                self._owner.screen.refresh()

    def _write_what_fits(out: int, data: bytes) -> int:
        """Write as much of `data` as the terminal takes without blocking. Returns how many bytes.

        The shell uses the same open file, so the file is made non-blocking only for this write.
        """
        os.set_blocking(out, False)
        try:
            return os.write(out, data)
        except BlockingIOError:
            return 0
        finally:
            os.set_blocking(out, True)
