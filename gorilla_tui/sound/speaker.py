"""Plays sounds through a process of its own.

A sound system may be slow, print its complaints or crash. There, none of that reaches the game.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from gorilla_tui.sound import Sound

STALE = 1.0  # seconds after which a sound that waited for the device is dropped

_Request = tuple[Sound, float, float] | None  # with its gain and its time; None is the end


class Speaker:
    """No call blocks. With no device it does nothing, and says nothing."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[_Request] | None = None
        self._heard: object = None  # the queue whose process has a device

    @property
    def works(self) -> bool:
        return self._requests is not None and self._heard is self._requests

    def keep_open(self, on: bool) -> None:
        """An open device is quick to sound, but can keep a laptop from sleeping."""
        if on and self._requests is None:
            self._requests = SimpleQueue()
            threading.Thread(target=self._run, args=(self._requests,), daemon=True).start()
        elif not on and self._requests is not None:
            self._requests.put(None)
            self._requests = None

    def play(self, sound: Sound, volume: int) -> None:
        """`volume` is out of 100, and the ear hears it as the square root of the gain."""
        if self._requests is not None:
            self._requests.put((sound, (volume / 100) ** 2, time.monotonic()))

    def _run(self, requests: SimpleQueue[_Request]) -> None:
        with suppress(OSError), _mixer() as mixer:
            assert mixer.stdin and mixer.stdout
            if mixer.stdout.readline():
                self._heard = requests
                for sound, gain, at in iter(requests.get, None):
                    if time.monotonic() - at < STALE:
                        mixer.stdin.write(f"{sound} {gain}\n".encode())
                return
        self._heard = None
        while requests.get():
            pass


def _mixer() -> "subprocess.Popen[bytes]":
    """It ends with its input, and so with us. -P keeps the current folder off its path."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "gorilla_tui.sound.mixer"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
