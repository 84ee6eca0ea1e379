"""What the real app plays, recorded from a null sink. It needs root and PulseAudio."""

import os
import subprocess
import sys
import threading
import time
import wave
from array import array
from contextlib import ExitStack, contextmanager
from math import sqrt
from operator import mul
from pathlib import Path
from statistics import median

from gorilla_tui.sound import RATE, Sound
from tests.benchmarks.phones import verdict
from tests.benchmarks.speed import PROBE
from tests.wifi.programs import Wifi
from tests.wifi.terminals import Terminal, pump, settle

AUDIBLE = 0.01  # of full scale
ROARS = 30


@contextmanager
def null_sink(wifi):
    """Yields its address, and a list that gets each chunk of its output with when it came."""
    server, chunks = f"unix:{wifi.folder}/pulse", []
    modules = (
        f"module-null-sink sink_name=nowhere rate={RATE} channels=1 format=float32le",
        f"module-native-protocol-unix auth-anonymous=1 socket={wifi.folder}/pulse",
    )
    daemon = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
    record = ["parec", f"--server={server}", "--device=nowhere.monitor", "--latency-msec=5"]
    record += [f"--rate={RATE}", "--channels=1", "--format=float32le"]
    with ExitStack() as stack:

        def start(words, **options):
            process = stack.enter_context(subprocess.Popen(wifi.command(1, *words), **options))
            stack.callback(process.kill)
            return process

        start(daemon, stderr=subprocess.DEVNULL)
        while not (wifi.folder / "pulse").exists():
            time.sleep(0.05)
        output = start(record, stdout=subprocess.PIPE).stdout

        def listen():
            while chunk := output.read(4 * RATE // 1000):
                chunks.append((time.monotonic(), array("f", chunk)))

        threading.Thread(target=listen, daemon=True).start()
        yield server, chunks


def likeness(recorded, sound):
    """Their correlation, once lined up: 1 is the very sound."""
    with wave.open(str(sound.path)) as file:
        clip = [(sample - 128) / 128 for sample in file.readframes(file.getnframes())]
    clip, onset = clip[_onset(clip) :], _onset(recorded)

    def at(start):
        part = recorded[start : start + len(clip)]
        return sum(map(mul, part, clip)) / sqrt(
            sum(map(mul, part, part)) * sum(map(mul, clip, clip))
        )

    return max(map(at, range(onset - 16, onset + 17))) if onset else 0.0


def _onset(samples):
    return next((n for n, sample in enumerate(samples) if abs(sample) > AUDIBLE), 0)


def main():
    met = []
    with Wifi(1) as wifi, null_sink(wifi) as (server, chunks):
        os.mkfifo(fifo := wifi.home(1) / "causes")
        words = wifi.command(1, "env", f"PULSE_SERVER={server}", *PROBE, "sounds", fifo)
        with Terminal(words) as app, fifo.open("w", 1) as pipe:

            def cause(name, seconds):
                settle([app], 0.1)
                app.chunks.clear(), chunks.clear()
                pump([app], 0.05)
                print(name, file=pipe)
                pump([app], seconds)

            app.wait_for("Hello")
            cause("nothing", 4)
            for sound in Sound:
                cause(sound, 1.3)
                score = likeness([sample for _, chunk in chunks for sample in chunk], sound)
                met.append(
                    verdict(f"{sound:9} is heard, with a correlation of {score:.3f}", score > 0.95)
                )
            delays = []
            for _ in range(ROARS):
                cause("nothing", 0.7)
                cause("roar", 0.4)
                heard = next(at for at, chunk in chunks if max(map(abs, chunk)) > AUDIBLE)
                delays.append(1000 * (heard - app.chunks[0][0]))
            figures = f"{min(delays):.0f} to {max(delays):.0f} ms, median {median(delays):.0f}"
            met.append(
                verdict(
                    f"the roar follows the picture by {figures} (0 to 60)",
                    0 < min(delays) <= max(delays) <= 60,
                )
            )
            cause("nothing", 1)
            print(cost_of_the_mixer(app))
    return not all(met)


def cost_of_the_mixer(app):
    (pid,) = (
        int(p)
        for f in Path(f"/proc/{app.process.pid}/task").glob("*/children")
        for p in f.read_text().split()
    )
    before = app.processor_seconds(pid)
    pump([app], 20)
    share = (app.processor_seconds(pid) - before) / 20
    return f"the mixer, while silent: {share:.1%} of a core, {app.megabytes(pid=pid):.0f} MB"


if __name__ == "__main__":
    sys.exit(main())
