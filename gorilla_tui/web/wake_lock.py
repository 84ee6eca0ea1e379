"""Keeps a laptop awake while phones use it. Nobody may touch it, and sleep would cut them off."""

import logging
import threading

from wakepy import keep

# wakepy's log is silenced, since it would be printed over the game.
logging.getLogger("wakepy").addHandler(logging.NullHandler())


class WakeLock:
    """Stops the laptop from going to sleep, for as long as the lock is held."""

    def __init__(self) -> None:
        self._released: threading.Event | None = None

    def hold(self, on: bool) -> None:
        if on and self._released is None:
            self._released = threading.Event()
            threading.Thread(target=_keep_awake, args=(self._released,), daemon=True).start()
        elif self._released and not on:
            self._released.set()
            self._released = None

    def close(self) -> None:
        self.hold(False)


def _keep_awake(released: threading.Event) -> None:
    """Ask the system to stay awake until `released` is set.

    This runs on its own thread, because asking the desktop is slow, and because Windows ties the
    request to the thread that made it.
    """
    with keep.presenting(on_fail="pass"):
        released.wait()
