"""Plays sounds by sending them to the mixer, which is a separate process.

A system's sound library may be slow, print errors or crash. In a separate process, none of that
affects the game.
"""

import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from gorilla_tui.sound import REST, WAKE, Sound
from gorilla_tui.subprocesses import MIXER, start_module

STALE = 1.0  # A sound that has waited this many seconds for the device is dropped.
IDLE_SECONDS = 5.0  # After this many seconds with no request, the device is stopped to save power.
RETRY = 2.0  # The least number of seconds between two attempts to reopen a lost device.
# A request is a line for the mixer, with the time at which it was made. None ends the mixer.
_Request = tuple[str, float] | None


class Speaker:
    """Plays the game's sounds without ever blocking.

    With no sound device, it silently does nothing.
    """

    def __init__(self, may_rest: bool = True) -> None:
        """`may_rest` lets an idle device stop, which saves power but may delay the next sound."""
        self._may_rest = may_rest
        self._requests: SimpleQueue[_Request] | None = None
        self._working_queue: object = None  # The request queue whose mixer has opened a device.

    @property
    def works(self) -> bool:
        return self._requests is not None and self._working_queue is self._requests

    def keep_open(self, on: bool) -> None:
        """Open or close the sound device.

        An open device plays at once, but can keep a laptop from sleeping.
        """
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
        """Play a sound at a `volume` out of 100.

        The gain is the square of the volume, so that equal steps of volume sound about equal.
        """
        if self._requests is not None:
            self._requests.put((f"{sound} {(volume / 100) ** 2}", time.monotonic()))

    def _run(self, requests: SimpleQueue[_Request]) -> None:
        """Start the mixer and feed it the requests, until one is None.

        If a mixer that has worked is lost, a later request starts another, because the system's
        sound server may have restarted.
        """
        has_worked = False
        while True:
            started_at = time.monotonic()
            with suppress(OSError), start_module(MIXER, stdout=subprocess.PIPE) as mixer:
                assert mixer.stdin and mixer.stdout
                if mixer.stdout.readline():
                    self._working_queue, has_worked = requests, True
                    self._pass_on(requests, mixer.stdin)
                    return
            retry_at = started_at + RETRY
            self._working_queue = None
            while not (has_worked and time.monotonic() >= retry_at):
                if requests.get() is None:
                    return

    def _pass_on(self, requests: SimpleQueue[_Request], mixer: IO[bytes]) -> None:
        resting = False
        while True:
            timeout = IDLE_SECONDS if self._may_rest and not resting else None
            try:
                request = requests.get(timeout=timeout)
            except Empty:
                request = REST, time.monotonic()
            if request is None:
                return
            line, at = request
            if time.monotonic() - at < STALE and (resting or line != WAKE):
                mixer.write(f"{line}\n".encode())
                resting = line == REST
