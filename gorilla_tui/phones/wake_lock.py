"""Nobody touches a laptop that carries phones, so it would doze off with their seats."""

import logging
import threading

from wakepy import keep

logging.getLogger("wakepy").addHandler(logging.NullHandler())  # it would print over the game


class WakeLock:
    def __init__(self) -> None:
        self._released: threading.Event | None = None

    def hold(self, on: bool) -> None:
        if on and self._released is None:
            self._released = threading.Event()
            threading.Thread(target=_keep_awake, args=(self._released,), daemon=True).start()
        elif self._released and not on:
            self._released.set()
            self._released = None


def _keep_awake(released: threading.Event) -> None:
    """On a thread of its own: asking the desktop is slow, and Windows ties the wish to a thread."""
    with keep.presenting(on_fail="pass"):
        released.wait()
