"""The process that holds the sound device. Each line of its input asks one thing of it."""

import sys
from array import array
from collections.abc import Generator, Iterator
from itertools import islice, zip_longest
from queue import SimpleQueue

import miniaudio

from gorilla_tui.sound import RATE, REST, Sound

BUFFER_MS = 20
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


def main() -> None:
    clips = {s: miniaudio.decode(s.path.read_bytes(), FLOATS, 1, RATE).samples for s in Sound}
    arriving: SimpleQueue[Iterator[float]] = SimpleQueue()
    next(stream := mixed(arriving))
    with miniaudio.PlaybackDevice(FLOATS, 1, RATE, BUFFER_MS, app_name="Gorilla") as device:
        device.start(stream)
        print("ready", flush=True)
        for word, *gain in map(str.split, sys.stdin):
            if gain:
                arriving.put(map(float(*gain).__mul__, clips[Sound(word)]))
            if word == REST:
                device.stop()
            elif not device.running:
                device.start(stream)


if __name__ == "__main__":
    main()
