"""Keeps a laptop awake while it has phones. Nobody touches it, and its sleep would drop them."""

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

    def close(self) -> None:
        self.hold(False)


def _keep_awake(released: threading.Event) -> None:
    """It has a thread, since asking the desktop is slow and Windows ties the request to one."""
    with keep.presenting(on_fail="pass"):
        released.wait()
