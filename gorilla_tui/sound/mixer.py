"""The helper process that owns the sound device, and mixes the sounds that are playing.

`Speaker` starts it, and writes one request a line to its standard input: a sound and its gain,
`REST` or `WAKE`.
"""

import os
import sys
import time
from array import array
from collections.abc import Generator, Iterator
from itertools import islice, zip_longest
from queue import SimpleQueue
from threading import Event, Thread

from gorilla_tui.skipped_imports import skipping_imports
from gorilla_tui.sound import RATE, REST, Sound

# miniaudio needs these only for internet radio and for NumPy's arrays. They would take a third of
# this process's memory.
with skipping_imports(optional=["numpy"], unused={"urllib.request": (), "html": ()}):
    import miniaudio

BUFFER_MS = 20
# A running device that asks for no samples for twice this many seconds is taken to be dead.
DEAD = 1.0
FLOATS = miniaudio.SampleFormat.FLOAT32


def mixed(arriving: SimpleQueue[Iterator[float]]) -> Generator[bytes, int, None]:
    """Yield the sum of the sounds that are playing. The device sends how many samples it wants."""
    playing: list[Iterator[float]] = []
    count = yield b""
    while True:
        while not arriving.empty():
            playing.append(arriving.get())
        if not playing:
            count = yield bytes(4 * count)
            continue
        parts = [list(islice(voice, count)) for voice in playing]
        playing = [voice for voice, part in zip(playing, parts, strict=True) if len(part) == count]
        columns = zip_longest([0.0] * count, *parts, fillvalue=0.0)
        count = yield array("f", map(sum, columns)).tobytes()


def watched(stream: Generator[bytes, int, None], asked: Event) -> Generator[bytes, int, None]:
    """Yield what `stream` yields, and set `asked` whenever the device asks for samples."""
    count = yield next(stream)
    while True:
        asked.set()
        count = yield stream.send(count)


def end_when_dead(running: Event, asked: Event) -> None:
    """Exit this process if the running device stops asking for samples.

    That happens when the system's sound server has gone. Closing such a device may hang, so the
    process exits without closing it.
    """
    while running.wait():
        asked.clear()
        time.sleep(DEAD)
        if running.is_set() and not asked.wait(DEAD) and running.is_set():
            os._exit(1)


def main() -> None:
    clips = {s: miniaudio.decode(s.read_clip(), FLOATS, 1, RATE).samples for s in Sound}
    arriving: SimpleQueue[Iterator[float]] = SimpleQueue()
    running, asked = Event(), Event()
    next(stream := watched(mixed(arriving), asked))
    with miniaudio.PlaybackDevice(FLOATS, 1, RATE, BUFFER_MS, app_name="Gorilla") as device:
        device.start(stream)
        running.set()
        Thread(target=end_when_dead, args=(running, asked), daemon=True).start()
        print("ready", flush=True)
        for word, *gain in map(str.split, sys.stdin):
            if gain:
                arriving.put(map(float(*gain).__mul__, clips[Sound(word)]))
            if word == REST:
                running.clear()
                device.stop()
            elif not running.is_set():
                running.set()
                device.start(stream)


if __name__ == "__main__":
    main()
