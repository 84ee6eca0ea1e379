"""Every sound, from sines and noise: `python -m gorilla_tui.sound.compose` writes the clips."""

import wave
from collections.abc import Sequence
from itertools import zip_longest
from math import exp, sin, tanh, tau
from random import Random

from gorilla_tui.sound import CLIPS, RATE, Sound

Samples = list[float]
# The strength of each harmonic.
PURE, WOOD, BRASS = (1.0,), (1.0, 0.0, 0.15, 0.3), (1.0, 0.8, 0.7, 0.5, 0.35, 0.2)
THROAT = tuple(1 / n**0.6 for n in range(1, 17))  # a laptop's speaker has no bass to speak of
C, E, G, HIGH_C = 523.3, 659.3, 784.0, 1046.5


def tone(
    seconds: float, *pitches: float, timbre: Sequence[float] = PURE, fade: float = 0
) -> Samples:
    """It glides through `pitches`, and dies away at the rate `fade`."""
    count, phase, samples = round(seconds * RATE), 0.0, []
    for n in range(count):
        leg, part = divmod(n / count * (len(pitches) - 1), 1)
        start, end = pitches[int(leg)], pitches[min(int(leg) + 1, len(pitches) - 1)]
        phase += tau * (start + (end - start) * part) / RATE
        samples.append(sum(share * sin(k * phase) for k, share in enumerate(timbre, 1)))
    return _shaped(samples, fade)


def noise(seconds: float, bright: float, fade: float = 0) -> Samples:
    """`bright` goes from 0, a rumble, to 1, a hiss."""
    rng, level, samples = Random(0), 0.0, []
    for _ in range(round(seconds * RATE)):
        level += bright * (2 * rng.random() - 1 - level)
        samples.append(level / bright**0.5)
    return _shaped(samples, fade)


def _shaped(samples: Samples, fade: float) -> Samples:
    """With soft ends, which would otherwise click."""
    return [
        sample * exp(-fade * n / RATE) * min(n / 32, 1, (len(samples) - n) / 400)
        for n, sample in enumerate(samples)
    ]


def mix(*parts: Samples) -> Samples:
    return [sum(column) for column in zip_longest(*parts, fillvalue=0.0)]


def rest(seconds: float) -> Samples:
    return [0.0] * round(seconds * RATE)


def tune(gap: float, *notes: Samples) -> Samples:
    return mix(*(rest(n * gap) + note for n, note in enumerate(notes)))


def rasp(samples: Samples, flutter: float) -> Samples:
    """As a throat does."""
    return [tanh(s) * (0.65 + 0.35 * sin(tau * flutter * n / RATE)) for n, s in enumerate(samples)]


def chime(pitch: float, seconds: float = 0.25) -> Samples:
    return tone(seconds, pitch, timbre=WOOD, fade=3 / seconds)


def horn(pitch: float, seconds: float = 0.12) -> Samples:
    return tone(seconds, pitch, timbre=BRASS, fade=3)


def composed(sound: Sound) -> tuple[Samples, float]:
    """With its peak: what comes often is quiet."""
    match sound:
        case Sound.CARD:
            return mix(noise(0.08, 0.5, fade=50), tone(0.1, 330, 200, fade=35)), 0.4
        case Sound.TURN:  # it waits for the card that was laid before it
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
        case Sound.ROAR:  # loud from its first instant, since people race to it
            throat = tone(0.7, 120, 150, 135, 105, 70, timbre=THROAT, fade=2)
            return rasp(mix(throat, noise(0.7, 0.25, fade=2.5)), 27), 0.95
        case Sound.SLAP:
            return mix(noise(0.12, 0.9, fade=40), tone(0.08, 190, 110, fade=45)), 0.7
        case Sound.CALL:  # go-ril-la
            return tune(0.12, horn(G / 2), horn(E), horn(C, 0.2)), 0.5
        case Sound.CATCH:  # a whistle
            return tune(0.14, *(rasp(tone(s, 2100, 2200), 45) for s in (0.09, 0.22))), 0.35
        case Sound.WIN:
            chord = mix(*(horn(note, 0.55) for note in (E, G, HIGH_C)))
            return tune(0.12, horn(G / 2), horn(C), horn(E), chord), 0.8


def encoded(sound: Sound) -> bytes:
    """A byte a sample, since phones must load them all."""
    samples, peak = composed(sound)
    scale = 127 * peak / max(map(abs, samples))
    return bytes(128 + round(scale * sample) for sample in samples)


def main() -> None:
    CLIPS.mkdir(exist_ok=True)
    for sound in Sound:
        with wave.open(str(sound.path), "wb") as clip:
            clip.setparams((1, 1, RATE, 0, "NONE", ""))
            clip.writeframes(encoded(sound))


if __name__ == "__main__":
    main()
