"""Synthesises every sound from sine waves and noise.

Run `python -m gorilla_tui.sound.compose` to write the files in `clips/`.
"""

import os
import wave
from collections.abc import Sequence
from itertools import zip_longest
from math import exp, sin, tanh, tau
from random import Random

from gorilla_tui.sound import CLIPS, RATE, Sound

Samples = list[float]
# A timbre lists the strength of each harmonic, starting with the fundamental.
PURE, WOOD, BRASS = (1.0,), (1.0, 0.0, 0.15, 0.3), (1.0, 0.8, 0.7, 0.5, 0.35, 0.2)
# A laptop's speaker plays almost no bass, so a growl needs many harmonics to be heard.
THROAT = tuple(1 / n**0.6 for n in range(1, 17))
C, E, G, HIGH_C = 523.3, 659.3, 784.0, 1046.5  # Pitches, in hertz.


def tone(
    seconds: float, *pitches: float, timbre: Sequence[float] = PURE, fade: float = 0
) -> Samples:
    """Return a tone that glides through `pitches`, and decays exponentially at the rate `fade`."""
    count, phase, samples = round(seconds * RATE), 0.0, []
    for n in range(count):
        leg, part = divmod(n / count * (len(pitches) - 1), 1)
        start, end = pitches[int(leg)], pitches[min(int(leg) + 1, len(pitches) - 1)]
        phase += tau * (start + (end - start) * part) / RATE
        samples.append(sum(strength * sin(k * phase) for k, strength in enumerate(timbre, 1)))
    return _with_envelope(samples, fade)


def noise(seconds: float, bright: float, fade: float = 0) -> Samples:
    """Return filtered noise. `bright` goes from near 0, a rumble, to 1, a hiss."""
    rng, level, samples = Random(0), 0.0, []
    for _ in range(round(seconds * RATE)):
        level += bright * (2 * rng.random() - 1 - level)
        samples.append(level / bright**0.5)
    return _with_envelope(samples, fade)


def _with_envelope(samples: Samples, fade: float) -> Samples:
    """Apply the decay, and ramp the volume at both ends so that the sound does not click."""
    return [
        sample * exp(-fade * n / RATE) * min(n / 32, 1, (len(samples) - n) / 400)
        for n, sample in enumerate(samples)
    ]


def mix(*parts: Samples) -> Samples:
    return [sum(column) for column in zip_longest(*parts, fillvalue=0.0)]


def rest(seconds: float) -> Samples:
    return [0.0] * round(seconds * RATE)


def tune(gap: float, *notes: Samples) -> Samples:
    """Mix the notes, starting each `gap` seconds after the start of the one before."""
    return mix(*(rest(n * gap) + note for n, note in enumerate(notes)))


def rasp(samples: Samples, flutter: float) -> Samples:
    """Make a sound rough like a growl: distort it, and vary its volume `flutter` times a second."""
    return [tanh(s) * (0.65 + 0.35 * sin(tau * flutter * n / RATE)) for n, s in enumerate(samples)]


def chime(pitch: float, seconds: float = 0.25) -> Samples:
    return tone(seconds, pitch, timbre=WOOD, fade=3 / seconds)


def horn(pitch: float, seconds: float = 0.12) -> Samples:
    return tone(seconds, pitch, timbre=BRASS, fade=3)


def composed(sound: Sound) -> tuple[Samples, float]:
    """Return a sound's samples, and its peak volume from 0 to 1. Frequent sounds are quieter."""
    match sound:
        case Sound.CARD:
            return mix(noise(0.08, 0.5, fade=50), tone(0.1, 330, 200, fade=35)), 0.4
        case Sound.TURN:  # The silence lets the sound of the previous player's card finish.
            return rest(0.15) + tune(0.1, chime(G), chime(HIGH_C)), 0.5
        case Sound.PANTHER:
            return rasp(mix(tone(0.4, 210, 260, 130, timbre=THROAT), noise(0.4, 0.6, 6)), 38), 0.45
        case Sound.MONKEY:
            whoops = ((0.08, 420, 640), (0.08, 420, 680), (0.14, 760, 1350, 1000))
            return tune(0.12, *(tone(*whoop, timbre=(1, 0.4)) for whoop in whoops)), 0.5
        case Sound.ELEPHANT:
            return rasp(tone(0.45, 360, 600, 640, 620, 500, timbre=BRASS), 55), 0.5
        case Sound.JOKER:
            return tune(0.05, *(chime(2 * note, 0.15) for note in (C, E, G, 940, G))), 0.45
        case Sound.ROAR:  # Players react to the roar, so it is loud from its very start.
            throat = tone(0.7, 120, 150, 135, 105, 70, timbre=THROAT, fade=2)
            return rasp(mix(throat, noise(0.7, 0.25, fade=2.5)), 27), 0.95
        case Sound.SLAP:
            return mix(noise(0.12, 0.9, fade=40), tone(0.08, 190, 110, fade=45)), 0.7
        case Sound.CALL:  # The three notes are the syllables of "go-ril-la".
            return tune(0.12, horn(G / 2), horn(E), horn(C, 0.2)), 0.5
        case Sound.CATCH:  # This imitates a referee's whistle.
            return tune(0.14, *(rasp(tone(s, 2100, 2200), 45) for s in (0.09, 0.22))), 0.35
        case Sound.WIN:
            chord = mix(*(horn(note, 0.55) for note in (E, G, HIGH_C)))
            return tune(0.12, horn(G / 2), horn(C), horn(E), chord), 0.8
        case Sound.INVITATION:  # This imitates a doorbell that is rung twice.
            return tune(0.13, *(chime(note, 0.25) for note in (E, C, E, C))), 0.8


def encoded(sound: Sound) -> bytes:
    """Return a sound as 8-bit samples, which keeps small the files that every phone downloads."""
    samples, peak = composed(sound)
    scale = 127 * peak / max(map(abs, samples))
    return bytes(128 + round(scale * sample) for sample in samples)


def main() -> None:
    os.makedirs(CLIPS, exist_ok=True)
    for sound in Sound:
        with wave.open(sound.path, "wb") as clip:
            clip.setparams((1, 1, RATE, 0, "NONE", ""))
            clip.writeframes(encoded(sound))


if __name__ == "__main__":
    main()
