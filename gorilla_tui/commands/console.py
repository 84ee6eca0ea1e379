"""Windows sends no signal when a console closes. It calls a handler, then ends the process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CTRL_C = 0  # Python makes a KeyboardInterrupt of this one

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    _handlers: list[object] = []  # for good: Windows may still be inside one that we have removed

    @contextmanager
    def on_close(last_words: Callable[[], object]) -> Iterator[None]:
        """Also on Ctrl+Break. `last_words` runs on a thread of its own, and has 5 s."""

        def handle(event: int) -> bool:
            if event != _CTRL_C:
                last_words()
            return False  # on to the next handler, the last of which ends the process

        _handlers.append(handler := _Handler(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def on_close(last_words: Callable[[], object]) -> Iterator[None]:
        """Elsewhere, closing the terminal sends SIGHUP."""
        yield
