"""The process that holds the sound device. Each line of its input asks one thing of it."""

import os
import sys
import time
from array import array
from collections.abc import Generator, Iterator
from itertools import islice, zip_longest
from queue import SimpleQueue
from threading import Event, Thread

import miniaudio

from gorilla_tui.sound import RATE, REST, Sound

BUFFER_MS = 20
DEAD = 1.0  # seconds
FLOATS = miniaudio.SampleFormat.FLOAT32


def mixed(arriving: SimpleQueue[Iterator[float]]) -> Generator[bytes, int, None]:
    """The device sends how many samples it wants."""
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
    count = yield next(stream)
    while True:
        asked.set()
        count = yield stream.send(count)


def end_when_dead(running: Event, asked: Event) -> None:
    """A device whose sound server has gone stops asking for samples, and closing it may hang."""
    while running.wait():
        asked.clear()
        time.sleep(DEAD)
        if running.is_set() and not asked.wait(DEAD) and running.is_set():
            os._exit(1)


def main() -> None:
    clips = {s: miniaudio.decode(s.path.read_bytes(), FLOATS, 1, RATE).samples for s in Sound}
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
