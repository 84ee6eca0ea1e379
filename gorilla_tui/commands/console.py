"""Runs clean-up code when the console window is closed on Windows.

Windows sends no signal then. It calls a registered handler, and then ends the process.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CTRL_C_EVENT = 0  # Python already turns this console event into a KeyboardInterrupt.

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    # Handlers are kept for ever, because Windows may still be running a handler after its removal.
    _handlers: list[object] = []

    @contextmanager
    def on_close(clean_up: Callable[[], object]) -> Iterator[None]:
        """Within this context, call `clean_up` if the console closes or Ctrl+Break is pressed.

        Windows calls `clean_up` on a new thread, and allows it 5 seconds when the console closes.
        """

        def handle(event: int) -> bool:
            if event != _CTRL_C_EVENT:
                clean_up()
            return False  # Windows then calls the next handler. The last ends the process.

        _handlers.append(handler := _Handler(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def on_close(clean_up: Callable[[], object]) -> Iterator[None]:
        """Do nothing. On other systems, closing the terminal sends SIGHUP, which is handled."""
        yield
