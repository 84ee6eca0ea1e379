"""Plays sounds through a process of its own.

A sound system may be slow, print its complaints or crash. There, none of that reaches the game.
"""

import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from gorilla_tui.sound import REST, WAKE, Sound
from gorilla_tui.subprocesses import MIXER, start_module

STALE = 1.0  # seconds after which a sound that waited for the device is dropped
LULL = 5.0  # seconds with nothing new, after which the device rests
RETRY = 2.0  # seconds between two tries at a device that has gone
_Request = tuple[str, float] | None  # a line for the mixer, and its time; None is the end


class Speaker:
    """No call blocks. With no device it does nothing, and says nothing."""

    def __init__(self, may_rest: bool = True) -> None:
        """A device that rests spares the battery, but its next sound may come a little late."""
        self._may_rest = may_rest
        self._requests: SimpleQueue[_Request] | None = None
        self._heard: object = None  # the queue whose process has a device

    @property
    def works(self) -> bool:
        return self._requests is not None and self._heard is self._requests

    def keep_open(self, on: bool) -> None:
        """An open device is quick to sound, but can keep a laptop from sleeping."""
        if self._requests is None:
            if on:
                self._requests = SimpleQueue()
                threading.Thread(target=self._run, args=(self._requests,), daemon=True).start()
        elif on:
            self._requests.put((WAKE, time.monotonic()))
        else:
            self._requests.put(None)
            self._requests = None

    def play(self, sound: Sound, volume: int) -> None:
        """`volume` is out of 100, and the ear hears it as the square root of the gain."""
        if self._requests is not None:
            self._requests.put((f"{sound} {(volume / 100) ** 2}", time.monotonic()))

    def _run(self, requests: SimpleQueue[_Request]) -> None:
        """A device that has once worked is opened again, since a sound server may restart."""
        has_worked = False
        while True:
            tried_at = time.monotonic()
            with (
                suppress(OSError),
                start_module(MIXER, stdout=subprocess.PIPE) as mixer,
            ):
                assert mixer.stdin and mixer.stdout
                if mixer.stdout.readline():
                    self._heard, has_worked = requests, True
                    self._pass_on(requests, mixer.stdin)
                    return
            again_at = tried_at + RETRY
            self._heard = None
            while not (has_worked and time.monotonic() >= again_at):
                if requests.get() is None:
                    return

    def _pass_on(self, requests: SimpleQueue[_Request], mixer: IO[bytes]) -> None:
        resting = False
        while True:
            try:
                request = requests.get(timeout=LULL if self._may_rest and not resting else None)
            except Empty:
                request = REST, time.monotonic()
            if request is None:
                return
            line, at = request
            if time.monotonic() - at < STALE and (resting or line != WAKE):
                mixer.write(f"{line}\n".encode())
                resting = line == REST
