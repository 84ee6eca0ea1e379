"""What the real app plays, recorded from a null sink. It needs root and PulseAudio."""

import os
import sys
import wave
from math import sqrt
from operator import mul

from gorilla_tui.sound import Sound
from gorilla_tui.sound.speaker import IDLE_SECONDS
from tests.benchmarks.needs import PULSEAUDIO, RECORDER, require_wifi
from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import verdict
from tests.wifi.programs import Wifi
from tests.wifi.speakers import null_sink, recording
from tests.wifi.terminals import Terminal, pump, settle

AUDIBLE = 0.01  # of full scale
ROARS, AFTER_A_REST = 30, 10
# The invitation's doorbell rings only on a phone.
LAPTOPS_SOUNDS = [sound for sound in Sound if sound is not Sound.INVITATION]


def likeness(recorded, sound):
    """Their correlation, once lined up: 1 is the very sound."""
    with wave.open(sound.path) as file:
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
    require_wifi(PULSEAUDIO, RECORDER)
    met = []
    with Wifi(1) as wifi, null_sink(wifi), recording(wifi) as chunks:
        os.mkfifo(fifo := wifi.home(1) / "causes")
        words = wifi.command(1, *PROBE, "sounds", fifo)
        with Terminal(words) as app, fifo.open("w", 1) as pipe:

            def cause(name, seconds):
                settle([app], 0.1)
                app.chunks.clear(), chunks.clear()
                pump([app], 0.05)
                print(name, file=pipe)
                pump([app], seconds)

            app.wait_for("Hello")
            cause("nothing", 4)
            for sound in LAPTOPS_SOUNDS:
                cause(sound, 1.3)
                score = likeness([sample for _, chunk in chunks for sample in chunk], sound)
                met.append(
                    verdict(f"{sound:9} is heard, with a correlation of {score:.3f}", score > 0.95)
                )
            delays = []
            for quiet in [0.7] * ROARS + [IDLE_SECONDS + 1] * AFTER_A_REST:
                cause("nothing", quiet)
                cause("roar", 0.4)
                heard = next(at for at, chunk in chunks if max(map(abs, chunk)) > AUDIBLE)
                delays.append(1000 * (heard - app.chunks[0][0]))
            for when, some in (("", delays[:ROARS]), ("after a rest, ", delays[ROARS:])):
                what = (
                    f"{when}the roar follows the picture by {min(some):.0f} to {max(some):.0f} ms"
                )
                met.append(verdict(f"{what} (0 to 60)", 0 < min(some) <= max(some) <= 60))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
