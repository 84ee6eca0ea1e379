"""All that touches Textual's drivers or private members. Its tests fail if those change.

Textual can't say when a frame was shown or mount a screen ahead of need, and its driver fails on a
lost terminal, a signal or a bad byte.
"""

import errno
import os
import select
import signal
import sys
import time
from codecs import getincrementaldecoder
from collections.abc import Callable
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
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

from gorilla_tui.text.terminal_output import for_terminal
from net.race.timing import MAX_CORRECTION

WHERE_IS_THE_CURSOR = "\x1b[6n"
FAREWELL = 1.0  # seconds that a stalled terminal may hold up a stop

# A change that follows a frame would wait up to two sixtieths of a second. We pace our own frames.
vars(textual.screen)["UPDATE_PERIOD"] = 0.001


def rows_of(screen: Screen[Any]) -> list[Strip]:
    """What a screen shows, or would show if it were on top."""
    return screen._compositor.render_strips()


class _Repaint(CompositorUpdate):
    def __init__(self, update: CompositorUpdate, before: str, after: str) -> None:
        self._update, self._before, self._after = update, before, after

    def render_segments(self, console: Console) -> str:
        return self._before + for_terminal(self._update.render_segments(console)) + self._after


class TerminalApp(App[None]):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self.interrupted = False  # by a signal to stop, or the loss of the terminal
        self._clock = clock
        self._stamping: tuple[Screen[Any], Callable[[float], object]] | None = None
        self._awaited: tuple[Callable[[float], object], Timer] | None = None
        self._answers: bool | None = None  # whether the terminal does; the first frame asks

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return ConsoleDriver
        else:  # noqa: RET505  # mypy checks one branch a platform
            return PosixDriver

    def report_crash(self, error: BaseException | None) -> None:
        """Called in place of Textual's own report, which prints every local variable."""

    def _handle_exception(self, error: Exception) -> None:
        # Once it is told to exit Textual mounts no more widgets, which trips up work under way.
        if not (isinstance(error, NoMatches) and self.return_code is not None):
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        self.report_crash(self._exception)
        super().panic()

    async def prepare(self, screen: Screen[Any]) -> None:
        """Mount an installed screen and lay it out, which Textual leaves until it is shown."""
        await self._get_screen(screen)[1]
        if screen.outer_size != self.size:
            screen._refresh_layout(self.size)

    def when_painted(self, screen: Screen[Any], then: Callable[[float], object]) -> None:
        """Paint all of `screen` again, and pass on the time at which the terminal showed it.

        We ask the terminal a question with the frame. Its answer comes back by the same path as
        a key, so the time between the two holds neither a slow terminal nor an SSH hop.
        """
        self._stamping = screen, then
        screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._batch_count or not isinstance(renderable, CompositorUpdate):
            return super()._display(screen, renderable)
        then = self._stamping[1] if self._stamping and self._stamping[0] is screen else None
        question = WHERE_IS_THE_CURSOR if then or self._answers is None else ""
        self._answers = bool(self._answers)
        # A terminal shows the top of a frame first, unless it holds the whole frame back.
        ends = ("", question) if self._sync_available else (question, "")
        super()._display(screen, _Repaint(renderable, *ends))
        if then:
            self._stamping, written = None, self._clock()
            if self._answers:
                self._awaited = then, self.set_timer(MAX_CORRECTION, lambda: self._stamp(written))
                self._answers = False  # until it has answered this one too
            else:
                then(written)
        return None

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        self._answers = True
        self._stamp(event.time)

    def _stamp(self, at: float) -> None:
        if self._awaited:
            (then, timer), self._awaited = self._awaited, None
            timer.stop()
            then(at)


# In this protocol an input method's text is one long sequence, which Textual gives up on.
vars(textual.constants)["DISABLE_KITTY_KEY"] = True

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    _KITTY_ON_AND_OFF = ("\x1b[>1u", "\x1b[<u")  # this driver ignores the setting above

    class _KeyReader(win32.EventMonitor):
        def run(self) -> None:
            """Textual's gives up at the first bad input, and no key would work again."""
            super().run()
            while not self.exit_event.wait(0.01):
                super().run()

    vars(win32)["EventMonitor"] = _KeyReader

    class ConsoleDriver(WindowsDriver):
        """Outlives bad input, and restores the console after Ctrl+Break."""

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
        """Outlives bad input, signals and the terminal itself. It writes with no thread."""

        def __init__(self, app: TerminalApp, **options: Any) -> None:
            super().__init__(app, **options)
            assert sys.__stdin__ and sys.__stdout__
            self._owner, self._keys, self._screen = app, sys.__stdin__, sys.__stdout__
            self._started = False
            self._give_up_at = inf
            # Python's own KeyboardInterrupt would land anywhere, and skip the clean-up.
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, self._stop)

        def _stop(self, *_: object) -> None:
            """From any thread, or a signal's handler."""
            if not self._owner.interrupted:
                self._owner.interrupted, self._give_up_at = True, time.monotonic() + FAREWELL
                self._soon(self._owner.exit)

        def _soon(self, then: Callable[[], object]) -> None:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._owner.call_later, then)

        def write(self, data: str) -> None:
            left, out = data.encode(self._screen.encoding, "replace"), self._screen.fileno()
            while left and self._started and time.monotonic() < self._give_up_at:
                try:
                    if select.select([], [out], [], 0.1)[1]:
                        left = left[_write_what_fits(out, left) :]
                except OSError:
                    self._stop()
                    return

        def run_input_thread(self) -> None:
            decode = getincrementaldecoder(self._keys.encoding)("replace").decode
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
                except Exception:  # a sequence with impossible numbers in it
                    parser, messages = XTermParser(), []
                for message in messages:
                    self.process_message(message)
            return None

        def _run_input_thread(self) -> None:
            try:
                self.run_input_thread()
            except Exception as error:
                self._soon(partial(self._owner._handle_exception, error))

        def start_application_mode(self) -> None:
            try:  # in the background, this stops us until we are brought forward
                termios.tcsetattr(self.fileno, termios.TCSANOW, termios.tcgetattr(self.fileno))
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    self._stop()
            else:
                self._started = True
                super().start_application_mode()  # type: ignore[no-untyped-call]

        def stop_application_mode(self) -> None:
            if self._started:
                # Someone else may have the terminal by now, and that must not stop us halfway.
                before = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
                super().stop_application_mode()
                super().close()
                signal.signal(signal.SIGTTOU, before)
                self._started = False

        def disable_input(self) -> None:
            if self._started:
                super().disable_input()

        def close(self) -> None:
            """Stopping has done it."""

        def _sigtstp_application(self, *_: object) -> None:
            self._soon(self._suspend)

        def _sigcont_application(self, *_: object) -> None:
            self._soon(self._resume)

        def _suspend(self) -> None:
            self.stop_application_mode()
            os.kill(os.getpid(), signal.SIGSTOP)

        def _resume(self) -> None:
            # After SIGSTOP the modes are still ours, and must not be taken for the user's.
            if not self._owner.interrupted:
                self.stop_application_mode()
                self.start_application_mode()
                self._owner.screen.refresh()

    def _write_what_fits(out: int, data: bytes) -> int:
        """The shell shares this file, so it may be non-blocking only for an instant."""
        os.set_blocking(out, False)
        try:
            return os.write(out, data)
        except BlockingIOError:
            return 0
        finally:
            os.set_blocking(out, True)
